"""The rules as the GM reads and changes them: the rule book, and house rules."""

"""The rule book and the house rules editor."""

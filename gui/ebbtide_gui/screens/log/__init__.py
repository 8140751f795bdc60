"""The log: every move, by game session and fight."""

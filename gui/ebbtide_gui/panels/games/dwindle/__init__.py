"""Dwindle's parts of the screens."""

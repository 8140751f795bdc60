"""Tidal Blades' parts of the screens."""

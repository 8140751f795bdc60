"""How Tidal Blades is shown."""

"""Tidal Blades: four point pools, the Omni-Forge, loot, and difficulty that follows the party."""

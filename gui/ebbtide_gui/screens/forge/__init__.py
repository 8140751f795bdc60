"""The Omni-Forge: planning an attempt, its odds, and guiding it."""

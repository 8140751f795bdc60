"""The loot dialog."""

"""The map, painted from what `views/map` works out."""

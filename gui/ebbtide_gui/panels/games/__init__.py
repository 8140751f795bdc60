"""Each game's parts of the screens."""

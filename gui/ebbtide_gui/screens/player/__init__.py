"""The second window, for the players to see."""

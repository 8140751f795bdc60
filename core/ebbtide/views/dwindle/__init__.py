"""How Dwindle is shown."""

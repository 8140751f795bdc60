"""The table: waiting moves, prompts and previews. The window and the command line are its clients."""

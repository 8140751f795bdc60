"""The dialogs of items: picking one, importing a sheet of them, and the shop."""

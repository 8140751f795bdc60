"""The map of a fight, as plain data: what is on it, and where each part is drawn."""

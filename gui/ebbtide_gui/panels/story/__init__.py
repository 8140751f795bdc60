"""Reading a note, in the Story workspace and beside the fight."""

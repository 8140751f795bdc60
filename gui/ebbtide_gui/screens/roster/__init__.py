"""The characters: their list, their sheets and the stash."""

"""The Fight screen, which is also the table between fights."""

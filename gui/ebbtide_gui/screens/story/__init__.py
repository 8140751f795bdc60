"""The Story workspace."""

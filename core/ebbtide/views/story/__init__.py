"""The story as it is read, searched and handed out."""

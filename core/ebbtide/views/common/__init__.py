"""What the views of both games are made from."""

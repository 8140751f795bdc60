"""The card that asks for dice and decisions while a move is in progress."""

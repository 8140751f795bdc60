"""How a move is played: its questions, its arguments, its line and its odds. The rules themselves are elsewhere."""

"""Between the frozen campaign and the engine: loading its objects from a state, and storing what they have become."""

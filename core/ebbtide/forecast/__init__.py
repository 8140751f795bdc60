"""Many fights at once, in NumPy. Import it when it is needed: NumPy is slow to load."""

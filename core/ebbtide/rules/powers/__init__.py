"""The moves that cast, teach and learn what the GM invents."""

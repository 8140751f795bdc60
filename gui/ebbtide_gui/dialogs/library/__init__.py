"""The library, for use from any screen."""

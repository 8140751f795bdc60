"""Telling a game session from its moves."""

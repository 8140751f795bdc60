"""Dwindle between fights."""

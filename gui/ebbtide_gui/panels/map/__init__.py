"""Editing a map, in Prep or in the running fight."""

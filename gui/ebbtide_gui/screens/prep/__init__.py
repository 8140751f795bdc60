"""Prep: the bestiary, the encounter builder and the plan for the day."""

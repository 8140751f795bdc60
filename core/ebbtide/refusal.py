"""The one error that a person is meant to read."""


class Refusal(Exception):
    """Something was not done, and nothing changed. The message names the cause in plain words."""

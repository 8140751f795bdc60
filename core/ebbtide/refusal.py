"""The one error that a person is meant to read."""


class Refusal(Exception):
    """Something was not done, and nothing changed. The message names the cause in plain words."""


class Unconfirmed(Refusal):
    """It would be done if a flag were set. A line and a dialog set it differently, so the `cause` is kept apart."""

    def __init__(self, cause: str, in_a_line: str) -> None:
        super().__init__(f"{cause} {in_a_line}")
        self.cause = cause


class NothingFound(Refusal):
    """Loot was to be awarded, but no game found any and the GM added none."""

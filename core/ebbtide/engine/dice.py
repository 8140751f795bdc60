"""Dice as the engine holds them, and the weapons that roll them."""

from mypy_extensions import i64


class Dice:
    """Dice that a host can roll. `source` is the host's own record of their notation and of what they are for.

    Most are `count` dice of so many `sides`, `plus` a number and any `more` dice. Any others are not `is_simple`,
    and the host works them out from the source. Damage has a `type`, which may be empty.
    """

    def __init__(
        self, count: i64, sides: i64, plus: i64, is_simple: bool, name: str, type: str, source: object
    ) -> None:
        self.count = count
        self.sides = sides
        self.plus = plus
        self.is_simple = is_simple
        self.is_fixed = is_simple and count == 0
        self.more: Dice | None = None
        self.name = name
        self.type = type
        self.source = source


class Arm:
    """A weapon, an enemy's attack, or extra damage. It has a part for each type of damage that it deals."""

    def __init__(self, name: str, type: str, parts: list[Dice], cause: i64 = 0) -> None:
        self.name = name
        self.type = type
        self.parts = parts
        self.cause = cause
        self.range: i64 = 0

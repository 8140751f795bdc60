"""What the policy asks of code that is not compiled: the library, and whoever writes a fight down."""

from mypy_extensions import i64, mypyc_attr

from ebbtide.engine.condition import Effect
from ebbtide.engine.dice import Dice
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import Power
from ebbtide.engine.sheet import Sheet
from ebbtide.policy.generator import Generator


@mypyc_attr(allow_interpreted_subclasses=True)
class Library:
    """Loads what a fight turns out to need. The policy keeps each answer."""

    def may_use(self, casting: Casting) -> bool:
        """Say whether the policy may choose a power. It is asked only in a scene that `tells`."""
        return True

    def tick_of(self, effect: Effect, bearer: Sheet, is_expiry: bool) -> Power:
        raise NotImplementedError

    def enemy_named(self, name: str) -> Sheet | None:
        raise NotImplementedError

    def goods_of(self, power: Power) -> dict[str, int]:
        """Return the shells and the item that a power costs."""
        raise NotImplementedError

    def holdings(self, good: str) -> list[int]:
        """Return how many of a good each character begins with, and last the stash."""
        raise NotImplementedError

    def roll(self, dice: Dice, generator: Generator) -> i64:
        """Roll dice that are not simple."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Script:
    """Hears each move and choice of a fight."""

    def move(self, word: str, who: Fighter, targets: list[Fighter], casting: Casting | None, pick: i64) -> None:
        """Hear that a move begins. `pick` is the index of the attack or the drain that it uses."""
        raise NotImplementedError

    def offer(self, word: str, who: Fighter, answer: int | None) -> None:
        """Hear an offer's answer, or None if its moment came and it could not be taken."""

    def onto(self, targets: list[Fighter]) -> None:
        """Hear whom a trigger is aimed at."""

    def skill(self, who: Fighter) -> None:
        """Hear that a power is rolled with their best skill."""

    def welcome(self, foes: list[Fighter]) -> None:
        raise NotImplementedError

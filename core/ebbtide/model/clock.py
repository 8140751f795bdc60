"""Clocks and challenges: things that fill up as the story goes on."""

from fractions import Fraction
from math import comb
from typing import Literal

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.bounds import check_number, check_text
from ebbtide.model.value import Value
from ebbtide.refusal import Refusal

Beat = Literal["round", "scene", "rest"]
Outcome = Literal["open", "won", "lost"]
FEWEST_SEGMENTS, MOST_SEGMENTS = 2, 12
MOST_CHECKS = 100


class Clock(Value, frozen=True):
    """`filled` of `size` segments. With `lost_at` it is a challenge: its segments are successes, and it has `failures`.

    A clock may tick by itself at `each` beat. When it fills it says its `text`, casts the `power` with that id, and
    offers the `encounter`. A challenge keeps the number that its last check was `against`, or 0.
    """

    id: int
    name: str
    size: int = 4
    filled: int = 0
    shown: bool = False
    each: Literal[Beat, ""] = ""
    text: str = ""
    power: int = 0
    encounter: int = 0
    lost_at: int = 0
    failures: int = 0
    against: int = 0

    @property
    def is_challenge(self) -> bool:
        return self.lost_at > 0

    @property
    def is_full(self) -> bool:
        return self.filled == self.size

    @property
    def outcome(self) -> Outcome:
        return "won" if self.is_full else "lost" if 0 < self.lost_at == self.failures else "open"

    def fitted(self) -> "Clock":
        """Return it with no more filled or failed than it has room for."""
        return replace(self, filled=min(self.filled, self.size), failures=min(self.failures, self.lost_at))

    def chance_to_win(self, each_check: Fraction) -> Fraction:
        """Return the exact chance of winning a challenge from here, if each check passes with this chance."""
        if self.outcome != "open":
            return Fraction(self.outcome == "won")
        needed, to_spare = self.size - self.filled, self.lost_at - self.failures
        # The last check is a success, and some failures fall among the successes before it.
        ways = (comb(needed - 1 + failed, failed) * (1 - each_check) ** failed for failed in range(to_spare))
        return each_check**needed * sum(ways, Fraction())


def check_clock(clock: Clock) -> None:
    if clock.is_challenge:
        check_number("The successes that win it", clock.size, 1, MOST_CHECKS)
    else:
        check_number("Its segments", clock.size, FEWEST_SEGMENTS, MOST_SEGMENTS)
    check_number("What is filled", clock.filled, 0, clock.size)
    check_number("The failures that lose it", clock.lost_at, 0, MOST_CHECKS)
    check_number("Its failures", clock.failures, 0, clock.lost_at)
    check_number("The number to reach", clock.against)
    check_text("Its text", clock.text, limits.LINE)
    if clock.is_challenge and clock.each:
        raise Refusal("A challenge is moved by checks, and does not tick by itself.")

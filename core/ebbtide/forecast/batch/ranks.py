"""Checks on Dwindle's shrinking die, written out so that several in a row are one look-up."""

from functools import lru_cache, partial
from math import lcm

import numpy as np

from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.plan.arrays import Numbers

_MOST_WAYS, _MOST_AT_ONCE = 15_000, 4


class _Checks:
    """Every way that `at_once` checks can fall. Each takes one of its rank's `lots`, which its die divides evenly.

    The tables are by rank, checks and way, flat: the rank that is `left`, and how many checks were `made`.
    """

    def __init__(self, rank_dice: tuple[int, ...], dwindles_on: int) -> None:
        self.sides, self.dwindles_on, common = np.array((1, *rank_dice)), dwindles_on, lcm(*rank_dice)
        # Dice with no small common multiple are rolled one at a time, each with its own lots.
        self.is_even = common <= _MOST_WAYS
        self.lots = np.full_like(self.sides, common) if self.is_even else self.sides
        self.at_once = max((n for n in range(1, _MOST_AT_ONCE + 1) if common**n <= _MOST_WAYS), default=1)
        self.ways = int(self.lots.max()) ** self.at_once
        rank = np.arange(len(self.sides), dtype=np.int8)[:, None].repeat(self.ways, axis=1)
        left, made, way = [rank], [np.zeros_like(rank)], np.arange(self.ways)
        for _ in range(self.at_once):
            rank = left[-1]
            way, lot = np.divmod(way, self.lots[rank])
            made.append(made[-1] + (rank > 0))
            left.append(rank - ((rank > 0) & (lot * self.sides[rank] // self.lots[rank] < dwindles_on)))
        self.left, self.made = np.stack(left, axis=1).ravel(), np.stack(made, axis=1).ravel()

    def faces(self, ranks: Numbers, checks: Numbers, ways: Numbers, index: int) -> list[int]:
        faces, rank, way = list[int](), int(ranks[index]), int(ways[index])
        while rank and len(faces) < checks[index]:
            way, lot = divmod(way, int(self.lots[rank]))
            faces.append(int(lot * self.sides[rank] // self.lots[rank]) + 1)
            rank -= faces[-1] <= self.dwindles_on
        return faces


_checks_for = lru_cache(maxsize=4)(_Checks)


def resource_checks(fights: Fights, ranks: Numbers, cell: Numbers, rank: Numbers, checks: Numbers) -> Numbers:
    """Check each up to so many times, from their present `rank`. Returns how many were made."""
    rules = fights.plan.rules.dwindle
    table = _checks_for(rules.rank_dice[: fights.plan.top_rank], rules.dwindles_on)
    made: list[Numbers] = []
    while True:
        is_last = checks[checks.argmax()] <= table.at_once
        now = checks if is_last else np.minimum(checks, table.at_once)
        way = fights.dice.below(table.ways if table.is_even else table.lots.take(rank), len(cell))
        if fights.diary:
            fights.diary.faces(cell, partial(table.faces, rank, now, way))
        index = (rank * (table.at_once + 1) + now).astype(np.intp)
        index *= table.ways
        index += way
        rank = table.left.take(index)
        made.append(table.made.take(index))
        if is_last or not np.count_nonzero(checks := (checks - now) * (rank > 0)):
            ranks[cell] = rank
            return made[0] if len(made) == 1 else np.asarray(np.sum(made, axis=0))

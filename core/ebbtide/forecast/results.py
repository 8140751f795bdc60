"""What a forecast found, and how sure it is."""

from itertools import accumulate
from math import sqrt
from typing import Literal

from msgspec import Struct

from ebbtide.compiled import is_compiled
from ebbtide.model.character import Pool
from ebbtide.model.fight import Scaling
from ebbtide.model.ruleset import Ruleset

# How many are played unless the GM says. Uncompiled, the engine is some tens of times slower.
FIGHTS = 10_000 if is_compiled() else 500
# Standard errors either side of an estimate that hold the truth 95 times in 100.
SURE = 1.96
# The share of fights that the party may fail to win, for the fight to be on target.
DEFEAT_LIMIT = 0.05
Outcome = Literal["win", "defeat", "stalemate"]


class Band(Struct, frozen=True):
    """The drain that a fight should cause, as fractions of 1."""

    low: float
    high: float

    def miss(self, drain: float) -> float:
        """How far outside the band it is: negative below it, and 0 within it."""
        return min(0.0, drain - self.low) + max(0.0, drain - self.high)

    def __str__(self) -> str:
        return f"{self.low * 100:.0f}–{self.high:.0%}"


def band_of(rules: Ruleset, scaling: Scaling) -> Band:
    level = rules.tidal.difficulty.levels[scaling.level or "medium"]
    return Band(level.drain_low / 100, level.drain_high / 100)


class Fate(Struct, frozen=True):
    """One character's part in it. `spent` is the mean points gone from each pool, and `drain` their share of all."""

    id: int
    name: str
    down_rate: float
    hp_left: float
    drain: float
    spent: dict[str, float]
    maxima: dict[str, int]
    armor_rank_left: float
    class_rank_left: float
    # The round in which they most often first go down, or 0.
    worst_round: int = 0


class Cause(Struct, frozen=True):
    """The mean HP and points that something costs the party in a fight, with the points that shrugging it off takes.

    A hazard or a condition has no `enemy`, and a plain attack no `power`.
    """

    enemy: str
    power: str
    damage: float
    drain: float


class Phase(Struct, frozen=True):
    """An enemy's `below` power: how often it is reached, and in which round on average when it is."""

    enemy: str
    power: str
    rate: float
    round: float


class Replay(Struct, frozen=True):
    """One fight as move lines, and how the forecast's own engine left it. Each combatant is given by name."""

    lines: tuple[str, ...]
    outcome: Outcome
    rounds: int
    hp: dict[str, int]
    pools: dict[str, dict[Pool, int]]
    foes: dict[str, int]


class Figures(Struct, frozen=True):
    """A run's headline. Rates and drains are fractions of 1, and each error is half the width of a 95% interval."""

    fights: int
    band: Band
    win_rate: float
    defeat_rate: float
    stalemate_rate: float
    down_rate: float
    mean_rounds: float
    rounds_error: float
    mean_drain: float
    drain_error: float

    def error(self, rate: float) -> float:
        return rate_error(rate, self.fights)

    @property
    def risk(self) -> float:
        """The rate of fights that the party does not win."""
        return self.defeat_rate + self.stalemate_rate

    def is_deadly(self) -> bool:
        return self.risk > DEFEAT_LIMIT

    def is_on_target(self) -> bool:
        """Say whether the drain is in its band, in a fight that the party can be expected to win."""
        return not (self.is_deadly() or self.band.miss(self.mean_drain))


class Forecast(Figures, frozen=True):
    """All that a run found. Drain is in points from pools or, where there are none, in ranks of Class and Armor.

    `drains` counts the fights by what was drained, out of `capacity`; in a running fight that includes what is gone
    already, while `pool_drain` and `fates` tell only what is to come.
    """

    scaling: Scaling
    round_cap: int
    capacity: int
    drains: dict[int, int]
    pool_drain: dict[str, float]
    fates: tuple[Fate, ...]
    causes: tuple[Cause, ...] = ()
    phases: tuple[Phase, ...] = ()
    left_out: tuple[str, ...] = ()
    replays: tuple[Replay, ...] = ()
    # The mean uses that a fight takes out of each of the party's items.
    used_up: dict[str, float] = {}

    @property
    def unit(self) -> str:
        return "rank" if "class" in self.pool_drain else "point"

    @property
    def in_band_rate(self) -> float:
        hits = (count for points, count in self.drains.items() if not self.band.miss(share(points, self.capacity)))
        return sum(hits) / self.fights

    def drain_at(self, part: float) -> float:
        """The drain that this part of the fights did not exceed: 0.5 gives the median."""
        passed = accumulate(self.drains.values())
        points = next(
            points for points, fights in zip(self.drains, passed, strict=True) if fights >= part * self.fights
        )
        return share(points, self.capacity)


def rate_error(rate: float, fights: int) -> float:
    """The far side of Wilson's interval, so that a rate of 0 or 1 does not claim to be certain."""
    pull = SURE**2 / fights
    return (abs(0.5 - rate) * pull + SURE * sqrt(rate * (1 - rate) / fights + pull / (4 * fights))) / (1 + pull)


def share(points: float, capacity: float) -> float:
    return points / capacity if capacity else 0.0

"""What a forecast found, and how sure it is."""

from collections import Counter
from math import sqrt

import numpy as np
from msgspec import Struct

from ebbtide.forecast.fights import Fights
from ebbtide.forecast.tide import Tide, maxima
from ebbtide.model.character import POOLS, Pool
from ebbtide.model.fight import Scaling
from ebbtide.model.ruleset import Ruleset

# Standard errors either side of an estimate that hold the truth 95 times in 100.
_Z = 1.96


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
    spent: dict[Pool, float]
    armor_rank_left: float
    class_rank_left: float


class Forecast(Struct, frozen=True):
    """Rates and drains are fractions of 1. Each error is half the width of a 95% interval.

    `drains` counts the fights by the points drained, out of `capacity`; in a running fight that includes what is gone
    already, while `pool_drain` and `fates` tell only what is to come.
    """

    fights: int
    scaling: Scaling
    band: Band
    round_cap: int
    win_rate: float
    defeat_rate: float
    stalemate_rate: float
    down_rate: float
    mean_rounds: float
    rounds_error: float
    mean_drain: float
    drain_error: float
    capacity: int
    drains: dict[int, int]
    pool_drain: dict[Pool, float]
    fates: tuple[Fate, ...]

    def error(self, rate: float) -> float:
        return rate_error(rate, self.fights)

    @property
    def in_band_rate(self) -> float:
        hits = (count for points, count in self.drains.items() if not self.band.miss(share(points, self.capacity)))
        return sum(hits) / self.fights

    def share_below(self, points: int) -> float:
        """The share of fights that drained fewer points than so many."""
        return sum(count for drained, count in self.drains.items() if drained < points) / self.fights


def rate_error(rate: float, fights: int) -> float:
    """The far side of Wilson's interval, so that a rate of 0 or 1 does not claim to be certain."""
    pull = _Z**2 / fights
    return (abs(0.5 - rate) * pull + _Z * sqrt(rate * (1 - rate) / fights + pull / (4 * fights))) / (1 + pull)


def share(points: float, capacity: float) -> float:
    return points / capacity if capacity else 0.0


class Tally:
    """Sums over the batches of a run, so that no batch has to be kept."""

    def __init__(self, party: int, drained: int = 0) -> None:
        self._drained = drained
        self._won = self._stalled = self._anyone_down = 0
        self._rounds: Counter[int] = Counter()
        self._drains: Counter[int] = Counter()
        self._down, self._hp, self._armor, self._class = np.zeros((4, party), np.int64)
        self._spent = np.zeros((len(POOLS), party), np.int64)

    def add(self, fights: Fights, before: Tide) -> None:
        after = fights.tide()
        spent, fell = before.pools - after.pools, (after.hp == 0) & (before.hp > 0)
        self._won += int(fights.won.sum())
        self._stalled += int(fights.going.sum())
        self._anyone_down += int(fell.any(axis=0).sum())
        self._down += fell.sum(axis=1)
        self._hp += after.hp.sum(axis=1, dtype=np.int64)
        self._armor += after.armor_rank.sum(axis=1)
        self._class += after.class_rank.sum(axis=1)
        self._spent += spent.sum(axis=2, dtype=np.int64)
        drains = spent.sum(axis=(0, 1), dtype=np.int64) + self._drained
        for counter, values in ((self._rounds, fights.rounds), (self._drains, drains)):
            seen, times = np.unique(values, return_counts=True)
            counter.update(dict(zip(seen.tolist(), times.tolist(), strict=True)))

    def forecast(self, fights: Fights, scaling: Scaling) -> Forecast:
        characters, rules, total = fights.cast.lineup.characters, fights.cast.rules, self._rounds.total()
        most, spent = maxima(characters)[:, :, 0], self._spent / total
        capacity = int(most.sum())
        fates = tuple(
            Fate(
                character.id,
                character.name,
                float(self._down[who] / total),
                float(self._hp[who] / total),
                share(float(spent[:, who].sum()), int(most[:, who].sum())),
                dict(zip(POOLS, spent[:, who].tolist(), strict=True)),
                float(self._armor[who] / total),
                float(self._class[who] / total),
            )
            for who, character in enumerate(characters)
        )
        drain, drain_error = _mean_and_error(self._drains)
        return Forecast(
            total,
            scaling,
            band_of(rules, scaling),
            rules.forecast.round_cap,
            self._won / total,
            (total - self._won - self._stalled) / total,
            self._stalled / total,
            self._anyone_down / total,
            *_mean_and_error(self._rounds),
            share(drain, capacity),
            share(drain_error, capacity),
            capacity,
            dict(sorted(self._drains.items())),
            {pool: share(float(spent[row].sum()), int(most[row].sum())) for row, pool in enumerate(POOLS)},
            fates,
        )


def _mean_and_error(counts: Counter[int]) -> tuple[float, float]:
    total = counts.total()
    mean = sum(value * times for value, times in counts.items()) / total
    variance = sum((value - mean) ** 2 * times for value, times in counts.items()) / max(1, total - 1)
    return mean, _Z * sqrt(variance / total)

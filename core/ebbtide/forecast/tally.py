"""Adding up the batches of a run."""

from collections import Counter
from math import sqrt

import numpy as np

from ebbtide.forecast.fights import Fights
from ebbtide.forecast.party_resources import Tide, maxima
from ebbtide.forecast.results import SURE, Fate, Forecast, band_of, share
from ebbtide.model.character import POOLS
from ebbtide.model.fight import Scaling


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
                dict(zip(POOLS, most[:, who].tolist(), strict=True)),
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
    return mean, SURE * sqrt(variance / total)

"""Adding up the batches of a run."""

from collections import Counter
from math import sqrt

import numpy as np

from ebbtide.forecast.batch.fights import Fights
from ebbtide.forecast.batch.party_resources import Resources, maxima
from ebbtide.forecast.plan.arrays import Numbers
from ebbtide.forecast.plan.combatant_arrays import Plan, Source
from ebbtide.forecast.results import SURE, Cause, Fate, Forecast, Phase, Replay, band_of, share
from ebbtide.model.character import POOLS
from ebbtide.model.fight import Scaling
from ebbtide.rules.powers.usage import usage_of

_ALL = slice(None)


class Tally:
    """Sums over the batches of a run, so that no batch has to be kept."""

    def __init__(self, party: int, drained: int = 0) -> None:
        self._drained = drained
        self._won = self._stalled = self._anyone_down = 0
        self._rounds: Counter[int] = Counter()
        self._drains: Counter[int] = Counter()
        self._down, self._hp, self._armor, self._class = np.zeros((4, party), np.int64)
        self._spent = np.zeros((len(POOLS), party), np.int64)
        self._falls = [Counter[int]() for _ in range(party)]
        self._damage_by, self._drain_by = Counter[Source](), Counter[Source]()
        self._reached, self._reached_in = Counter[Source](), Counter[Source]()

    def add(self, fights: Fights, before: Resources) -> None:
        self.add_some(fights, before, fights.resources(), _ALL)
        self._damage_by += fights.damage_by
        self._drain_by += fights.drain_by

    def add_some(self, fights: Fights, before: Resources, after: Resources, these: slice) -> None:
        fell_in, spent = fights.rows(fights.fell_in)[:, these], points_spent(fights, before, after, these)
        self._won += int(fights.won[these].sum())
        self._stalled += int((~fights.over[these]).sum())
        self._anyone_down += int(fell_in.any(axis=0).sum())
        self._down += np.count_nonzero(fell_in, axis=1)
        self._hp += after.hp[:, these].sum(axis=1, dtype=np.int64)
        self._armor += after.armor_rank[:, these].sum(axis=1)
        self._class += after.class_rank[:, these].sum(axis=1)
        self._spent += spent.sum(axis=2, dtype=np.int64)
        _count(self._rounds, fights.rounds[these])
        _count(self._drains, spent.sum(axis=(0, 1), dtype=np.int64) + self._drained)
        for falls, rounds in zip(self._falls, fell_in, strict=True):
            _count(falls, rounds.compress(rounds > 0))
        for source, rounds in fights.reached.items():
            self._reached[source] += int(np.count_nonzero(rounds[these]))
            self._reached_in[source] += int(rounds[these].sum())

    def forecast(self, plan: Plan, scaling: Scaling, replays: tuple[Replay, ...] = ()) -> Forecast:
        characters, rules, total = plan.lineup.characters, plan.rules, self._rounds.total()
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
                max(self._falls[who], key=self._falls[who].__getitem__, default=0),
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
            self._causes(total),
            self._phases(plan, total),
            plan.left_out,
            replays,
        )

    def _causes(self, total: int) -> tuple[Cause, ...]:
        """The worst first, by its share of the damage and its share of the drain together."""
        damage, drain = self._damage_by, self._drain_by
        sources = sorted(
            damage + drain, key=lambda one: -share(damage[one], damage.total()) - share(drain[one], drain.total())
        )
        return tuple(Cause(*source, damage[source] / total, drain[source] / total) for source in sources)

    def _phases(self, plan: Plan, total: int) -> tuple[Phase, ...]:
        """In a running fight, only those that are still to come."""
        ahead = {
            (one.sheet.name, power.name)
            for one in plan.fighters
            for power, _ in one.powers
            if power.when == "below" and not one.friendly
            if not one.now or (one.now.hp and not usage_of(one.now, power).spent)
        }
        sources = dict.fromkeys(one.source for one in plan.castings if one.source in ahead)
        reached = self._reached
        return tuple(Phase(*one, reached[one] / total, share(self._reached_in[one], reached[one])) for one in sources)


def points_spent(fights: Fights, before: Resources, after: Resources, these: slice = _ALL) -> Numbers:
    """By pool, character and fight. As in play, points that come back do not lessen the drain."""
    spent: Numbers = before.pools[..., these].astype(after.pools.dtype) - after.pools[..., these]
    if fights.plan.restores:
        spent = spent + fights.restored.reshape(after.pools.shape)[..., these]
    return spent


def _count(counter: Counter[int], values: Numbers) -> None:
    if len(values) and 0 <= values.min() <= values.max() < len(values):
        times = np.bincount(values)
        counter.update({value: int(times[value]) for value in times.nonzero()[0].tolist()})
    else:
        counter.update(values.tolist())


def _mean_and_error(counts: Counter[int]) -> tuple[float, float]:
    total = counts.total()
    mean = sum(value * times for value, times in counts.items()) / total
    variance = sum((value - mean) ** 2 * times for value, times in counts.items()) / max(1, total - 1)
    return mean, SURE * sqrt(variance / total)

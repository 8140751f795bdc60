"""What happens between fights, in many days at once: the difficulty is read, loot is rolled and rests are taken."""

import numpy as np
from numpy.random import Generator

from ebbtide.dice.expression import die
from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.batch.dice_sampler import Sampler
from ebbtide.forecast.batch.party_resources import Resources, maxima
from ebbtide.forecast.games import top_rank
from ebbtide.forecast.plan.arrays import Flags, Numbers
from ebbtide.model.character import POOLS
from ebbtide.model.fight import LEVELS
from ebbtide.model.power import PERIODS, Period
from ebbtide.model.state import State
from ebbtide.moves.game import Rest

_HIGH, _MEDIUM, _LOW, _DEPLETED = map(LEVELS.index, ("high", "medium", "low", "depleted"))


def read_levels(state: State, party: Resources) -> tuple[Numbers, Numbers, Numbers]:
    """Each day's level, as an index into `LEVELS`, with the change in enemies' HP and Accuracy."""
    rules = state.rules.tidal.difficulty
    now, most = party.pools.astype(np.int64), maxima(state.present).astype(np.int64)
    if rules.party_wide:
        now, most = now.sum(axis=1, keepdims=True), most.sum(axis=1, keepdims=True)
    counts = most[:, :, 0] > 0
    now, most = now[counts], most[counts]
    low = now.sum(axis=0) * 100 < rules.low_below * most.sum()
    high = (now * 100 > rules.high_above * most).all(axis=0) & counts.any()
    level = np.select([(now == 0).any(axis=0), high, low], [_DEPLETED, _HIGH, _LOW], _MEDIUM)
    hp_level = np.where((level == _DEPLETED) & low, _LOW, level)
    hp_percent = np.take([rules.levels[one].hp_percent for one in LEVELS], hp_level)
    return level, hp_percent, np.take([rules.levels[one].accuracy for one in LEVELS], level)


def take_loot(state: State, party: Resources, won: Flags, generator: Generator) -> None:
    """One roll after each win. Everyone puts their recovery in their lowest pool."""
    dice = Sampler(generator)
    most, face = maxima(state.present), dice.roll(die(20), np.arange(len(won)))
    lowest = np.where(party.pools < most, party.pools, most.max() + 1).argmin(axis=0)
    points = np.zeros_like(party.hp)
    for row in state.rules.tidal.loot:
        days = (won & (face >= row.low) & (face <= row.high)).nonzero()[0]
        for recovered in points:
            recovered[days] = dice.roll(parse_dice(row.recovers), days) if row.recovers else most.max()
    chosen = lowest == np.arange(len(POOLS))[:, None, None]
    party.pools = np.minimum(party.pools + np.maximum(points, 0) * chosen, most)


def take_rest(state: State, party: Resources, rest: Rest, heal: bool, going: Flags) -> None:
    """A day that ended in defeat is no longer `going`, and has no rest."""
    rules, most = state.rules.tidal, maxima(state.present)
    for pool, refill in rules.rests[rest].refills.items():
        row = POOLS.index(pool)
        hundredths = most[row] * refill.percent
        points = np.maximum((hundredths + 99 * rules.round_half_up) // 100, np.minimum(1, hundredths)) + refill.points
        party.pools[row] = np.minimum(party.pools[row] + points * going, most[row])
    party.class_rank[:, going] = top_rank(state)
    renew(state, party, "short rest" if rest == "short" else "long rest")
    if heal:
        party.hp[:, going] = [[character.max_hp] for character in state.present]


def renew(state: State, party: Resources, period: Period) -> None:
    """Give back the uses that last this long or less."""
    for power in state.powers.values():
        if power.name in party.uses and power.uses and PERIODS.index(power.uses.per) <= PERIODS.index(period):
            party.uses[power.name][:] = 0

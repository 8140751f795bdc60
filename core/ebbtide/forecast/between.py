"""What happens between fights, in many days at once: the difficulty is read, loot is rolled and rests are taken."""

import numpy as np
from numpy.random import Generator

from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.attacks import D20
from ebbtide.forecast.dice_sampler import Flags, Numbers, roll
from ebbtide.forecast.games import top_rank
from ebbtide.forecast.party_resources import Tide, maxima
from ebbtide.model.character import POOLS
from ebbtide.model.fight import LEVELS
from ebbtide.model.state import State
from ebbtide.moves.game import Rest

_HIGH, _MEDIUM, _LOW, _DEPLETED = map(LEVELS.index, ("high", "medium", "low", "depleted"))


def read_levels(state: State, tide: Tide) -> tuple[Numbers, Numbers, Numbers]:
    """Each day's level, as an index into `LEVELS`, with the change in enemies' HP and Accuracy."""
    rules = state.rules.tidal.difficulty
    now, most = tide.pools.astype(np.int64), maxima(state.present).astype(np.int64)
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


def take_loot(state: State, tide: Tide, won: Flags, generator: Generator) -> None:
    """One roll after each win. Everyone puts their recovery in their lowest pool."""
    most, face = maxima(state.present), roll(generator, D20, len(won))
    lowest = np.where(tide.pools < most, tide.pools, most.max() + 1).argmin(axis=0)
    points = np.zeros_like(tide.hp)
    for row in state.rules.tidal.loot:
        days = (won & (face >= row.low) & (face <= row.high)).nonzero()[0]
        for recovered in points:
            recovered[days] = roll(generator, parse_dice(row.recovers), len(days)) if row.recovers else most.max()
    chosen = lowest == np.arange(len(POOLS))[:, None, None]
    tide.pools = np.minimum(tide.pools + np.maximum(points, 0) * chosen, most)


def take_rest(state: State, tide: Tide, rest: Rest, heal: bool, going: Flags) -> None:
    """A day that ended in defeat is no longer `going`, and has no rest."""
    rules, most = state.rules.tidal, maxima(state.present)
    for pool, refill in rules.rests[rest].refills.items():
        row = POOLS.index(pool)
        hundredths = most[row] * refill.percent
        points = np.maximum((hundredths + 99 * rules.round_half_up) // 100, np.minimum(1, hundredths)) + refill.points
        tide.pools[row] = np.minimum(tide.pools[row] + points * going, most[row])
    tide.class_rank[:, going] = top_rank(state)
    if heal:
        tide.hp[:, going] = [[character.max_hp] for character in state.present]

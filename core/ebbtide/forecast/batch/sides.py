"""Who stands on each side, whom the party is after, and whether the fight is over."""

import numpy as np

from ebbtide.forecast.batch.fights import NO_TARGET, WHO_BITS, Fights
from ebbtide.forecast.plan.arrays import Flags, Numbers


def hp_of_enemies(fights: Fights, at: Numbers) -> Numbers:
    """By enemy and fight."""
    return fights.hp.reshape(-1, fights.count)[fights.plan.enemy_rows].take(at, axis=1)


def one_standing(fights: Fights, picks: Numbers, at: Numbers) -> Numbers:
    """The cells of standing characters, each counted from the oldest."""
    cell = fights.cell(picks, at)
    return fights.cell(fights.standing.take(cell), at) if fights.anyone_fell else cell


def regroup(fights: Fights, at: Numbers) -> None:
    """A character has fallen or risen."""
    down = fights.rows(fights.hp)[: fights.plan.party].take(at, axis=1) == 0
    fights.rows(fights.standing)[:, at] = down.argsort(axis=0, kind="stable")
    fights.upright[at] = upright = fights.plan.party - np.add.reduce(down)
    fights.anyone_fell = True
    fights.any_party_fell |= bool(np.count_nonzero(upright) < len(at))
    if fights.any_party_fell:
        _judge(fights, at, fights.target.take(at) == NO_TARGET)


def retarget(fights: Fights, at: Numbers) -> None:
    """The party's target is the standing enemy with the least HP."""
    if not len(fights.enemy_keys):
        _judge(fights, at, at >= 0)
        return
    keys: Numbers = hp_of_enemies(fights, at).astype(fights.enemy_keys.dtype)
    keys <<= WHO_BITS
    keys += fights.enemy_keys
    least = np.minimum.reduce(keys)
    none_left = least >= 1 << (8 * keys.itemsize - 1)
    least &= (1 << WHO_BITS) - 1
    target = fights.cell(least.astype(np.intp), at)
    target[none_left] = NO_TARGET
    fights.target[at] = target
    _judge(fights, at, none_left)


def _judge(fights: Fights, at: Numbers, no_target: Flags) -> None:
    if not isinstance(fights.last_arrival, int):
        no_target = no_target & (fights.round >= fights.last_arrival.take(at))
    elif fights.round < fights.last_arrival:
        no_target = np.zeros_like(no_target)
    fights.over[at] = no_target | (fights.upright.take(at) == 0) if fights.any_party_fell else no_target

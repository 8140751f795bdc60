"""The d20, and damage on its way to HP."""

import numpy as np

from ebbtide.dice.expression import die
from ebbtide.forecast.dice_sampler import Flags, Numbers, below, roll
from ebbtide.forecast.fights import Fights

D20 = die(20)
# The 400 ways that two d20 can fall: the first face of each, and then the higher face of each.
_PAIRS = np.indices((20, 20), np.int32).reshape(2, -1) + 1
_FACES = np.concatenate([_PAIRS[0], _PAIRS.max(axis=0)])


def d20(fights: Fights, advantage: Flags) -> Numbers:
    return _FACES.take(below(fights.generator, 400, len(advantage)) + advantage * 400)


def face_needed(total: Numbers) -> Numbers:
    """A natural 20 always succeeds, and a natural 1 never does."""
    return np.minimum(np.maximum(total, 2), 20)


def surge(fights: Fights, cell: Numbers, failed: Flags) -> Numbers:
    """Pay for Willpower Surge where a roll failed, and return which of the rolls get a second try."""
    again = (failed & ~fights.surged.take(cell)).nonzero()[0]
    again = again[fights.pay("surge", cell.take(again))]
    fights.surged[cell.take(again)] = True
    return again


def multiplied(fights: Fights, damage: Numbers, face: Numbers) -> Numbers:
    damage[(face == 20).nonzero()[0]] *= fights.cast.rules.tidal.critical_multiplier
    return damage


def resource_check(fights: Fights, rank: Numbers) -> Numbers:
    """The ranks left after one use."""
    cast = fights.cast
    return rank - (below(fights.generator, cast.rank_dice.take(rank), len(rank)) < cast.rules.dwindle.dwindles_on)


def npc_attack(fights: Fights, who: Numbers, at: Numbers, target: Numbers) -> tuple[Numbers, Numbers]:
    """Return which of the attacks hit, and their damage."""
    face = roll(fights.generator, D20, len(at))
    needed = face_needed(fights.cast.to_hit.take(target) - fights.accuracy.take(who * fights.count + at))
    hit = (face >= needed).nonzero()[0]
    return hit, multiplied(fights, fights.damage.roll(fights.generator, who.take(hit)), face.take(hit))


def hurt_enemy(fights: Fights, who: Numbers, at: Numbers, damage: Numbers, pierces: Flags | None = None) -> None:
    cell = who * fights.count + at
    armor = fights.armor.take(cell)
    if pierces is not None:
        armor *= ~pierces
    hp = np.maximum(fights.hp.take(cell) - np.maximum(damage - armor, 0), 0)
    fights.hp[cell] = hp
    if len(defeated := (hp == 0).nonzero()[0]):
        fights.choose_targets(at.take(defeated))


def hurt_character(fights: Fights, who: Numbers, at: Numbers, damage: Numbers) -> None:
    """Flat Armor, then Shrug It Off, then Armor ranks. They must be standing."""
    cell, tactics = who * fights.count + at, fights.cast.tactics
    hp = fights.hp.take(cell)
    worth_stopping = tactics.style.shrug_from or hp
    damage = damage - fights.armor.take(cell) - fights.shield.take(cell)
    damage -= fights.pay("shrug", cell, damage >= worth_stopping) * np.int32(tactics.prices["shrug"].amount)
    if len(blocks := ((damage >= worth_stopping) & (fights.armor_rank.take(cell) > 0)).nonzero()[0]):
        damage[blocks] -= _block(fights, cell.take(blocks), damage.take(blocks))
    hp = np.maximum(hp - np.maximum(damage, 0), 0)
    fights.hp[cell] = hp
    if len(fell := (hp == 0).nonzero()[0]):
        fights.fall(who.take(fell), at.take(fell))


def _block(fights: Fights, cell: Numbers, damage: Numbers) -> Numbers:
    """Block all that the rank allows, one check a point, until the Armor runs out."""
    rank = fights.armor_rank.take(cell)
    wanted = np.minimum(rank * fights.cast.rules.dwindle.block_per_rank, damage)
    blocked = np.zeros_like(damage)
    for point in range(wanted.max()):
        checks = ((wanted > point) & (rank > 0)).nonzero()[0]
        blocked[checks] = point + 1
        rank[checks] = resource_check(fights, rank.take(checks))
    fights.armor_rank[cell] = rank
    return blocked

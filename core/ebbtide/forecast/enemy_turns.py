"""What the other side does: attacks, drains and hazards. Allied NPCs attack here too, since they spend nothing."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.attacks import D20, face_needed, hurt_character, hurt_enemy, npc_attack, surge
from ebbtide.forecast.dice_sampler import Flags, Numbers, below, roll
from ebbtide.forecast.fights import NO_TARGET, Fights
from ebbtide.model.character import POOLS
from ebbtide.model.encounter import Hazard
from ebbtide.model.enemy import Drain, Drained


def enemies_attack(fights: Fights, who: Numbers, at: Numbers) -> None:
    target = fights.anyone_standing(at)
    hit, damage = npc_attack(fights, who, at, target)
    hurt_character(fights, target.take(hit), at.take(hit), damage)


def allies_attack(fights: Fights, who: Numbers, at: Numbers) -> None:
    facing = fights.target.take(at) != NO_TARGET
    who, at = who[facing], at[facing]
    target = fights.target.take(at)
    hit, damage = npc_attack(fights, who, at, target)
    hurt_enemy(fights, target.take(hit), at.take(hit), damage)


def enemies_drain(fights: Fights, who: Numbers, at: Numbers) -> None:
    """The first action in the round of an enemy that has drains."""
    for drainer in np.bincount(who).nonzero()[0].tolist():
        drain, these = fights.cast.drain_in(drainer, fights.round), who == drainer
        where = at[these]
        if drain is None:
            enemies_attack(fights, who[these], where)
            continue
        taken = _inflict(fights, drain, where)
        if drain.heals:
            cell = drainer * fights.count + where
            fights.hp[cell] = np.minimum(fights.hp.take(cell) + taken, fights.max_hp.take(cell))
            fights.choose_targets(where)


def hazard_strikes(fights: Fights, hazard: Hazard, at: Numbers) -> None:
    if hazard.harms != "hp":
        _inflict(fights, Drain(hazard.name, hazard.harms, hazard.amount, hazard.targets), at)
        return
    damage = roll(fights.generator, parse_dice(hazard.amount), len(at))
    for who, these in _victims(fights, hazard.targets, at):
        hurt_character(fights, who, at.take(these), damage.take(these))


def _victims(
    fights: Fights, targets: Literal["one", "chosen", "everyone"], at: Numbers
) -> Iterator[tuple[Numbers, Numbers]]:
    """Each victim in turn, with which of the fights have them. `chosen` is two standing characters at random."""
    count, every = fights.count, np.arange(len(at))
    if targets == "everyone":
        for who in range(fights.cast.party):
            these = (fights.hp.take(who * count + at) > 0).nonzero()[0]
            yield np.full(len(these), who), these
        return
    upright = fights.upright.take(at)
    first = below(fights.generator, upright, len(at))
    yield fights.standing.take(first * count + at), every
    if targets == "chosen":
        second = (first + 1 + below(fights.generator, upright - 1, len(at))) % upright
        yield fights.standing.take(second * count + at)[upright > 1], every[upright > 1]


def _inflict(fights: Fights, drain: Drain, at: Numbers) -> Numbers:
    """The amount is rolled once; then each victim saves. Returns the points that were really lost."""
    amount = np.maximum(roll(fights.generator, parse_dice(drain.amount), len(at)), 0)
    taken = np.zeros(len(at), np.int64)
    for who, these in _victims(fights, drain.targets, at):
        cell, points = who * fights.count + at.take(these), amount.take(these)
        if drain.save:
            points *= _fails_save(fights, drain, who, cell)
        taken[these] += _lose(fights, drain.pool, who, cell, points)
    return taken


def _fails_save(fights: Fights, drain: Drain, who: Numbers, cell: Numbers) -> Flags:
    """A save is a check like any other: it uses up waiting help, and Willpower Surge tries it again."""
    sheets = [character.tidal for character in fights.cast.lineup.characters]
    ratings = [{"none": 0, "spirit": one.spirit_rating, "focus": one.focus_rating}[drain.save_with] for one in sheets]
    needed = face_needed(drain.save - np.take(ratings, who) - fights.help.take(cell))
    fights.help[cell] = 0
    face = roll(fights.generator, D20, len(cell))
    again = surge(fights, cell, face < needed)
    face[again] = roll(fights.generator, D20, len(again))
    return face < needed


def _lose(fights: Fights, drained: Drained, who: Numbers, cell: Numbers, amount: Numbers) -> Numbers:
    pools = range(len(POOLS)) if drained in ("highest", "all") else [POOLS.index(drained)]
    points = np.stack([fights.spare[pool].take(cell) + fights.cast.floors[pool].take(who) for pool in pools])
    lost: Numbers = np.minimum(points, amount)
    if drained == "highest":
        lost *= points.argmax(axis=0) == np.arange(len(POOLS))[:, None]
    for pool, loss in zip(pools, lost, strict=True):
        fights.spare[pool][cell] -= loss
    return np.asarray(lost.sum(axis=0))

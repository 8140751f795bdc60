"""Dwindle's resource checks: use it, then roll its die, and on a low face it dwindles."""

from mypy_extensions import i64

from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import RESOURCE_CHECK
from ebbtide.engine.rules import ARMOR, Rules
from ebbtide.engine.scene import Scene


def rank_after(rank: i64, face: i64, dwindles_on: i64) -> i64:
    """Return the rank that is left when its die shows this face."""
    return rank if face > dwindles_on else rank - 1


def spend_checks(scene: Scene, who: Fighter, slot: i64, checks: i64) -> i64:
    """Check up to so many times on the shrinking die, and return how many were made. The last one still counts."""
    rules = scene.rules
    rank, resource = who.ranks[slot].now, rules.rank_names[slot]
    made: i64 = 0
    while made < checks and rank > 0:
        scene.checked_rank = rank
        face = scene.host.roll_die(who, rules.rank_dice[rank - 1], rules.dwindles_on + 1, RESOURCE_CHECK, resource)
        rank = rank_after(rank, face, rules.dwindles_on)
        made += 1
    set_rank(scene, who, slot, rank)
    return made


def set_rank(scene: Scene, who: Fighter, slot: i64, rank: i64) -> None:
    """Set a rank, within 0 and the group's Tier. Where there are no pools, ranks lost are the fight's drain."""
    held = who.ranks[slot]
    before = held.now
    held.now = max(0, min(scene.rules.tier, rank))
    if held.now != before:
        held.peak = max(held.peak, held.now)
    if held.now < before and not who.pools:
        held.lost += before - held.now
        if who.in_play:
            scene.drained += before - held.now
    if scene.tells:
        scene.host.note_change(who, scene.rules.rank_names[slot], before, held.now)


def most_blocked(rules: Rules, who: Fighter) -> i64:
    """Return how much of one hit their Armor rank could block."""
    return who.ranks[ARMOR].now * rules.block_per_rank if who.ranks else i64(0)

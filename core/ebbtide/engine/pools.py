"""Paying from a character's pools, getting points back, and the offers that they buy."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.condition import STOPS_REACTIONS
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.rules import BETTER_STANCE, ELEMENTAL, Offer
from ebbtide.engine.scene import Scene

# What a step may name in place of one pool's slot.
HIGHEST: Final = -1
LOWEST: Final = -2
EVERY_POOL: Final = -3
CLASS_RANK: Final = -4
NO_POOL: Final = -5


def lose(scene: Scene, who: Fighter, slot: i64, points: i64) -> i64:
    """Take points, stopping at 0, and count them in the fight's drain. Return how many were lost."""
    pool = who.pools[slot]
    lost = max(0, min(points, pool.now))
    pool.now -= lost
    pool.lost += lost
    if who.in_play:
        scene.drained += lost
    if scene.tells:
        scene.host.note_change(who, scene.rules.pool_names[slot], pool.now + lost, pool.now)
    return lost


def regain(scene: Scene, who: Fighter, slot: i64, points: i64) -> i64:
    """Give points up to the maximum, and return how many were gained."""
    pool = who.pools[slot]
    gained = min(pool.most - pool.now, max(0, points))
    pool.now += gained
    if scene.tells and gained:
        scene.host.note_change(who, scene.rules.pool_names[slot], pool.now - gained, pool.now)
    return gained


def drain(scene: Scene, who: Fighter, named: i64, points: i64) -> i64:
    """Take points from the pools that are named, and return how many were lost.

    An empty pool is passed over for the lowest, or it would shield the others.
    """
    if named == EVERY_POOL:
        lost: i64 = 0
        for slot in range(len(who.pools)):
            lost += lose(scene, who, slot, points)
        return lost
    if named < 0:
        best: i64 = 0
        for slot in range(1, len(who.pools)):
            now, so_far = who.pools[slot].now, who.pools[best].now
            if now > so_far if named == HIGHEST else now > 0 and (now < so_far or not so_far):
                best = slot
        named = best
    return lose(scene, who, named, points)


def restore(scene: Scene, who: Fighter, named: i64, points: i64) -> i64:
    """Give points to the pools that are named, and return how many were gained."""
    if named == EVERY_POOL:
        gained: i64 = 0
        for slot in range(len(who.pools)):
            gained += regain(scene, who, slot, points)
        return gained
    chosen = named if named >= 0 else not_full(who, named)
    return regain(scene, who, chosen, points) if chosen != NO_POOL else 0


def not_full(who: Fighter, which: i64) -> i64:
    """Return the slot of the `HIGHEST` or `LOWEST` pool that is not full, the first among equals, or `NO_POOL`."""
    best: i64 = NO_POOL
    so_far: i64 = 0
    for slot, pool in enumerate(who.pools):
        if pool.now < pool.most and (best == NO_POOL or (pool.now > so_far if which == HIGHEST else pool.now < so_far)):
            best, so_far = slot, pool.now
    return best


def can_afford(scene: Scene, who: Fighter, offer: Offer) -> bool:
    if offer.pool >= len(who.pools) or (offer.raid_only and not scene.is_raid):
        return False
    return who.pools[offer.pool].now >= offer.cost


def is_stopped(who: Fighter, offer: Offer) -> bool:
    """Say whether a condition keeps them from an offer. What makes an action better is no reaction."""
    return who.traits & STOPS_REACTIONS != 0 and offer.kind not in (ELEMENTAL, BETTER_STANCE)


def buys(scene: Scene, who: Fighter, offer: Offer, stake: i64, is_open: bool) -> bool:
    """Make an offer, if it `is_open` to them and they can afford it. If they take it, they pay."""
    if not (is_open and can_afford(scene, who, offer)) or is_stopped(who, offer):
        if scene.tells:
            scene.host.withhold(who, offer, stake)
        return False
    if not scene.host.decide(who, offer, stake):
        return False
    lose(scene, who, offer.pool, offer.cost)
    return True

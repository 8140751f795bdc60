"""Whom a power can fall on. Sides are seen from its owner."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.condition import STOPS_TARGETING
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import (
    ALL_ALLIES,
    ALL_ENEMIES,
    BY_CHOICE,
    CHOSEN,
    EVERYONE,
    ON_ENTER,
    ONE_ALLY,
    ONE_ENEMY,
    OTHER,
    SELF,
)
from ebbtide.engine.reach import is_within, movement_left, range_of
from ebbtide.engine.scene import Scene
from ebbtide.engine.zone import NOWHERE

# Why a power cannot be aimed at someone.
IN_REACH: Final = 0
NOT_SELF: Final = 1
NOT_AN_ENEMY: Final = 2
NOT_AN_ALLY: Final = 3
FALLEN: Final = 4
AWAY: Final = 5
IS_OWNER: Final = 6
UNTARGETABLE: Final = 7
FAILS_TEST: Final = 8
TOO_FAR: Final = 9


def out_of_reach(casting: Casting, target: Fighter) -> i64:
    """Return why it cannot be aimed at them, or `IN_REACH`. The fallen can be helped, by name."""
    reason = _off_side(casting, target)
    if reason != IN_REACH:
        return reason
    if not can_target(casting.owner, target):
        return UNTARGETABLE
    only = casting.power.only
    if only is not None and not only.holds_of(target):
        return FAILS_TEST
    return TOO_FAR if casting.owner.zone is not NOWHERE and is_too_far(casting, target) else IN_REACH


def is_too_far(casting: Casting, target: Fighter) -> bool:
    """Say whether they are outside its area, or out of range even if its owner closes in, as they may to aim it."""
    power, owner = casting.power, casting.owner
    if power.is_area and casting.zone is not NOWHERE:
        return target.zone is not casting.zone
    reach = range_of(owner, power)
    if power.when & BY_CHOICE and (power.is_area or is_chosen(casting)):
        reach += movement_left(owner)
    return not is_within(owner, target.zone, reach)


def can_target(who: Fighter, target: Fighter) -> bool:
    return not target.traits & STOPS_TARGETING or who.is_friendly == target.is_friendly


def _off_side(casting: Casting, target: Fighter) -> i64:
    targets = casting.power.targets
    is_friend = casting.owner.is_friendly == target.is_friendly
    if targets == SELF:
        return IN_REACH if target is casting.owner else NOT_SELF
    if targets in (ONE_ENEMY, ALL_ENEMIES):
        return NOT_AN_ENEMY if is_friend else IN_REACH if target.hp else FALLEN
    if targets in (ONE_ALLY, ALL_ALLIES) and not is_friend:
        return NOT_AN_ALLY
    if targets == EVERYONE and target is casting.owner:
        return IS_OWNER
    return AWAY if target.sheet.is_away else IN_REACH


def candidates(scene: Scene, casting: Casting) -> list[Fighter]:
    """Return all that it can be aimed at, in turn order. Where anyone may be chosen, the other side comes first."""
    owner = casting.owner
    everyone = scene.in_order() if owner.in_play else scene.in_order() + owner.alone
    reached = [one for one in everyone if out_of_reach(casting, one) == IN_REACH]
    if casting.power.targets != CHOSEN:
        return reached
    friends = [one for one in reached if one.is_friendly == owner.is_friendly]
    return [one for one in reached if one.is_friendly != owner.is_friendly] + friends


def is_chosen(casting: Casting) -> bool:
    """Say whether its owner picks its targets."""
    power = casting.power
    is_open = power.most > 0 or power.targets in (ONE_ENEMY, ONE_ALLY, CHOSEN)
    return power.is_aimed and is_open and casting.owner.id != 0


def given_targets(scene: Scene, casting: Casting, other: Fighter) -> list[Fighter]:
    """Return the targets of a power that leaves no choice. A group has only those who stand."""
    power = casting.power
    if not power.is_aimed:
        return casting.owner.alone
    if not casting.owner.id:
        return _on_the_ground(scene, casting, other)
    if power.targets in (SELF, OTHER):
        one, only = casting.owner if power.targets == SELF else other, power.only
        is_reached = one is not scene.nobody and can_target(casting.owner, one) and (only is None or only.holds_of(one))
        return one.alone if is_reached and not is_too_far(casting, one) else []
    return [one for one in candidates(scene, casting) if one.hp]


def _on_the_ground(scene: Scene, casting: Casting, other: Fighter) -> list[Fighter]:
    """Return the targets of a zone's power: whoever came in, unless it is for a group, or else all who stand there."""
    power, only = casting.power, casting.power.only
    if power.when == ON_ENTER and power.targets not in (ALL_ENEMIES, ALL_ALLIES, EVERYONE):
        there = other.alone
    else:
        there = [one for one in scene.in_order() if one.zone is casting.owner.zone]
    return [one for one in there if one.hp and (only is None or only.holds_of(one))]

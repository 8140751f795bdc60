"""Moving by one's own will: to a zone, or just far enough to have a target in range."""

from mypy_extensions import i64

from ebbtide.engine.condition import ENDS_ON_MOVE, STOPS_MOVING
from ebbtide.engine.effects import end_each
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.positions import enter
from ebbtide.engine.reach import distances_on_foot, is_within, movement_left, range_of, stand_for, walk_to
from ebbtide.engine.scene import Scene
from ebbtide.engine.targets import is_chosen
from ebbtide.engine.triggers import settle
from ebbtide.engine.zone import NOWHERE, Zone


def walk(scene: Scene, who: Fighter, goal: Zone, most: i64) -> None:
    """Take them at most so many zones along a shortest way. What they meet on it may stop them."""
    for _ in range(most):
        way = _next_zone(scene, who, goal)
        if way is NOWHERE or not who.hp or who.traits & STOPS_MOVING:
            return
        who.moved += 1
        step_into(scene, who, way, "walked", scene.nobody)
        if who.zone is not way:
            return


def _next_zone(scene: Scene, who: Fighter, goal: Zone) -> Zone:
    """Return the first zone on their way, or `NOWHERE`. Of two that are as good, it is one that is not hidden."""
    best = NOWHERE
    if goal is NOWHERE or who.zone is NOWHERE:
        return best
    distances = distances_on_foot(who, goal)
    for zone in who.zone.joined:
        if distances[zone.index] == distances[who.zone.index] - 1:
            if not scene.hides(zone):
                return zone
            if best is NOWHERE:
                best = zone
    return best


def step_into(scene: Scene, who: Fighter, zone: Zone, how: str, by: Fighter) -> None:
    """Have them go into a zone, and play what that sets off. The move's own verdict waits meanwhile."""
    awaited, scene.awaits_verdict = scene.awaits_verdict, False
    enter(scene, who, zone, how, by)
    if who.traits & ENDS_ON_MOVE:
        end_each(scene, who, ENDS_ON_MOVE, 0)
    settle(scene)
    scene.awaits_verdict = awaited


def can_close_in(scene: Scene, who: Fighter, zones: list[Zone], reach: i64) -> bool:
    """Say whether these zones are in range, or can be with the movement that is left."""
    if _has_in_range(who, zones, reach):
        return True
    stand = stand_for(scene, who, zones, reach)
    return stand is not NOWHERE and walk_to(who, stand) <= movement_left(who)


def close_in(scene: Scene, who: Fighter, zones: list[Zone], reach: i64) -> bool:
    """Move them the fewest zones that bring these in range, and say whether they get there still standing."""
    if _has_in_range(who, zones, reach):
        return True
    walk(scene, who, stand_for(scene, who, zones, reach), movement_left(who))
    return who.hp > 0 and _has_in_range(who, zones, reach)


def zones_aimed_at(casting: Casting, targets: list[Fighter]) -> list[Zone]:
    """Return the zones that its owner must have in range. A group only passes over those who are too far."""
    if casting.zone is not NOWHERE:
        return [casting.zone]
    return [one.zone for one in targets if one is not casting.owner] if is_chosen(casting) else []


def close_in_to_cast(scene: Scene, casting: Casting, targets: list[Fighter]) -> bool:
    owner = casting.owner
    return close_in(scene, owner, zones_aimed_at(casting, targets), range_of(owner, casting.power))


def _has_in_range(who: Fighter, zones: list[Zone], reach: i64) -> bool:
    for zone in zones:
        if not is_within(who, zone, reach):
            return False
    return True

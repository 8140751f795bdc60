"""How far a fighter can go, how far a weapon or a power reaches, and where to stand to be in range."""

from mypy_extensions import i64

from ebbtide.engine.condition import DOUBLES_RANGE, STOPS_MOVING
from ebbtide.engine.dice import Arm
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.power import Power
from ebbtide.engine.scene import Scene
from ebbtide.engine.zone import NO_LIMIT, NOWHERE, Zone


def speed_of(who: Fighter) -> i64:
    return max(0, who.sheet.speed + who.added_speed)


def movement_left(who: Fighter) -> i64:
    """Return how many more zones they may go in this turn."""
    return i64(0) if who.traits & STOPS_MOVING else max(0, speed_of(who) - who.moved)


def range_of_arm(who: Fighter, arm: Arm) -> i64:
    if who.ignores_range:
        return NO_LIMIT
    return max(1, arm.range * 2) if who.traits & DOUBLES_RANGE else arm.range


def range_of(who: Fighter, power: Power) -> i64:
    """Return a power's range in their hands. One that attacks reaches at least as far as their weapon."""
    if who.ignores_range or not who.id:
        return NO_LIMIT
    if power.has_weapons_range and who.sheet.arms:
        return max(power.range, range_of_arm(who, who.sheet.arms[0]))
    return power.range


def is_within(who: Fighter, zone: Zone, reach: i64) -> bool:
    return who.zone.distance_to(zone) <= reach


def stand_for(scene: Scene, who: Fighter, zones: list[Zone], reach: i64) -> Zone:
    """Return the nearest zone from which all of these are in range, however far it is, or `NOWHERE`."""
    best = NOWHERE
    least: i64 = NO_LIMIT
    for zone in scene.layout.zones:
        # Of two that are as near, one that is not hidden.
        way = 2 * who.zone.distance_to(zone) + (1 if scene.hides(zone) else 0)
        if way < least and _reaches_all(zone, zones, reach):
            best, least = zone, way
    return best


def _reaches_all(stand: Zone, zones: list[Zone], reach: i64) -> bool:
    for zone in zones:
        if stand.distance_to(zone) > reach:
            return False
    return True

"""How far a fighter can go, how far a weapon or a power reaches, and where to stand to be in range."""

from mypy_extensions import i64

from ebbtide.engine.condition import DOUBLES_RANGE, STOPS_MOVING
from ebbtide.engine.dice import Arm
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.power import Power
from ebbtide.engine.scene import Scene
from ebbtide.engine.zone import APART, NO_LIMIT, NOWHERE, Zone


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
    return _reaches(who, who.zone, zone, reach)


def _reaches(who: Fighter, stand: Zone, zone: Zone, reach: i64) -> bool:
    """Say whether a zone is in range from where they would stand. A character's range passes through no hidden zone."""
    distance = stand.distance_to(zone)
    if distance < 2 or distance > reach or reach >= APART or not _has_unknown_zones(who):
        return distance <= reach
    return _round_hidden_zones(who, stand, zone)[stand.index] <= reach


def distances_on_foot(who: Fighter, goal: Zone) -> list[int]:
    """Return how far each zone is from their goal. A character goes round hidden zones, if any way leads round."""
    if not _has_unknown_zones(who):
        return goal.distances
    distances = _round_hidden_zones(who, who.zone, goal)
    return distances if distances[who.zone.index] < APART else goal.distances


def _round_hidden_zones(who: Fighter, start: Zone, goal: Zone) -> list[int]:
    """Return how far each zone is from the goal, by ways on which only the start and the goal may be hidden."""
    distances = [APART] * len(goal.distances)
    distances[goal.index] = 0
    reached = [goal]
    for zone in reached:
        for other in zone.joined:
            if distances[other.index] == APART and (other is start or not who.grounds[other.index].is_hidden):
                distances[other.index] = distances[zone.index] + 1
                reached.append(other)
    return distances


def walk_to(who: Fighter, goal: Zone) -> i64:
    """Return how many zones they would walk to get there."""
    if goal is who.zone or goal is NOWHERE or who.zone is NOWHERE:
        return 0
    return distances_on_foot(who, goal)[who.zone.index]


def _has_unknown_zones(who: Fighter) -> bool:
    if who.is_character:
        for ground in who.grounds:
            if ground.is_hidden:
                return True
    return False


def stand_for(scene: Scene, who: Fighter, zones: list[Zone], reach: i64) -> Zone:
    """Return the nearest zone from which all of these are in range, however far it is, or `NOWHERE`."""
    best = NOWHERE
    least: i64 = NO_LIMIT
    for zone in scene.layout.zones:
        if 2 * who.zone.distance_to(zone) >= least or not _reaches_all(who, zone, zones, reach):
            continue
        way = 2 * walk_to(who, zone)
        if scene.hides(zone):
            # It is a character's last resort. A foe only passes it over for one that is as near.
            way += APART if who.is_character else 1
        if way < least:
            best, least = zone, way
    return best


def _reaches_all(who: Fighter, stand: Zone, zones: list[Zone], reach: i64) -> bool:
    for zone in zones:
        if not _reaches(who, stand, zone, reach):
            return False
    return True

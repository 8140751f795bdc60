"""Where the policy goes in a fight with zones, and which zone it aims an area at."""

from mypy_extensions import i64

from ebbtide.engine.actions import attack, cast
from ebbtide.engine.condition import STOPS_TARGETING
from ebbtide.engine.costs import NOTHING, unaffordable, unready
from ebbtide.engine.dice import Arm
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.positions import ways_on
from ebbtide.engine.reach import movement_left, range_of, range_of_arm
from ebbtide.engine.scene import Scene
from ebbtide.engine.targets import given_targets, is_chosen
from ebbtide.engine.walking import can_close_in, close_in, close_in_to_cast, walk
from ebbtide.engine.zone import APART, NOWHERE
from ebbtide.policy.stage import Stage


def gap(who: Fighter, target: Fighter) -> i64:
    """Return how many zones they must go to have the target within their first weapon's range."""
    if who.zone is target.zone:
        return 0
    reach = range_of_arm(who, who.sheet.arms[0]) if who.sheet.arms else i64(0)
    return max(0, who.zone.distance_to(target.zone) - reach)


def nearest_enemy(scene: Scene, who: Fighter) -> Fighter:
    """Return the standing enemy whom they need move least to attack, the weakest among equals, or `nobody`."""
    nearest = scene.nobody
    least: i64 = 1 << 62
    for foe in scene.foes:
        if foe.hp and not foe.is_friendly and not foe.traits & STOPS_TARGETING:
            score = (gap(who, foe) << 40) + foe.hp
            if score < least:
                nearest, least = foe, score
    return nearest


def nearest_of(who: Fighter, others: list[Fighter]) -> list[Fighter]:
    """Return those whom they need move least to attack."""
    nearest: list[Fighter] = []
    least: i64 = 1 << 62
    for one in others:
        way = gap(who, one)
        if way < least:
            nearest, least = [one], way
        elif way == least:
            nearest.append(one)
    return nearest


def can_attack(who: Fighter, target: Fighter, arm: Arm) -> bool:
    """Say whether the target is in range, or can be in this turn."""
    return who.zone is target.zone or who.zone.distance_to(target.zone) <= range_of_arm(who, arm) + movement_left(who)


def advance(stage: Stage, who: Fighter, target: Fighter) -> None:
    """Go as far as they can toward a target who is too far to attack in this turn."""
    scene, left = stage.scene, movement_left(who)
    if left and who.zone.distance_to(target.zone) < APART:
        goal = who.zone
        for _ in range(left):
            goal = goal if goal is target.zone else ways_on(scene, goal, target.zone, -1)[0]
        stage.begin_move("move", who, scene.grounds[goal.index].alone, None, 0)
        walk(scene, who, goal, left)


def close_in_and_attack(stage: Stage, who: Fighter, target: Fighter, pick: i64, heavy: bool, skill: i64) -> None:
    scene, arm = stage.scene, who.sheet.arms[pick]
    stage.begin_move("heavy" if heavy else "attack", who, target.alone, None, pick)
    if who.zone is target.zone or (close_in(scene, who, [target.zone], range_of_arm(who, arm)) and target.hp):
        attack(scene, who, target, arm, heavy, skill)


def close_in_and_cast(stage: Stage, casting: Casting, targets: list[Fighter]) -> None:
    scene = stage.scene
    stage.begin_move("cast", casting.owner, targets, casting, 0)
    if casting.owner.zone is not NOWHERE:
        moved = casting.owner.moved
        if not close_in_to_cast(scene, casting, targets):
            return
        if casting.owner.moved != moved:
            if unready(casting) != NOTHING or unaffordable(scene, casting) != NOTHING:
                return
            targets = targets if is_chosen(casting) else given_targets(scene, casting, scene.nobody)
    cast(scene, casting, targets)


def within_one_stand(scene: Scene, casting: Casting, targets: list[Fighter]) -> list[Fighter]:
    """Return as many of the targets, in order, as its owner can have in range at once."""
    owner = casting.owner
    reach = range_of(owner, casting.power)
    kept: list[Fighter] = []
    for target in targets:
        if can_close_in(scene, owner, [one.zone for one in [*kept, target] if one is not owner], reach):
            kept.append(target)
    return kept


def aim_at_a_zone(scene: Scene, casting: Casting, is_harm: bool) -> None:
    """Aim it at the zone in reach with the most of the side that it is for, less the others that it would touch."""
    owner, power = casting.owner, casting.power
    reach, side = range_of(owner, power) + movement_left(owner), owner.is_friendly != is_harm
    best = owner.zone
    most: i64 = -APART
    for zone in scene.layout.zones:
        if owner.zone.distance_to(zone) > reach:
            continue
        casting.zone = zone
        touched = given_targets(scene, casting, scene.nobody) if power.is_aimed else scene.in_order()
        count = sum([1 if one.is_friendly == side else -1 for one in touched if one.zone is zone and one.hp])
        if count > most or (count == most and owner.zone.distance_to(zone) < owner.zone.distance_to(best)):
            best, most = zone, count
    casting.zone = best

"""The turn of an enemy or an allied NPC: free powers, then a power or a drain if it is their first, or an attack."""

from mypy_extensions import i64

from ebbtide.engine.actions import cast
from ebbtide.engine.fighter import Casting, Fighter, Usage
from ebbtide.engine.power import ACTION, ALL_ENEMIES, CHOSEN, FREE
from ebbtide.engine.sheet import BOSS
from ebbtide.policy.aiming import (
    MOST_CHOSEN,
    aim,
    chosen_enemy,
    exposed_characters,
    is_worth_it,
    random_character,
    random_characters,
)
from ebbtide.policy.moving import advance, can_attack, close_in_and_attack, close_in_and_cast
from ebbtide.policy.party_turns import is_over
from ebbtide.policy.reactions import Policy


def take_turn(policy: Policy, who: Fighter) -> None:
    scene, sheet = policy.scene, who.sheet
    if sheet.moments & FREE:
        for casting in who.castings:
            if casting.power.when == FREE and _cast_if_worth_it(policy, casting) and (not who.hp or is_over(scene)):
                return
    if (sheet.moments & ACTION or sheet.drains) and not _has_acted(who, scene.round):
        for casting in who.castings:
            if casting.power.when == ACTION and _cast_if_worth_it(policy, casting):
                return
        if sheet.drains and scene.rules.all_roll and not who.is_friendly and _drain(policy, who):
            return
    target = chosen_enemy(policy, who) if who.is_friendly else random_character(policy, who)
    if target is scene.nobody:
        return
    # It takes its attacks in turn, one each round, passing over those that would not reach.
    count: i64 = len(sheet.arms)
    for later in range(count):
        pick: i64 = (scene.round - 1 + later) % count if count > 1 else i64(0)
        if can_attack(who, target, sheet.arms[pick]):
            close_in_and_attack(policy, who, target, pick, False, 0)
            return
    advance(policy, who, target)


def _has_acted(who: Fighter, round: i64) -> bool:
    for place in who.places:
        if place.acted == round or place.early == round:
            return True
    return False


def _cast_if_worth_it(policy: Policy, casting: Casting) -> bool:
    scene = policy.scene
    if not policy.is_ready(casting):
        return False
    targets = aim(policy, casting, scene.nobody)
    if not is_worth_it(policy, casting, targets):
        return False
    close_in_and_cast(policy, casting, targets)
    return True


def _drain(policy: Policy, who: Fighter) -> bool:
    """Use a drain if one is due, and say whether it was. A boss drains in every round, and others in every other."""
    scene, drains = policy.scene, who.sheet.drains
    rounds = scene.round - 1
    if who.sheet.importance != BOSS:
        if rounds & 1:
            return False
        rounds >>= 1
    pick: i64 = rounds % len(drains)
    power = drains[pick]
    if power.targets == ALL_ENEMIES:
        victims = exposed_characters(scene)
    else:
        victims = random_characters(policy, MOST_CHOSEN if power.targets == CHOSEN else 1)
    if not victims:
        return False
    casting = Casting(power, who, Usage())
    policy.begin_move("drain", who, victims, casting, pick)
    cast(scene, casting, victims)
    return True

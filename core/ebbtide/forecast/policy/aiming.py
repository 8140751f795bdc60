"""Whom the policy aims a power at, and whether it would change anything."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.condition import ATTACK, SAVE
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.pools import CLASS_RANK
from ebbtide.engine.power import ALL_ENEMIES, CHOSEN, ONE_ENEMY, OTHER, SELF, Power, Step
from ebbtide.engine.rules import CLASS
from ebbtide.engine.scene import Scene
from ebbtide.engine.steps import Damage, Heal, Restore
from ebbtide.engine.targets import given_targets, is_chosen
from ebbtide.forecast.policy.stage import Stage

# What a power is for, which decides when it is chosen.
TO_DAMAGE: Final = 1
TO_HEAL: Final = 2
TO_RESTORE_CLASS: Final = 3
FOR_SOMETHING_ELSE: Final = 4
# An enemy that may choose any number of characters takes so many.
MOST_CHOSEN: Final = 2


def harms(power: Power) -> bool:
    """Say whether it is for the other side."""
    if power.targets == CHOSEN:
        return power.roll in (ATTACK, SAVE) or any([step.is_harmful() for step in power.each])
    return power.targets in (ONE_ENEMY, ALL_ENEMIES, OTHER)


def purpose_of(power: Power) -> i64:
    if not power.purpose:
        power.purpose = _purpose(power)
    return power.purpose


def _purpose(power: Power) -> i64:
    if harms(power):
        return TO_DAMAGE if any([isinstance(step, Damage) for step in power.each]) else FOR_SOMETHING_ELSE
    if any([isinstance(step, Heal) for step in (power.steps if power.targets == SELF else power.each)]):
        return TO_HEAL
    restores = [isinstance(step, Restore) and step.pool == CLASS_RANK for step in power.each]
    return TO_RESTORE_CLASS if restores and all(restores) else FOR_SOMETHING_ELSE


def weakest_enemy(scene: Scene) -> Fighter:
    """Return the standing enemy with the least HP, the oldest among equals, or `nobody`."""
    weakest = scene.nobody
    least: i64 = 1 << 60
    for foe in scene.foes:
        if 0 < foe.hp < least and not foe.is_friendly:
            weakest, least = foe, foe.hp
    return weakest


def random_character(stage: Stage) -> Fighter:
    """Return a standing character. There must be one."""
    return _standing_character(stage.scene, stage.dice.below(stage.scene.characters_standing))


def random_characters(stage: Stage, most: i64) -> list[Fighter]:
    """Return one standing character at random, or two if there are so many and `most` allows."""
    scene = stage.scene
    standing = scene.characters_standing
    if not standing:
        return []
    first = stage.dice.below(standing)
    if most == 1 or standing == 1:
        return _standing_character(scene, first).alone
    second = (first + 1 + stage.dice.below(standing - 1)) % standing
    return [_standing_character(scene, first), _standing_character(scene, second)]


def aim(stage: Stage, casting: Casting, other: Fighter) -> list[Fighter]:
    """Return whom to use a power on. The party's side takes the weakest enemy, and the other a character at random."""
    scene, power, owner = stage.scene, casting.power, casting.owner
    if not is_chosen(casting):
        return given_targets(scene, casting, other)
    is_harm = harms(power)
    if power.targets == CHOSEN and (owner.is_friendly or not is_harm):
        return [one for one in scene.in_order() if one.hp and (one.is_friendly != owner.is_friendly) == is_harm]
    if not is_harm:
        return _most_hurt(stage, casting)
    if owner.is_friendly:
        target = weakest_enemy(scene)
        return [] if target is scene.nobody else target.alone
    if power.targets == CHOSEN or purpose_of(power) == TO_DAMAGE:
        return random_characters(stage, MOST_CHOSEN if power.targets == CHOSEN else 1)
    standing = [one for one in scene.characters if one.hp]
    fresh = [one for one in standing if _would_change(stage, casting, power.each, one)] or standing
    return fresh[stage.dice.below(len(fresh))].alone if fresh else []


def is_worth_it(stage: Stage, casting: Casting, targets: list[Fighter]) -> bool:
    """Say whether using a power on these would change anything."""
    power = casting.power
    purpose = purpose_of(power)
    if not targets or purpose == TO_DAMAGE:
        return len(targets) > 0
    for target in targets:
        if _would_change(stage, casting, power.each, target):
            return True
    if not power.once or (purpose == TO_HEAL and power.each):
        return False
    return _would_change(stage, casting, power.once, casting.owner)


def _standing_character(scene: Scene, nth: i64) -> Fighter:
    if scene.characters_standing == len(scene.characters):
        return scene.characters[nth]
    for who in scene.characters:
        if who.hp:
            if not nth:
                return who
            nth -= 1
    return scene.nobody


def _most_hurt(stage: Stage, casting: Casting) -> list[Fighter]:
    """Return the ally with the least share of their HP, of those whom it would change if it would change any."""
    best, lowest = stage.scene.nobody, 4.0
    heals = purpose_of(casting.power) == TO_HEAL
    for one in stage.scene.everyone:
        # A fallen character can be healed, and nobody else who is down is aimed at.
        if one.in_play and one.is_friendly == casting.owner.is_friendly and (one.hp or (heals and one.is_character)):
            score = float(one.hp) / float(one.max_hp)
            if score < lowest and not _would_change(stage, casting, casting.power.each, one):
                score += 2.0
            if score < lowest:
                best, lowest = one, score
    return [] if best is stage.scene.nobody else best.alone


def _would_change(stage: Stage, casting: Casting, steps: list[Step], who: Fighter) -> bool:
    """Say whether steps would help or harm them. A character heals only the hurt, and restores only spent Class."""
    purpose = purpose_of(casting.power)
    if casting.owner.is_character and purpose == TO_HEAL:
        return who.is_character and stage.players[who.number].is_hurt()
    if casting.owner.is_character and purpose == TO_RESTORE_CLASS:
        return who.is_character and stage.players[who.number].uses_class and not who.ranks[CLASS].now
    for step in steps:
        if step.would_change(stage.scene, who):
            return True
    return False

"""What conditions add that is not known beforehand: their dice, `taken`, and all that has a scope.

Ask these only of a fighter who has the trait `SITUATIONAL`.
"""

from mypy_extensions import i64

from ebbtide.engine.condition import (
    ATTACK,
    CHECK,
    CHECKS_BADLY,
    CHECKS_WELL,
    SAVE,
    SAVES_BADLY,
    SAVES_WELL,
    SITUATIONAL,
    Condition,
)
from ebbtide.engine.dice import Dice
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import Waiting
from ebbtide.engine.scene import Scene
from ebbtide.engine.trial import ADVANTAGE, DISADVANTAGE, Trial


def for_the_roll(kind: i64, accuracy: i64, checks: i64, saves: i64) -> i64:
    """Return what a roll of this kind gets. An attack, a spell or a Forge roll is a check, and a save is not."""
    if kind == SAVE:
        return saves
    return accuracy + checks if kind == ATTACK else checks


def traits_with(who: Fighter, other: i64) -> i64:
    """Return their traits, with the edges that count between them and the fighter with this id."""
    traits = who.traits
    if traits & SITUATIONAL:
        for effect in who.in_force():
            if effect.counts_with(other):
                traits |= effect.condition.edges
    return traits


def evasion_against(who: Fighter, other: Fighter) -> i64:
    evasion = who.evasion()
    for effect in who.in_force():
        if effect.condition.scope and effect.counts_with(other.id):
            evasion += effect.condition.evasion * effect.stacks
    return evasion


def armor_against(who: Fighter, other: Fighter) -> i64:
    armor = who.sheet.armor + who.added_armor
    for effect in who.in_force():
        if effect.condition.scope and effect.counts_with(other.id):
            armor += effect.condition.armor * effect.stacks
    return max(0, armor)


def add_to_trial(who: Fighter) -> None:
    trial = who.trial
    for effect in who.in_force():
        if not effect.traits & SITUATIONAL or not effect.counts_with(trial.other):
            continue
        condition, kind = effect.condition, trial.kind
        if condition.on_tests is not None:
            _add_to_a_test(trial, condition.on_tests, effect.stacks)
        if condition.scope:
            flat = for_the_roll(kind, condition.accuracy, condition.checks, condition.saves)
            trial.add(condition.name, flat * effect.stacks)
        dice = (
            condition.save_dice if kind == SAVE else condition.attack_dice if kind == ATTACK else condition.check_dice
        )
        if dice:
            trial.has_extras = True
            trial.extra_dice.extend(dice * effect.stacks)


def _add_to_a_test(trial: Trial, part: Condition, stacks: i64) -> None:
    """Add the part of a condition that is for checks and saves alone, if it is for this one's stat."""
    is_save = trial.kind == SAVE
    if not (is_save or trial.kind == CHECK) or (part.stat and trial.stat != part.stat):
        return
    trial.add(part.name, (part.saves if is_save else part.checks) * stacks)
    if part.edges & (SAVES_WELL if is_save else CHECKS_WELL):
        trial.edges |= ADVANTAGE
    if part.edges & (SAVES_BADLY if is_save else CHECKS_BADLY):
        trial.edges |= DISADVANTAGE
    dice = part.save_dice if is_save else part.check_dice
    if dice:
        trial.has_extras = True
        trial.extra_dice.extend(dice * stacks)


def damage_between(scene: Scene, by: Fighter, who: Fighter) -> list[tuple[str, str, int]]:
    """Roll what the dealer's conditions add to one hit, and then the target's. The parts have no type of their own."""
    parts: list[tuple[str, str, int]] = []
    dice: list[Dice] = []
    for effect in by.in_force():
        if effect.traits & SITUATIONAL and effect.counts_with(who.id):
            if effect.condition.scope and effect.condition.damage:
                parts.append((effect.condition.name, "", effect.condition.damage * effect.stacks))
            dice.extend(effect.condition.damage_dice * effect.stacks)
    for effect in who.in_force():
        if effect.traits & SITUATIONAL and effect.counts_with(by.id):
            if effect.condition.taken:
                parts.append((effect.condition.name, "", effect.condition.taken * effect.stacks))
            dice.extend(effect.condition.taken_dice * effect.stacks)
    scene.begin_together(len(dice))
    for one in dice:
        try:
            parts.append((one.name, "", scene.roll(by if by.id else who, one)))
        except Waiting:
            scene.host.defer()
    scene.end_together()
    return parts

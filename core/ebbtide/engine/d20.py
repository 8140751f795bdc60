"""The d20 that attacks, checks, spells, saves and the Forge share, with what was readied for it and its reactions."""

from mypy_extensions import i64

from ebbtide.engine.condition import (
    AIMS,
    ATTACK,
    BOOSTS,
    CHECK,
    FORGE,
    HELPS,
    HINDERS,
    PIERCES,
    SAVE,
    SAVES_BADLY,
    SAVES_WELL,
    SITUATIONAL,
    STRENGTH,
    SURE,
    Condition,
)
from ebbtide.engine.effects import take_off
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import Waiting
from ebbtide.engine.pools import buys
from ebbtide.engine.scene import Scene
from ebbtide.engine.situations import add_to_trial, for_the_roll, traits_with
from ebbtide.engine.trial import ADVANTAGE, CRITICAL_HIT, DISADVANTAGE, FAILURE, SUCCESS


def roll_d20(scene: Scene, who: Fighter) -> bool:
    """Roll the trial that they have begun, offering each reaction at its moment. Say whether it succeeds.

    An opposed roll has no number to fail against, so there is no second try, and a 20 is only a 20.
    """
    trial, rules = who.trial, scene.rules
    add_conditions(scene, who)
    if who.traits & trial.kind:
        use_readied(scene, who, trial.kind)
    _attempt(scene, who)
    if trial.outcome == FAILURE and trial.kind == FORGE and buys(scene, who, rules.forge_reroll, 0, True):
        _try_again(scene, who, rules.forge_reroll.name)
    if trial.outcome == FAILURE and buys(scene, who, rules.surge, 0, not who.has_surged):
        who.has_surged = True
        _try_again(scene, who, rules.surge.name)
    return trial.outcome != FAILURE


def roll_stat(scene: Scene, who: Fighter, stat: str, is_strength: bool, equipment: i64) -> bool:
    """Roll the check or the save that they have begun with a stat of theirs. An enemy has no species."""
    trial, sheet = who.trial, who.sheet
    trial.add(stat, sheet.stats.get(stat, 0))
    if trial.kind == CHECK:
        trial.add("species", sheet.species_bonus)
        if is_strength and who.traits & STRENGTH:
            use_readied(scene, who, STRENGTH)
    trial.add("equipment" if who.is_character else "bonus", equipment)
    return roll_d20(scene, who)


def add_conditions(scene: Scene, who: Fighter) -> None:
    """Add what their conditions give, and what the GM gives to a roll of the move itself."""
    trial = who.trial
    if scene.tells and not scene.depth:
        trial.edges |= scene.given_edges
        trial.add("bonus", scene.given_bonus)
    trial.bonus += for_the_roll(trial.kind, who.added_accuracy, who.added_checks, who.added_saves)
    if trial.explains:
        for effect in who.in_force():
            condition = effect.condition
            amount = for_the_roll(trial.kind, condition.accuracy, condition.checks, condition.saves) * effect.stacks
            if amount and not condition.scope:
                trial.terms.append((condition.name, amount))
    if who.traits & SITUATIONAL:
        add_to_trial(who)
    if trial.kind == SAVE:
        traits = traits_with(who, trial.other)
        trial.edges |= (ADVANTAGE if traits & SAVES_WELL else 0) | (DISADVANTAGE if traits & SAVES_BADLY else 0)


def roll_extra_dice(scene: Scene, who: Fighter) -> None:
    """Roll the dice that are added to their trial."""
    trial = who.trial
    scene.begin_together(len(trial.extra_dice))
    for dice in trial.extra_dice:
        try:
            trial.add_rolled(dice.name, scene.roll(who, dice))
        except Waiting:
            scene.host.defer()
    scene.end_together()


def use_readied(scene: Scene, who: Fighter, kinds: i64) -> None:
    """Use up the effects that wait for a roll of these kinds, even if it then fails. Only the largest help applies."""
    trial = who.trial
    help: Condition | None = None
    index: i64 = 0
    while index < len(who.effects):
        effect = who.effects[index]
        traits = effect.traits
        if not traits & kinds or (effect.target and effect.target != trial.other):
            index += 1
            continue
        condition = effect.condition
        take_off(scene, who, index)
        if traits & HELPS:
            if help is None or condition.amount > help.amount:
                help = condition
            continue
        if traits & BOOSTS:
            trial.add(condition.name, condition.amount)
        if traits & AIMS:
            trial.edges |= ADVANTAGE
        if traits & HINDERS:
            trial.edges |= DISADVANTAGE
        trial.pierces = trial.pierces or traits & PIERCES != 0
        trial.is_sure = trial.is_sure or traits & SURE != 0
        if condition.extra_damage is not None:
            trial.add_damage(condition.extra_damage)
        if condition.extra_die is not None:
            trial.has_extras = True
            trial.extra_dice.append(condition.extra_die)
    if help is not None:
        trial.add(help.giver, help.amount)


def _attempt(scene: Scene, who: Fighter) -> None:
    trial = who.trial
    trial.face = scene.host.roll_d20(who)
    if trial.has_extras:
        roll_extra_dice(scene, who)
    trial.outcome = i64(SUCCESS) if trial.is_opposed else trial.read(trial.face)
    is_near = trial.face == 19 and trial.kind == ATTACK and trial.outcome != CRITICAL_HIT
    if is_near and buys(scene, who, scene.rules.critical, 0, True):
        trial.outcome = CRITICAL_HIT
        if scene.tells:
            scene.host.tell(Event("made critical", who, what=scene.rules.critical.name))


def _try_again(scene: Scene, who: Fighter, bought: str) -> None:
    """Roll it all again, the extra dice too. The new roll stands."""
    trial = who.trial
    if scene.tells:
        scene.host.tell(Event("second try", who, what=bought, trial=trial))
    while trial.rolled_extras:
        trial.bonus -= trial.rolled_extras.pop()[1]
    _attempt(scene, who)

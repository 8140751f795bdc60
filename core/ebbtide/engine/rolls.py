"""The three rolls of a fight: an attack, a spell and a save. Which dice they take depends on the games that are on.

Where only characters roll, an enemy's attack hits and its spell works. Where an enemy would save against a character's
power, the character rolls to make it stick.
"""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine.condition import (
    ATTACK,
    ATTACKS_BADLY,
    ATTACKS_WELL,
    EASY_TO_HIT,
    HARD_TO_HIT,
    SAVE,
    SPELL,
    Condition,
    Stat,
)
from ebbtide.engine.d20 import roll_d20
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.power import Power
from ebbtide.engine.scene import Scene
from ebbtide.engine.skills import roll_skill
from ebbtide.engine.trial import (
    ADVANTAGE,
    AGAINST_POWER,
    DISADVANTAGE,
    FAILURE,
    SUCCESS,
    TO_END_CONDITION,
    Trial,
)

# In place of a skill's rank: the host is asked for it.
ASK_SKILL: Final = -1


def begin_attack(scene: Scene, who: Fighter, target: Fighter, name: str) -> Trial:
    """Begin an attack roll, which the caller may add to."""
    trial, rules = who.trial, scene.rules
    if rules.all_roll:
        trial.begin(ATTACK, name, target.evasion(), target)
        trial.must_exceed_by = rules.must_exceed_by
        trial.add("Accuracy", who.accuracy)
        trial.add("species", who.sheet.species_accuracy)
    else:
        trial.begin(ATTACK, name, rules.skill_target, target)
    if who.traits & ATTACKS_WELL or target.traits & EASY_TO_HIT:
        trial.edges |= ADVANTAGE
    if who.traits & ATTACKS_BADLY or target.traits & HARD_TO_HIT:
        trial.edges |= DISADVANTAGE
    return trial


def roll_to_act(scene: Scene, who: Fighter, skill: i64) -> bool:
    """Roll the attack or spell that they have begun, and say whether it works. `skill` counts only in a skill check."""
    if scene.rules.all_roll:
        return roll_d20(scene, who)
    if who.is_character:
        return roll_skill(scene, who, scene.host.choose_skill(who) if skill == ASK_SKILL else skill)
    who.trial.outcome = SUCCESS
    return True


def roll_spell(scene: Scene, who: Fighter, power: Power) -> bool:
    who.trial.begin(SPELL, power.name, power.against, scene.nobody)
    if scene.rules.all_roll:
        who.trial.add("Spirit", who.sheet.spirit)
    return roll_to_act(scene, who, ASK_SKILL)


def save_against(scene: Scene, who: Fighter, owner: Fighter, power: Power) -> Trial:
    """Roll their save against a power, and set whether they `has_saved`. Return the roll that decided it."""
    if owner.is_character and not (scene.rules.all_roll or who.is_character):
        owner.trial.begin(SPELL, power.name, power.against, owner)
        owner.trial.occasion = AGAINST_POWER
        who.has_saved = not roll_to_act(scene, owner, ASK_SKILL)
        return owner.trial
    who.trial.begin(SAVE, power.name, power.against, owner)
    who.trial.occasion = AGAINST_POWER
    who.has_saved = _roll_save(scene, who, power.stat)
    return who.trial


def save_to_end(scene: Scene, who: Fighter, condition: Condition) -> bool:
    """Say whether they shake a condition off. Where they do not roll, the GM says."""
    who.trial.begin(SAVE, condition.name, condition.save_against, scene.nobody)
    who.trial.occasion = TO_END_CONDITION
    if scene.rules.all_roll or who.is_character:
        return _roll_save(scene, who, condition.save_with)
    return scene.host.decide(who, scene.rules.shake_off, 0) > 0


def _roll_save(scene: Scene, who: Fighter, stat: Stat) -> bool:
    if scene.rules.all_roll:
        who.trial.add(stat.name, who.sheet.stat(stat))
        return roll_d20(scene, who)
    if who.is_character:
        return roll_skill(scene, who, who.sheet.skill(stat))
    who.trial.outcome = FAILURE
    return False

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
    SITUATIONAL,
    SPELL,
    Condition,
    Stat,
)
from ebbtide.engine.d20 import roll_d20
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.power import ON_CRITICAL, ON_FAILURE, ON_SUCCESS, Power, Verdict
from ebbtide.engine.scene import Scene
from ebbtide.engine.situations import evasion_against, traits_with
from ebbtide.engine.skills import roll_skill
from ebbtide.engine.trial import (
    ADVANTAGE,
    AGAINST_POWER,
    CRITICAL_HIT,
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
        evasion = evasion_against(target, who) if target.traits & SITUATIONAL else target.evasion()
        trial.begin(ATTACK, name, evasion, target)
        trial.must_exceed_by = rules.must_exceed_by
        trial.add("Accuracy", who.accuracy)
        trial.add("species", who.sheet.species_accuracy)
    else:
        trial.begin(ATTACK, name, rules.skill_target, target)
    own, theirs = who.traits, target.traits
    if (own | theirs) & SITUATIONAL:
        own, theirs = traits_with(who, target.id), traits_with(target, who.id)
    if own & ATTACKS_WELL or theirs & EASY_TO_HIT:
        trial.edges |= ADVANTAGE
    if own & ATTACKS_BADLY or theirs & HARD_TO_HIT:
        trial.edges |= DISADVANTAGE
    return trial


def needs_face(scene: Scene, power: Power) -> bool:
    """Say whether a power must know what its d20 shows. A skill check has no critical of its own to tell it."""
    return power.reads_the_roll or (power.has_a_critical and not scene.rules.all_roll)


def roll_to_act(scene: Scene, who: Fighter, skill: i64) -> bool:
    """Roll the attack or spell that they have begun, and say whether it works. `skill` counts only in a skill check."""
    if scene.rules.all_roll:
        return roll_d20(scene, who)
    if who.is_character:
        return roll_skill(scene, who, scene.host.choose_skill(who) if skill == ASK_SKILL else skill)
    who.trial.outcome = SUCCESS
    return True


def roll_spell(scene: Scene, who: Fighter, power: Power, target: Fighter) -> bool:
    who.trial.begin(SPELL, power.name, power.against, target)
    who.trial.needs_face = needs_face(scene, power)
    if scene.rules.all_roll:
        who.trial.add("Spirit", who.sheet.spirit)
    return roll_to_act(scene, who, ASK_SKILL)


def save_against(scene: Scene, who: Fighter, owner: Fighter, power: Power) -> Trial:
    """Roll their save against a power, and return the roll that decided it, which may be the owner's."""
    if owner.is_character and not (scene.rules.all_roll or who.is_character):
        owner.trial.begin(SPELL, power.name, power.against, who)
        owner.trial.occasion = AGAINST_POWER
        owner.trial.needs_face = needs_face(scene, power)
        roll_to_act(scene, owner, ASK_SKILL)
        return owner.trial
    who.trial.begin(SAVE, power.name, power.against, owner)
    who.trial.occasion = AGAINST_POWER
    who.trial.needs_face = needs_face(scene, power)
    _roll_save(scene, who, power.stat)
    return who.trial


def judge(verdict: Verdict, trial: Trial) -> bool:
    """Write down how a roll went for the power that it was made for or against, and say whether the power works."""
    is_save = trial.kind == SAVE
    works = (trial.outcome == FAILURE) == is_save
    is_critical = trial.face == 1 if is_save else trial.outcome == CRITICAL_HIT
    verdict.face = verdict.margin = 0
    if trial.needs_face and trial.was_rolled():
        total = trial.total if trial.is_skill else trial.face + trial.bonus
        verdict.face = trial.face if not trial.is_skill else trial.faces[0] if trial.faces else 0
        verdict.margin = trial.against - total if is_save else total - trial.against
        if trial.is_skill:
            is_critical = verdict.face == (1 if is_save else 20)
    verdict.outcome = ON_FAILURE if not works else ON_SUCCESS | ON_CRITICAL if is_critical else ON_SUCCESS
    return works


def save_to_end(scene: Scene, who: Fighter, condition: Condition) -> bool:
    """Say whether they shake a condition off. Where they do not roll, the GM says."""
    who.trial.begin(SAVE, condition.name, condition.save_against, scene.nobody)
    who.trial.occasion = TO_END_CONDITION
    if scene.rules.all_roll or who.is_character:
        return _roll_save(scene, who, condition.save_with)
    return scene.host.decide(who, scene.rules.shake_off, 0) > 0


def _roll_save(scene: Scene, who: Fighter, stat: Stat) -> bool:
    who.trial.stat = stat.folded
    if scene.rules.all_roll:
        who.trial.add(stat.name, who.sheet.stat(stat))
        return roll_d20(scene, who)
    if who.is_character:
        return roll_skill(scene, who, who.sheet.skill(stat))
    who.trial.outcome = FAILURE
    return False

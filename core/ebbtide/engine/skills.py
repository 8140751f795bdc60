"""Dwindle's skill check: a d20, the skill's die and a die for Backgrounds, against a target that Trauma raises."""

from mypy_extensions import i64

from ebbtide.engine.condition import SKILL
from ebbtide.engine.d20 import add_conditions, roll_extra_dice, use_readied
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.rules import Rules
from ebbtide.engine.scene import Scene
from ebbtide.engine.trial import FAILURE, SUCCESS, Trial


def roll_skill(scene: Scene, who: Fighter, rank: i64) -> bool:
    """Roll the trial that they have begun as a skill check of this rank. Say whether it succeeds."""
    trial = who.trial
    trial.is_skill = True
    trial.skill = rank
    trial.against = target_for(who, trial.against)
    add_conditions(scene, who)
    if who.traits & SKILL:
        use_readied(scene, who, SKILL)
    trial.total = scene.host.roll_skill(who)
    if trial.extra_dice:
        before = trial.bonus
        roll_extra_dice(scene, who)
        trial.total += trial.bonus - before
    trial.outcome = SUCCESS if trial.is_opposed or trial.total >= trial.against else FAILURE
    if not trial.is_opposed:
        scene.host.after_skill_check(who)
    return trial.outcome != FAILURE


def target_for(who: Fighter, against: i64) -> i64:
    """Return the number that they must reach, with their Trauma."""
    return against + who.sheet.trauma_penalty


def with_item(rules: Rules, rank: i64) -> i64:
    """Return the rank of a skill's die when an item raises it one size."""
    return min(len(rules.rank_dice), rank + 1)


def sides_of(rules: Rules, trial: Trial) -> list[int]:
    """Return the size of each die that counts: the d20 that is kept, the skill's, and that of the Backgrounds."""
    return [20] + [rules.rank_dice[rank - 1] for rank in (trial.skill, trial.backgrounds) if rank]


def bonuses_of(rules: Rules, trial: Trial) -> i64:
    """Count the dice at their maximum."""
    return len([face for face, sides in zip(trial.faces, sides_of(rules, trial), strict=False) if face == sides])


def setbacks_of(trial: Trial) -> i64:
    """Count the dice that show 1."""
    return trial.faces.count(1)

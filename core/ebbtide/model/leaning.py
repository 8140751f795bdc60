"""Whether a condition is good or bad for its bearer."""

from ebbtide.dice.notation import parse_dice
from ebbtide.model.library import library_of
from ebbtide.model.power import Condition, Step
from ebbtide.model.state import State
from ebbtide.model.vocabulary import MODIFIERS, STEPS

_TAGS = {"helpful": 1, "harmful": -1}
_EDGES = {"advantage": 1, "disadvantage": -1, "": 0}


def leaning_of(state: State, condition: Condition, look_ahead: bool = True) -> int:
    """Return 1 if it helps, -1 if it harms, and 0 if nothing tells.

    A tag of `helpful` or `harmful` decides. Otherwise its good parts are counted against its bad ones, and a draw
    harms. With `look_ahead`, a condition that it leads to is one of those parts.
    """
    if tagged := next((_TAGS[tag.lower()] for tag in condition.tags if tag.lower() in _TAGS), 0):
        return tagged
    if condition.skips_turn or condition.preventable:
        return -1
    parts = [
        *(_worth(condition, number) for number in MODIFIERS),
        _EDGES[condition.attacks],
        _EDGES[condition.saving],
        _EDGES[condition.checking],
        -_EDGES[condition.attacked],
        *(1 if stopped == "targeting" else -1 for stopped in condition.stops),
        *(_step(state, step, look_ahead) for step in (*condition.steps, *condition.expiry)),
        bool(condition.resist or condition.immune),
        bool(condition.powers),
        -bool(condition.vulnerable),
        -bool(condition.save),
    ]
    if not any(parts):
        return 0
    return 1 if sum(parts) > 0 else -1


def _worth(condition: Condition, number: str) -> int:
    dice = parse_dice(str(getattr(condition.modifies, number)))
    worth = (dice.least + dice.most) * (-1 if number == "taken" else 1)
    return (worth > 0) - (worth < 0)


def _step(state: State, step: Step, look_ahead: bool) -> int:
    if step.do in ("apply", "stack") and look_ahead and (applied := library_of(state).condition(step.condition)):
        return leaning_of(state, applied, look_ahead=False)
    return STEPS[step.do].helps - STEPS[step.do].harms

"""The odds that the prompt shows beside a question. All come from running the move over its outcomes."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ebbtide import Refusal
from ebbtide.model.state import State
from ebbtide.moves.ask import Answers
from ebbtide.moves.odds import percent
from ebbtide.moves.questions import Choice, Offer, Roll
from ebbtide.rules.registry import attempt, chance_of_success, registry_of
from ebbtide_gui.panels.prompt.chances import chance_to_hit, change_in_chance
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.pending import Pending


def stakes(state: State, pending: Pending) -> str:
    """What an offer would buy, or the chance of the whole move where one roll is only a part of it."""
    questions = pending.attempt.questions
    if len(questions) != 1 or not registry_of(state)[pending.call.move].tested:
        return ""
    question = questions[0]
    if isinstance(question, Offer):
        without, taken = (_chance(state, pending, {question.key: answer}) for answer in (False, True))
        return f"{change} for {question.cost}" if (change := change_in_chance(without, taken)) else ""
    if isinstance(question, Roll) and (chance := _chance(state, pending, {})) is not None:
        concluded = chance in (0, 1) and bool(pending.attempt.table.lines)
        if not concluded and not (question.good and question.chance() == chance):
            return f"{percent(chance)} to {'meet the price' if pending.call.move == 'buy' else 'succeed'}"
    return ""


def option_hint(controller: Controller, pending: Pending, choice: Choice) -> Callable[[Any], str] | None:
    """For a target, the chance of hitting it. For an ally, what the help would do for their attack."""
    state, move = controller.state, registry_of(controller.state)[pending.call.move]
    if move.tested and not pending.attempt.table.ask.throws:
        return lambda value: "" if (chance := _chance(state, pending, {choice.key: value})) is None else percent(chance)

    def helped(ally: Any) -> str:
        try:
            after = attempt(state, pending.call, {**pending.answers, choice.key: (ally,) if choice.many else ally})
        except Refusal:
            return ""
        target = controller.likely_target(ally)
        return change_in_chance(chance_to_hit(state, ally, target), chance_to_hit(after.table.state, ally, target))

    return helped if move.cost and choice.label == "Which ally?" else None


def _chance(state: State, pending: Pending, more: Answers) -> Fraction | None:
    try:
        return chance_of_success(state, pending.call, {**pending.settled, **pending.answers, **more})
    except Refusal:
        return None

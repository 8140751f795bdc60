"""Putting a hazard's questions on one card, along with those that lead up to it."""

import re
from typing import Any

from msgspec.structs import replace

from ebbtide.model.state import State
from ebbtide.moves.ask import Answers
from ebbtide.moves.move import Call
from ebbtide.moves.questions import Choice, Question, Roll
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_dice import VICTIM
from ebbtide.rules.registry import Attempt, attempt

# The GM's choices at the top of a round, whose default is nearly always taken.
_ROUTINE = ("level", "reinforcements", "hazard")


def gathered_attempt(state: State, call: Call, answers: Answers) -> Attempt:
    """Run a move as far as its answers go. If routine questions lead on to a hazard, its own are open too.

    They are found by supposing answers. What the real answers make needless is never read, or is asked again.
    """
    tried = attempt(state, call, answers)
    questions, latest, supposed = list(tried.questions), tried.questions, dict(answers)
    while latest and not tried.faces_left and all(_supposed(one) is not None for one in latest):
        supposed |= {one.key: _supposed(one) for one in latest}
        try:
            further = attempt(state, call, supposed)
        except Refusal:
            break
        latest = [_named(one, tried.table.state, further.table.state) for one in further.questions]
        # A save or a reaction depends on who is struck, and how hard.
        if not all(_supposed(one) is not None or (isinstance(one, Roll) and not one.who) for one in latest):
            break
        questions += latest
    if not any(one.word == "hazard" or one.topic.startswith(VICTIM) for one in questions):
        return tried
    return replace(tried, questions=sorted(questions, key=lambda one: isinstance(one, Roll)))


def _named(question: Question, now: State, later: State) -> Question:
    """Begin its label with the name of someone who has yet to arrive, or with that of their group."""
    newcomer = None if now.find(question.who) else later.find(question.who)
    if newcomer is None:
        return question
    group = re.fullmatch(r"(.+?) \((.+)\)(.*)", question.label)
    label = f"{group[2]} · {group[1]}{group[3]}" if group else f"{newcomer.name} · {question.label}"
    return replace(question, label=label)


def _supposed(question: Question) -> Any:
    """Return an answer to a question that does not decide what is asked next, or None for any other."""
    if isinstance(question, Roll):
        return question.dice.least if question.called_as_total or question.topic.startswith(VICTIM) else None
    return question.default if isinstance(question, Choice) and question.word in _ROUTINE else None

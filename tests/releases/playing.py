"""Playing one move and recording what happened. Release 1.1 and this checkout both import this file."""

from typing import Any, NamedTuple
from unittest.mock import patch

import msgspec

from ebbtide import Refusal
from ebbtide.model.changes import changes_between
from ebbtide.moves.answerers import Faces
from ebbtide.rules import registry


class Asked(NamedTuple):
    """A question, without its wording."""

    who: int
    kind: str
    word: str
    dice: str


class Outcome(NamedTuple):
    """What a move did. `changes` is JSON, and `log` is only for the reader."""

    refusal: str
    questions: list[Asked]
    answers: list[Any]
    changes: bytes
    log: list[str]


class Record(NamedTuple):
    """One move as release 1.1 played it. The states are JSON, and `call` is pickled apart, in `packing.py`'s way.

    `replaced` has (who, old effect, new effect) for each condition that was applied again.
    """

    seed: int
    number: int
    move: str
    line: str
    call: bytes
    before: bytes
    after: bytes
    outcome: Outcome
    replaced: list[tuple[int, dict, dict]]


def asked(question):
    return Asked(question.who, type(question).__name__, question.word, str(getattr(question, "dice", "")))


def play(state, call, answer):
    """Return the state that the move leaves, and its outcome. It runs once, with `answer` for every question."""
    questions, answers = [], []

    class Answerer(Faces):
        def __call__(self, question):
            # 1.1 never offered this. Declined, it must change nothing.
            if question.topic == "save for later":
                return False
            questions.append(asked(question))
            answers.append(answer(question))
            return answers[-1]

    try:
        with patch.object(registry, "Faces", Answerer):
            tried = registry.attempt(state, call)
        if tried.questions:
            raise Refusal(f"Left open: {tried.questions[0].label}")
    except Refusal as refusal:
        return state, Outcome(str(refusal), questions, answers, b"", [])
    after = tried.table.state
    changes = msgspec.json.encode([changes_between(state, after), after.last_id])
    return after, Outcome("", questions, answers, changes, [f"{one.who} {one.text}" for one in tried.table.lines])

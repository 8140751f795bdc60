"""A run of resource checks, such as three points blocked, which a phone shows together and answers at once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from msgspec import Struct

from ebbtide import limits
from ebbtide.moves.ask import Ask, Unanswered
from ebbtide.moves.questions import Question, Roll
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.session.waiting import Waiting

Faces = tuple[int, ...]


class Run(Struct, frozen=True):
    """It has `most` dice, or with 0 goes on until the die has shrunk away.

    The first is the first of the `sizes`. After a face in `shrinks_on` it is the next, and past the last the run ends.
    """

    most: int
    sizes: tuple[int, ...]
    shrinks_on: Faces


def is_resource_check(question: Question) -> bool:
    return isinstance(question, Roll) and question.aim == "to hold"


def run_from(waiting: Waiting, first: Question) -> Run | None:
    """Nothing, unless this question is the first of several checks."""
    if not (isinstance(first, Roll) and is_resource_check(first)):
        return None
    most = len(_walk(waiting, first, lambda roll: roll.dice.sides))
    if most < 2:
        return None
    sizes = tuple(roll.dice.sides[0] for roll, _ in _walk(waiting, first, lambda roll: (1,)))
    shrinks_on = tuple(face for face in range(1, sizes[0] + 1) if first.accept((face,)).outcome not in first.good)
    return Run(0 if most == limits.WEALTH_CHECKS else most, sizes, shrinks_on)


def run_answers(waiting: Waiting, first: Question, faces: Sequence[int], dice: Random | None) -> dict[str, Faces]:
    """Return the faces by their questions' keys, or refuse them all. With `dice`, the rest of the run is rolled."""
    left = list(faces)

    def next_face(roll: Roll) -> Faces | None:
        return (left.pop(0),) if left else tuple(roll.dice.roll(dice)) if dice else None

    rolls = _walk(waiting, first, next_face)
    for roll, face in rolls:
        roll.accept(face)
    if left:
        raise Refusal(f"The run ends after {len(rolls)} of those {len(faces)} dice.")
    return {roll.key: face for roll, face in rolls}


def _walk(waiting: Waiting, first: Question, face_for: Callable[[Roll], Faces | None]) -> list[tuple[Roll, Faces]]:
    """Play the move on through the run, storing nothing."""
    rolls: list[tuple[Roll, Faces]] = []

    def answer(question: Question) -> Faces | None:
        is_next = (question.who, question.label) == (first.who, first.label)
        if is_next and isinstance(question, Roll) and (face := face_for(question)):
            rolls.append((question, face))
            return face
        return None

    with suppress(Unanswered, Refusal):
        registry.play(waiting.state, waiting.call, Ask(waiting.answers, answer))
    return rolls

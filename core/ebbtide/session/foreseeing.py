"""The rolls that would follow the one that is asked for, so that a handful of dice can be typed on one card."""

from collections.abc import Iterator

from ebbtide.moves.questions import Roll
from ebbtide.refusal import Refusal
from ebbtide.session.waiting import Waiting

_MOST_ROLLS = 6


def rolls_to_come(waiting: Waiting) -> Iterator[tuple[Waiting, Roll]]:
    """Yield each roll that a fight's move asks next while all goes well, with the move as it would then stand.

    A d20 leads to its roller's amounts, and a check that holds to any roll. It ends at an amount or a decision.
    """
    for _ in range(_MOST_ROLLS if waiting.state.fight else 0):
        questions = waiting.attempt.questions
        if len(questions) != 1 or not isinstance(roll := questions[0], Roll):
            return
        good = next((outcome for outcome in roll.good if outcome in roll.chances()), None)
        if good is None:
            return
        try:
            waiting = waiting.answered({roll.key: good})
        except Refusal:
            return
        rolls = [one for one in waiting.attempt.questions if isinstance(one, Roll)]
        if len(rolls) != len(waiting.attempt.questions) or len(rolls) > _MOST_ROLLS:
            return
        if roll.aim != "to hold" and any(one.who != roll.who or one.read or one.favour for one in rolls):
            return
        yield from ((waiting, one) for one in rolls)

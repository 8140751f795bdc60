"""Answering in the GM's place as `ebbtide do` does: dice are rolled, offers declined and defaults taken."""

from collections.abc import Collection

from ebbtide.moves.questions import Roll
from ebbtide.seats.prompts import questions_for
from ebbtide.session.prompts import Reply
from ebbtide.session.session import Session


def stand_in(session: Session, owner: int, seats: Collection[int] = ()) -> None:
    """Take the owner's move on until it is made, or only questions for these seats are left. May refuse."""
    while prompt := session.prompt(owner):
        waiting = session.waiting(owner)[-1]
        theirs = {question.key for who in seats for question in questions_for(waiting, who)}
        answers = {
            one.key: one.dice.roll(session.dice) if isinstance(one, Roll) else one.unasked()
            for one in waiting.attempt.questions
            if one.key not in theirs
        }
        if theirs and not answers:
            return
        session.reply(Reply(prompt.move, prompt.revision, answers))

"""A move that is waiting for the GM's answers."""

from typing import Any

from ebbtide.model.state import State
from ebbtide.moves.ask import Answers
from ebbtide.moves.move import Call
from ebbtide.moves.questions import Offer, Roll
from ebbtide.rules.registry import Attempt, attempt


class Pending:
    """Nothing of it is stored yet. Back drops the last of its `steps`, and Cancel drops it all."""

    def __init__(self, state: State, call: Call, answers: Answers | None = None) -> None:
        self.call = call
        self.given = dict(answers or {})
        self.steps: list[Answers] = []
        # What is typed and not yet entered, by its question's key, so that another move in between loses none of it.
        self.drafts: dict[str, Any] = {}
        self.attempt: Attempt = attempt(state, call, self.given)

    @property
    def answers(self) -> dict[str, Any]:
        return self.given | {key: answer for step in self.steps for key, answer in step.items()}

    @property
    def settled(self) -> dict[str, Any]:
        """The rolls and offers so far as answers, whether they were typed with the line or asked."""
        return {
            question.key: (meaning.faces or meaning.outcome or meaning.total) if isinstance(question, Roll) else meaning
            for question, meaning in self.attempt.table.ask.asked
            if isinstance(question, Roll | Offer)
        }

    @property
    def is_under_way(self) -> bool:
        """Until it has an answer or has reached its dice, starting another move simply replaces it."""
        return bool(self.steps) or any(isinstance(question, Roll | Offer) for question in self.attempt.questions)

    def run(self, state: State) -> None:
        self.attempt = attempt(state, self.call, self.answers)

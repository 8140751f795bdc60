"""Answering from the faces typed in a line, and from a random generator."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ebbtide.model.names import counted
from ebbtide.moves.questions import Question, Roll
from ebbtide.refusal import Refusal


class Faces:
    """Hands out typed faces in the order that the move asks, for one run of it.

    With a generator it answers everything: missing dice are rolled and offers are declined. Without one, the rest is
    left open for the GM.
    """

    def __init__(self, faces: Sequence[int] = (), generator: Random | None = None) -> None:
        self.left = list(faces)
        self.generator = generator

    def __call__(self, question: Question) -> Any:
        if not isinstance(question, Roll):
            return question.unasked() if self.generator else None
        return question.dice.take(self.left, self.generator) or None

    def check_all_used(self) -> None:
        if self.left:
            surplus = " ".join(map(str, self.left[:10]))
            raise Refusal(f"That is {counted(len(self.left), 'face')} too many: the move has no die for {surplus}.")

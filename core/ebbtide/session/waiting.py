"""A move that is waiting for answers, while other moves may be made."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.state import State
from ebbtide.moves.ask import Answers
from ebbtide.moves.move import Call
from ebbtide.moves.params import Pick
from ebbtide.moves.questions import Offer, Option, Roll, found, held
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import Attempt, registry_of
from ebbtide.session.gathering import gathered_attempt


class Step(Struct, frozen=True):
    """What one reply added. `faces` are those typed with the line that were still unused before it."""

    answers: Answers
    faces: tuple[int, ...]


class Waiting(Struct, frozen=True):
    """Nothing of it is stored yet. Each method returns a new one or refuses, so a refusal loses nothing.

    `call` and `attempt` hold for `state` alone. What outlasts it is kept by name and never by position: the arguments
    in `held_args`, and each face typed with the line under its question's key, as soon as it has been used.
    """

    id: int
    owner: int
    state: State
    call: Call
    held_args: dict[str, Any]
    given: Answers
    steps: tuple[Step, ...]
    attempt: Attempt

    @classmethod
    def begun(cls, key: int, owner: int, state: State, call: Call, answers: Answers) -> "Waiting":
        tried = gathered_attempt(state, call, answers)
        args = _picks(state, call, held) if tried.questions else call.args
        return cls(key, owner, state, call, args, {**answers, **_typed_faces(tried, answers)}, (), tried)

    @property
    def answers(self) -> dict[str, Any]:
        return {**self.given, **{key: answer for step in self.steps for key, answer in step.answers.items()}}

    @property
    def args(self) -> dict[str, Any]:
        """The arguments so far, whether they came with the call or were asked."""
        asked = self.attempt.table.ask.asked
        return {question.argument: value for question, value in asked if question.argument} | self.call.args

    @property
    def call_from_here(self) -> Call:
        """The call, less the faces that `answers` has taken over."""
        return replace(self.call, faces=self.attempt.faces_left)

    @property
    def settled(self) -> dict[str, Any]:
        """The rolls and offers so far, as answers."""
        return {
            question.key: (meaning.faces or meaning.outcome or meaning.total) if isinstance(question, Roll) else meaning
            for question, meaning in self.attempt.table.ask.asked
            if isinstance(question, Roll | Offer)
        }

    @property
    def is_under_way(self) -> bool:
        """Until it has an answer or a face, or is past its arguments, starting another move simply replaces it."""
        return bool(self.steps or self.call.faces) or any(not one.argument for one in self.attempt.questions)

    @property
    def has_rolled(self) -> bool:
        return bool(self.attempt.table.ask.throws)

    def answered(self, answers: Answers) -> "Waiting":
        call, everything = self.call_from_here, {**self.answers, **answers}
        tried = gathered_attempt(self.state, call, everything)
        step = Step({**answers, **_typed_faces(tried, everything)}, call.faces)
        return replace(self, steps=(*self.steps, step), attempt=tried)

    def with_args(self, args: dict[str, Any]) -> "Waiting":
        """The same move with other arguments, keeping its answers."""
        call = replace(self.call_from_here, args=args)
        call = replace(call, args=_picks(self.state, call, found))
        again = Waiting.begun(self.id, self.owner, self.state, call, self.answers)
        given = {**self.given, **_typed_faces(again.attempt, self.answers)}
        return replace(again, held_args=_picks(self.state, call, held), given=given, steps=self.steps)

    def back(self) -> "Waiting":
        return replace(self, steps=self.steps[:-1])._read(self.state, self.steps[-1].faces)

    def without(self, keys: Collection[str], who: int) -> "Waiting":
        """The move less these answers, and all that `who` answered after them. It must then be read again."""
        asked = [question for question, _ in self.attempt.table.ask.asked]
        first = next((at for at, question in enumerate(asked) if question.key in keys), None)
        if first is None:
            raise Refusal("That roll has been taken back already.")
        dropped = {question.key for question in asked[first:] if question.who == who}
        kept = ({key: one for key, one in step.answers.items() if key not in dropped} for step in self.steps)
        steps = (Step(answers, step.faces) for answers, step in zip(kept, self.steps, strict=True) if answers)
        return replace(self, steps=tuple(steps))

    def read_again(self, state: State) -> "Waiting":
        """The move as it would go now. If an argument must be chosen again, what was answered after it is dropped."""
        again = self._read(state, self.attempt.faces_left)
        reopened = {question.key for question in again.attempt.questions if question.argument}
        kept = next((at for at, step in enumerate(self.steps) if reopened & step.answers.keys()), None)
        return again if kept is None else replace(again, steps=self.steps[:kept])

    def _read(self, state: State, faces: tuple[int, ...]) -> "Waiting":
        call = replace(self.call, args=_picks(state, replace(self.call, args=self.held_args), found))
        tried = gathered_attempt(state, replace(call, faces=()), self.answers)
        # Unused faces were waiting behind a decision. A die that has come before it since is not the one they were for.
        is_decision = tried.questions and not any(isinstance(question, Roll) for question in tried.questions)
        return replace(self, state=state, call=call, attempt=replace(tried, faces_left=faces if is_decision else ()))


def _picks(state: State, call: Call, convert: Callable[[Any, Sequence[Option]], Any]) -> dict[str, Any]:
    """The call's arguments, with those picked from a list `held` or `found`."""
    args = dict(call.args)
    for param in registry_of(state)[call.move].params:
        if isinstance(param, Pick) and param.name in args:
            args[param.name] = convert(args[param.name], param.options(state, args))
    return args


def _typed_faces(tried: Attempt, answers: Answers) -> dict[str, tuple[int, ...]]:
    return {
        question.key: rolled.faces
        for question, rolled in tried.table.ask.asked
        if isinstance(question, Roll) and question.key not in answers
    }

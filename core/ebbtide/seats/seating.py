"""The seats at one session: what each is asked, and the moves and answers that each sends. It opens no socket."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.moves.questions import Choice, Offer, Option, Question, Roll
from ebbtide.refusal import Refusal
from ebbtide.rules.common.distances import has_zones
from ebbtide.rules.registry import attempt
from ebbtide.seats.allowed import NotYours
from ebbtide.seats.costs import tried
from ebbtide.seats.keys import Keys
from ebbtide.seats.lines import Withheld, read_seat_line, refusal_on
from ebbtide.seats.prompts import Put, SeatPrompt, call_in_words, put_to, questions_for
from ebbtide.seats.runs import run_answers
from ebbtide.seats.walking import check_way
from ebbtide.session.prompts import GM, Reply
from ebbtide.session.revisions import Outdated
from ebbtide.session.session import Session
from ebbtide.views.player_state import known_state


class Answer(Struct, frozen=True, forbid_unknown_fields=True):
    """To the `prompt` with this id: `answers` by position, `roll` for the dice left open, `settings`, or `cancel`.

    `run` has the faces of the run that the first question begins, and `roll` then rolls the rest of it.
    """

    prompt: str
    id: str | None = None
    answers: dict[int, Any] = {}
    roll: bool = False
    settings: dict[str, Any] = {}
    cancel: bool = False
    run: tuple[int, ...] | None = None


class TakeBack(Struct, frozen=True):
    """Asks the GM to take back the faces that the seat last gave."""

    id: str


class Entered(Struct, frozen=True):
    """The faces that a seat last gave: the waiting move's id, their questions' keys, and `14 for Attack`."""

    move: int
    keys: tuple[str, ...]
    words: str


class Request(Struct, frozen=True):
    """What a seat asks of the GM: a `line`, if it must ask first, or to take back a `slip`."""

    id: str
    title: str
    line: str = ""
    slip: Entered | None = None


class Seating:
    """It belongs to the session's thread. Whatever `move` and `answer` refuse with is safe for that seat to read."""

    def __init__(self, session: Session, keys: Keys, changed: Callable[[], None] = lambda: None) -> None:
        self.session, self.keys, self._changed = session, keys, changed
        self.requests: dict[int, Request] = {}
        # The last thing that each seat was told, with an id so that the same words can be said twice.
        self.notices: dict[int, tuple[str, str]] = {}
        self.entered: dict[int, Entered] = {}
        self._put: dict[int, Put] = {}

    def prompt(self, who: int) -> SeatPrompt | None:
        if put := self._put_to(who):
            return put.shown
        request = self.requests.get(who)
        return SeatPrompt(request.id, request.title, (), can_cancel=True) if request else None

    def needs_the_gm(self, owner: int) -> bool:
        """Whether their waiting move asks something that no seat is asked."""
        waiting = self.session.waiting(owner)[-1]
        theirs = {one.key for who in self.answering() for one in questions_for(waiting, who)}
        return any(one.key not in theirs for one in waiting.attempt.questions)

    def answering(self) -> list[int]:
        """Those who are present, and whose seats may answer."""
        keys = self.keys
        return [one.id for one in self.session.state.present if keys[one.id].token and keys[one.id].mode != "watch"]

    def move(self, who: int, line: str) -> None:
        self._check_acts(who)
        if self.keys[who].mode == "act":
            self._play(who, line)
            return
        call, _ = read_seat_line(self.session.state, who, line)
        self.requests[who] = Request(token_hex(8), call_in_words(self.session.state, call), line)
        self._changed()

    def ask_to_take_back(self, who: int) -> None:
        self._check_acts(who)
        slip = self.entered.pop(who, None)
        if slip is None:
            raise Refusal("There is no face of yours to take back.")
        self.requests[who] = Request(token_hex(8), f"Take back {slip.words}", slip=slip)
        self.tell(who, f"The GM is asked to take back {slip.words}.")

    def answer(self, who: int, answer: Answer) -> None:
        self._check_acts(who)
        shown, put = self.prompt(who), self._put_to(who)
        if shown is None or shown.id != answer.prompt:
            raise Outdated
        if answer.cancel:
            if not shown.can_cancel:
                raise Refusal("Only the GM can cancel that.")
            self.withdraw(who)
            return
        if put is None or not put.questions:
            raise Refusal("That is for someone else to answer.")
        if answer.settings.keys() - {setting.name for setting in shown.settings}:
            raise NotYours("That option is for the GM to change.")
        if answer.answers.keys() - set(range(len(put.questions))):
            raise Refusal("There is no such question.")
        if answer.run is not None:
            self._answer_run(who, put, answer.run, answer.roll)
            return
        given = {
            put.questions[at].key: _real(put.questions[at], put.options[at], one) for at, one in answer.answers.items()
        }
        typed = {one.key: given[one.key] for one in put.questions if isinstance(one, Roll) and one.key in given}
        if answer.roll:
            rolls = (one for one in put.questions if isinstance(one, Roll) and one.key not in given)
            given |= {roll.key: roll.dice.roll(self.session.dice) for roll in rolls}
        if not given and not answer.settings:
            raise Refusal("Nothing is answered.")
        self._reply(who, put, given, answer.settings)
        if answer.roll or typed:
            self._note_faces(who, put, typed)

    def allow(self, who: int) -> None:
        """Make the move that they asked for, if it can still be made. Both they and the GM hear if it cannot."""
        request = self.requests.pop(who, None)
        try:
            if request and request.slip:
                with self._withholding():
                    self.session.take_back(request.slip.move, request.slip.keys, who)
                self.tell(who, f"The GM has taken back {request.slip.words}.")
            elif request:
                self._play(who, request.line)
        except Refusal as refusal:
            self.tell(who, str(refusal))
            raise
        finally:
            self._changed()

    def decline(self, who: int) -> None:
        if request := self.requests.pop(who, None):
            self.tell(who, f"Not now, says the GM: {request.title}.")

    def withdraw(self, who: int) -> None:
        self.requests.pop(who, None)
        self.session.cancel(who)
        self._changed()

    def tell(self, who: int, message: str) -> None:
        self.notices[who] = token_hex(4), message
        self._changed()

    def _check_acts(self, who: int) -> None:
        character = self.session.state.characters.get(who)
        if character is None or self.keys[who].mode == "watch" or not self.keys[who].token:
            raise NotYours("This seat only watches.")
        if character.attendance != "present":
            raise Refusal(f"{character.name} is {character.attendance}. Ask the GM to bring them in.")

    def _play(self, who: int, line: str) -> None:
        session = self.session
        call, answers = read_seat_line(session.state, who, line)
        stack = session.waiting(who)
        if stack and stack[-1].has_rolled:
            raise Refusal("Your dice have fallen on another move. Finish that one first.")
        with self._withholding():
            check_way(session.state, who, call, answers)
            # A spend is made beside the move that waits, and any other move takes its place.
            if stack and (call.move == "next" or attempt(session.state, call, answers).questions):
                session.cancel(who)
            session.play(call, answers, who)
        self.entered.pop(who, None)

    def _answer_run(self, who: int, put: Put, faces: tuple[int, ...], rolls_the_rest: bool) -> None:
        if put.shown.questions[0].run is None:
            raise Refusal("No run of dice is asked for.")
        given = run_answers(put.waiting, put.questions[0], faces, self.session.dice if rolls_the_rest else None)
        if not given:
            raise Refusal("Nothing is answered.")
        with self._withholding():
            self.session.answer_ahead(put.waiting.id, given, who)
        self._note_faces(who, put, dict(list(given.items())[: len(faces)]))

    def _note_faces(self, who: int, put: Put, typed: dict[str, Any]) -> None:
        """Only faces that were typed can be a slip."""
        self.entered.pop(who, None)
        if typed:
            faces = [str(face) for one in typed.values() for face in (one if isinstance(one, tuple) else (one,))]
            label = next(
                shown.label for shown, one in zip(put.shown.questions, put.questions, strict=True) if one.key in typed
            )
            self.entered[who] = Entered(put.waiting.id, tuple(typed), f"{' '.join(faces)} for {label}")
        self._changed()

    def _reply(self, who: int, put: Put, given: dict[str, Any], settings: dict[str, Any]) -> None:
        waiting = put.waiting
        prompt = self.session.prompt_of(waiting)
        may_walk = waiting.owner == who and has_zones(waiting.state)
        if may_walk and not waiting.has_rolled and any(isinstance(one, Choice) for one in put.questions):
            # The real rules would allow a way that the players do not know, and a walk of any length.
            tried(known_state(waiting.state), who, waiting.call, waiting.answers | given)
        try:
            if may_walk:
                check_way(waiting.state, who, waiting.call, waiting.answers | given)
            self.session.reply(Reply(prompt.move, prompt.revision, given, settings), who)
        except Refusal as refusal:
            known = known_state(waiting.state)
            if waiting.owner == who and (reason := refusal_on(known, waiting.call, waiting.answers | given)):
                raise Refusal(reason) from None
            raise Withheld(refusal) from None

    @contextmanager
    def _withholding(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Withheld(refusal) from None

    def _put_to(self, who: int) -> Put | None:
        """What holds up the GM comes first, then their own move, then another player's."""
        session, last = self.session, self._put.pop(who, None)
        if who not in session.state.characters or self.keys[who].mode == "watch":
            return None
        owners = dict.fromkeys((GM, who, *session.state.characters))
        own = session.waiting(who)[-1:]
        moves = (one for owner in owners for one in (own if owner == who else reversed(session.waiting(owner))))
        waiting = next((one for one in moves if questions_for(one, who)), next(iter(own), None))
        if waiting is None:
            return None
        put = last
        if put is None or put.waiting is not waiting:
            put = put_to(waiting, session.prompt_of(waiting), who)
            key = last.shown.id if last and _meaning(last) == _meaning(put) else token_hex(8)
            put = replace(put, shown=replace(put.shown, id=key))
        self._put[who] = put
        return put


def _meaning(put: Put) -> tuple[object, ...]:
    """A prompt keeps its id while an answer to it would mean the same."""
    values = [[option.value for option in options] for options in put.options]
    return put.waiting.id, replace(put.shown, id=""), [one.key for one in put.questions], values


def _real(question: Question, options: tuple[Option, ...], given: Any) -> Any:
    """Dice are given by their faces or their total, never by their outcome."""
    kinds: dict[type, Any] = {Roll: int | tuple[int, ...], Offer: bool, Choice: tuple[int, ...]}
    shape: Any = next((shape for kind, shape in kinds.items() if isinstance(question, kind)), str)
    try:
        answer = msgspec.convert(given, shape)
    except msgspec.ValidationError:
        raise Refusal("That is not the kind of answer that this question takes.") from None
    if isinstance(question, Choice):
        least, most = question.many or (1, 1)
        if not least <= len(set(answer)) == len(answer) <= most or not all(0 <= at < len(options) for at in answer):
            raise Refusal("Choose from those that are listed.")
        values = tuple(options[at].value for at in answer)
        return values if question.many else values[0]
    if (
        isinstance(question, Roll)
        and isinstance(answer, int)
        and not question.dice.least <= answer <= question.dice.most
    ):
        raise Refusal(f"{question.dice} gives {question.dice.least} to {question.dice.most}.")
    question.accept(answer)
    return answer

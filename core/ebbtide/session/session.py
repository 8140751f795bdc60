"""The table: a campaign, and the moves that are waiting on it."""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.campaign import Campaign
from ebbtide.model.entry import Entry
from ebbtide.model.names import fold, listed
from ebbtide.model.state import State
from ebbtide.moves.ask import Answers
from ebbtide.moves.move import Call
from ebbtide.moves.odds import percent
from ebbtide.moves.params import Param
from ebbtide.moves.questions import Roll
from ebbtide.refusal import Refusal
from ebbtide.rules.correction import Correction, correctable, correction, correction_in, is_a_correction
from ebbtide.rules.registry import read_line
from ebbtide.session.previews import Previews
from ebbtide.session.prompting import title_of
from ebbtide.session.prompts import GM, Prompt, Reply
from ebbtide.session.replies import answers_in, read_reply, with_options
from ebbtide.session.revisions import Outdated, Revisions
from ebbtide.session.waiting import Waiting
from ebbtide.timeline import Reversal
from ebbtide.views.story.treasure_tables import with_treasure_tables

T = TypeVar("T")

# These end a turn, a fight or a scene, but may have questions to ask before they do.
_PASSING_TIME = ("next", "start", "improvise", "resume", "pause", "end", "new scene", "new session")


class TimeHeld(Refusal):
    """The turn, the fight or the scene would move on under a waiting move."""


class Listener:
    """What a client hears, whoever caused it."""

    def changed(self, before: State) -> None:
        """What did not change is the very same object, so `is` tells what to redraw."""

    def asked(self, owner: int) -> None:
        """This owner's move in progress began, went on or ended."""

    def told(self, owner: int, message: str, refusal: bool) -> None:
        """Such as what was undone, or why a waiting move of theirs can no longer be made."""


class Session:
    """Each owner has a stack of waiting moves. A `Refusal` means that nothing changed. It belongs to one thread.

        session.play_line("Ana attack Reef Crab 1")
        prompt = session.prompt()
        session.reply(Reply(prompt.move, prompt.revision, {prompt.questions[0].key: [14]}))

    A move made between two answers ("wait, I assist") goes on top, and whatever waits is read again after it. Which
    moves a player may begin, and what of a prompt they may see, is for whoever seats them to check.
    """

    def __init__(self, campaign: Campaign, dice: Random | None = None) -> None:
        self.campaign, self.dice = campaign, dice or Random()
        self.listeners: list[Listener] = []
        self._waiting: dict[int, Waiting] = {}
        self._revisions: dict[int, Revisions] = {}
        # By a waiting move's id, the reversal that it follows. Neither is stored until both can be.
        self._correcting: dict[int, Reversal] = {}
        self._ids = count(1)
        # The latest moves that were made after waiting, so that a face can be taken back.
        self._made: deque[tuple[Waiting, Entry | None]] = deque(maxlen=50)
        self._struck: deque[int] = deque(maxlen=20)
        self._previews = Previews(campaign.state, self._struck)

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def previews(self) -> Previews:
        if self._previews.state is not self.state:
            self._previews = Previews(self.state, self._struck)
        return self._previews

    def waiting(self, owner: int = GM) -> list[Waiting]:
        """Their stack, with the move in progress last."""
        return [one for one in self._waiting.values() if one.owner == owner]

    def prompt(self, owner: int = GM) -> Prompt | None:
        """The prompt of their move in progress."""
        stack = self.waiting(owner)
        return self.prompt_of(stack[-1]) if stack else None

    def prompt_of(self, waiting: Waiting) -> Prompt:
        """The prompt of any waiting move, wherever it is in its stack."""
        previews = Previews(waiting.state, self._struck) if waiting.id in self._correcting else self.previews
        return self._revisions.setdefault(waiting.id, Revisions()).prompt(previews, waiting)

    def prompts(self) -> list[Prompt]:
        """Every owner's, the GM's first."""
        owners = sorted({one.owner for one in self._waiting.values()})
        return [prompt for owner in owners if (prompt := self.prompt(owner))]

    def play(self, call: Call, answers: Answers | None = None, owner: int = GM) -> Entry | None:
        """Make a move, or set it waiting. A button pressed again while its move is unanswered shows that same move."""
        stack = self.waiting(owner)
        if stack and stack[-1].call == call and not (stack[-1].steps or answers):
            self._ask(owner)
            return None
        return self._begin(call, answers or {}, owner)

    def play_line(self, line: str, selected: Sequence[int] = (), owner: int = GM) -> Entry | None:
        """As `play`, but each line is a move of its own, however like the last. The GM's may be `undo` or `redo`."""
        if owner == GM and fold(line) in ("undo", "redo"):
            return self.undo() if fold(line) == "undo" else self.redo()
        if owner == GM and is_a_correction(self.state, line, selected):
            return self._make_again(correction_in(self.state, self._reversible(), line))
        return self._begin(read_line(self.state, line, selected), {}, owner)

    def correctable(self, entry: Entry) -> list[Param]:
        """The arguments of a past move that `correct` can change."""
        return correctable(self.state, entry)

    def correct(self, entry: int, args: Mapping[str, Any]) -> Entry | None:
        """Reverse a past move, and begin it again with these arguments, its dice and its decisions."""
        return self._make_again(correction(self.state, self._reversible(), entry, args))

    def preview_line(self, line: str, selected: Sequence[int] = ()) -> list[str]:
        """What the GM's line would log, and then what it would ask. Refuses as it would."""
        if (word := fold(line)) in ("undo", "redo"):
            entry = self.campaign.next_undo() if word == "undo" else self.campaign.next_redo()
            if entry is None:
                raise Refusal(f"There is nothing to {word}.")
            return [f"{word.title()}: {entry.label}"]
        if is_a_correction(self.state, line, selected):
            return [f"Corrects: {correction_in(self.state, self._reversible(), line).entry.label}"]
        waiting = Waiting.begun(0, GM, self.state, read_line(self.state, line, selected), {})
        self._check_time(waiting)
        table, questions = waiting.attempt.table, waiting.attempt.questions
        lines = [str(logged) for logged in table.lines]
        lines = lines if len(lines) <= 6 else [*lines[:5], f"…and {len(lines) - 5} more"]
        if not questions:
            return lines or ["That changes nothing."]
        first, asked = questions[0], listed(list(dict.fromkeys(question.label for question in questions))[:3])
        chance = f" ({percent(first.chance())} {first.aim})" if isinstance(first, Roll) and first.good else ""
        return [*(lines or filter(None, [table.title])), f"Then asks: {asked}{chance}"]

    def reply(self, reply: Reply | str | bytes, by: int = GM) -> Entry | None:
        """Take a reply, or its JSON, and make the move if nothing is left to ask. A late one is `Outdated`."""
        reply = reply if isinstance(reply, Reply) else read_reply(reply)
        waiting = self._open_to(by, reply.move)
        prompt = self.prompt_of(waiting)
        self._revisions[waiting.id].check(reply, prompt, by)
        if not (reply.settings or reply.favours):
            return self._go_on(waiting.answered(answers_in(reply, prompt, waiting, by, self.dice)))
        self._keep(with_options(reply, prompt, waiting, by))
        return None

    def answer_ahead(self, move: int, answers: Answers, by: int) -> Entry | None:
        """Give a waiting move a run of answers as one reply, by their keys, though only the first is asked so far."""
        return self._go_on(self._open_to(by, move).answered(answers))

    def take_back(self, move: int, keys: Collection[str], who: int) -> None:
        """Ask `who` these questions again. If the move has been made, it waits again as a correction does."""
        if waiting := self._waiting.get(move):
            self._keep(waiting.without(keys, who).read_again(self._state_for(waiting)))
            return
        made, entry = next((pair for pair in self._made if pair[0].id == move), (None, None))
        if made is None:
            raise Refusal("That move was cancelled, or is too long ago. Correct it in the Log.")
        reversal = self.campaign.reversal_of(entry.id) if entry and entry.changes else None
        again = replace(made.without(keys, who), id=next(self._ids))
        again = again.read_again(reversal.after if reversal else self.state)
        if reversal:
            self._correcting[again.id] = reversal
        self._keep(again)

    def follow(self, selected: Sequence[int]) -> None:
        """Hand the GM's move to the selected combatants, if it has asked nothing yet and they can make it."""
        top = next(reversed(self.waiting()), None)
        if top and selected and not top.is_under_way and "who" in top.call.args:
            with suppress(Refusal):
                self._keep(top.with_args(top.held_args | self.previews.call_for(top.call.move, selected).args))

    def back(self, owner: int = GM) -> None:
        """Take back the last reply to their move in progress. With none, cancel it."""
        stack = self.waiting(owner)
        if stack and stack[-1].steps:
            self._keep(stack[-1].back())
        else:
            self.cancel(owner)

    def cancel(self, owner: int = GM) -> None:
        if stack := self.waiting(owner):
            self._drop(stack[-1])
            self._ask(owner)

    def undo(self) -> Entry:
        entry = self.apply(Campaign.undo)
        self._tell(GM, f"Undone: {entry.label}")
        return entry

    def redo(self) -> Entry:
        entry = self.apply(Campaign.redo)
        self._tell(GM, f"Redone: {entry.label}")
        return entry

    def apply(self, change: Callable[[Campaign], T], owner: int | None = GM) -> T:
        """Change the campaign through one of its own methods, read whatever waits again, and tell the listeners.

        The `owner` is brought back to their move in progress. Others are asked again only if their prompt has changed.
        """
        before, had_one = self.state, self._has_waiting(owner)
        shown = {one.owner: self.prompt(one.owner) for one in self._waiting.values() if one.owner != owner}
        result = change(self.campaign)
        self._struck += (one.id for one in self.state.foes if (was := before.find(one.id)) and one.hp < was.hp)
        lost = self._read_again()
        again = [other for other in shown if self.prompt(other) != shown[other]]
        if owner is not None and self._has_waiting(owner):
            again.append(owner)
        elif owner is not None and had_one:
            # A prompt that is over goes before anything opens on the change.
            self._ask(owner)
        for listener in self.listeners:
            listener.changed(before)
        for other in again:
            self._ask(other)
        for whose, reason in lost:
            self._tell(whose, reason, refusal=True)
        return result

    def _open_to(self, by: int, move: int) -> Waiting:
        """An owner answers the top of their stack. Others may be asked by any move in it, as two who are hit are."""
        if any(self._last_read_on(one) is not self.state for one in self._waiting.values()):
            # The campaign was changed behind the session's back, and a move made on the old state would undo that.
            self.apply(lambda campaign: None, None)
        waiting = self._waiting.get(move)
        if waiting is None or (by in (GM, waiting.owner) and waiting is not self.waiting(waiting.owner)[-1]):
            raise Outdated
        return waiting

    def _has_waiting(self, owner: int | None) -> bool:
        return any(one.owner == owner for one in self._waiting.values())

    def _reversible(self) -> list[Entry]:
        return self.campaign.recent(limits.REVERSIBLE)

    def _make_again(self, corrected: Correction) -> Entry | None:
        past = corrected.entry
        if not past.changes:
            return self._begin(corrected.call, corrected.answers, GM)
        reversal, key = self.campaign.reversal_of(past.id), next(self._ids)
        self._correcting[key] = reversal
        try:
            return self._start(Waiting.begun(key, GM, reversal.after, corrected.call, corrected.answers))
        except Refusal:
            self._correcting.pop(key, None)
            raise

    def _last_read_on(self, waiting: Waiting) -> State:
        reversal = self._correcting.get(waiting.id)
        return reversal.before if reversal else waiting.state

    def _state_for(self, waiting: Waiting) -> State:
        """Return the state on which a waiting move would be made now. For a correction, its move is taken back."""
        reversal = self._correcting.get(waiting.id)
        if reversal is None:
            return self.state
        try:
            self._correcting[waiting.id] = reversal = self.campaign.reversal_of(reversal.entry.id)
        except Refusal as refusal:
            raise Refusal(f"The correction is dropped. {refusal}") from None
        return reversal.after

    def _begin(self, call: Call, answers: Answers, owner: int) -> Entry | None:
        call = with_treasure_tables(self.state, call)
        return self._start(Waiting.begun(next(self._ids), owner, self.state, call, answers))

    def _start(self, waiting: Waiting) -> Entry | None:
        stack = self.waiting(waiting.owner)
        if waiting.attempt.questions and stack and not stack[-1].is_under_way:
            self._check_time(waiting)
            self._drop(stack[-1])
        return self._go_on(waiting)

    def _go_on(self, waiting: Waiting) -> Entry | None:
        self._check_time(waiting)
        if waiting.attempt.questions:
            self._keep(waiting)
            return None

        def make(campaign: Campaign) -> Entry | None:
            entry = campaign.commit(waiting.call, waiting.attempt, waiting.owner, self._correcting.get(waiting.id))
            self._drop(waiting)
            if waiting.steps:
                self._made.append((waiting, entry))
            return entry

        # Notes are saved while they are typed, and whoever is typing must not be called away.
        return self.apply(make, None if waiting.call.args.get("typing") else waiting.owner)

    def _check_time(self, moving: Waiting) -> None:
        """Only an owner's own moves hold them up, so that a player who does not answer never stalls the GM."""
        has_moved_on = _moment(moving.attempt.table.state) != _moment(self.state)
        if not has_moved_on and not (moving.attempt.questions and moving.call.move in _PASSING_TIME):
            return
        for other in reversed(self.waiting(moving.owner)):
            is_about_someone = has_moved_on and self.previews.moves[other.call.move].actor
            if other.id != moving.id and (other.is_under_way or is_about_someone):
                raise TimeHeld(f"Finish the move in progress first, or cancel it: {title_of(self.previews, other)}.")

    def _read_again(self) -> list[tuple[int, str]]:
        lost = []
        for waiting in list(self._waiting.values()):
            try:
                if (
                    waiting.owner != GM
                    and waiting.call.move == "next"
                    and _moment(waiting.state) != _moment(self.state)
                ):
                    raise Refusal("That turn is over already.")
                self._waiting[waiting.id] = waiting.read_again(self._state_for(waiting))
            except Refusal as refusal:
                self._drop(waiting)
                lost.append((waiting.owner, str(refusal)))
        return lost

    def _keep(self, waiting: Waiting) -> None:
        self._waiting[waiting.id] = waiting
        # Numbered at once, or a question that is answered and then taken back would seem never to have changed.
        self.prompt_of(waiting)
        self._ask(waiting.owner)

    def _drop(self, waiting: Waiting) -> None:
        self._waiting.pop(waiting.id, None)
        self._revisions.pop(waiting.id, None)
        self._correcting.pop(waiting.id, None)

    def _ask(self, owner: int) -> None:
        for listener in self.listeners:
            listener.asked(owner)

    def _tell(self, owner: int, message: str, refusal: bool = False) -> None:
        for listener in self.listeners:
            listener.told(owner, message, refusal)


def _moment(state: State) -> tuple[int, ...]:
    fight = state.fight
    return state.party.session, state.party.scene, *((fight.id, fight.round, fight.turn) if fight else ())

"""Correcting a past move: it is reversed, and made again with other arguments and the same dice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.entry import Entry
from ebbtide.model.names import fold
from ebbtide.model.state import State
from ebbtide.moves.ask import Ask, Unanswered
from ebbtide.moves.move import Call
from ebbtide.moves.params import Amount, Number, Param, Pick
from ebbtide.moves.questions import Question, Roll, held
from ebbtide.moves.recording import AsBefore, call_of
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import attempt, play, read_line, registry_of
from ebbtide.rules.reversal import reversal

_TARGETS = ("target", "targets", "at", "ally", "to")
_AMOUNTS = ("amount", "dealing", "damage", "count", "rounds")
# In these, whoever the line begins with is whom it is done to.
_DONE_TO = ("Health", "Conditions")


class Correction(Struct, frozen=True):
    """What to play once the `entry` is reversed, if it changed anything. What the `answers` leave open is new."""

    entry: Entry
    call: Call
    answers: dict[str, Any]


def correctable(state: State, entry: Entry) -> list[Param]:
    """The move's target and its amount, where it has them and can be made again."""
    move, called = registry_of(state).moves.get(entry.move), call_of(entry)
    if move is None or called is None or entry.undone or entry.reversed:
        return []
    return [
        *([move.actor] if move.actor and move.group in _DONE_TO else []),
        *(
            param
            for param in move.params
            if isinstance(param, Pick) and param.name in set(_TARGETS) & called.args.keys()
        ),
        *(param for param in move.params if isinstance(param, Number | Amount) and param.name in _AMOUNTS),
    ]


def correction(state: State, recent: Sequence[Entry], key: int, args: Mapping[str, Any]) -> Correction:
    """`recent` is the log, newest first. Refuses unless the entry can be reversed and the move then made."""
    at = next((at for at, entry in enumerate(recent) if entry.id == key), None)
    if at is None:
        raise Refusal("That move is undone, or too far back to correct.")
    entry = recent[at]
    if not correctable(state, entry) or (called := call_of(entry)) is None:
        raise Refusal(f"'{entry.label}' has no target or amount to correct. Reverse it instead.")
    changed = replace(
        called, args={name: value for name, value in {**called.args, **args}.items() if value is not None}
    )
    if changed == called:
        raise Refusal("That is what the move was already.")
    without = reversal(state, entry, recent[:at][::-1]) if entry.changes else state
    before, answers = AsBefore(entry), dict[str, Any]()

    def answer(question: Question) -> Any:
        given = before.recalled(question)
        # A hit that was only called says nothing of another target, and a face may not fit the new dice.
        if given is None or (isinstance(question, Roll) and isinstance(given, str) and set(args) & set(_TARGETS)):
            return None
        try:
            question.accept(given)
        except Refusal:
            return None
        answers[question.key] = held(given, getattr(question, "options", ()))
        return given

    with suppress(Unanswered):
        play(without, changed, Ask(answerer=answer))
    attempt(without, changed, answers)
    return Correction(entry, changed, answers)


def correction_in(state: State, recent: Sequence[Entry], line: str) -> Correction:
    """`correct Bo damage 7` is about Bo's last damage, or else anyone's. It changes what it names."""
    wanted = read_line(state, line.strip().partition(" ")[2])
    if wanted.faces or wanted.taken:
        raise Refusal("A correction keeps the move's dice and decisions. Reverse it, and play it again with others.")
    entries = [one for one in recent if one.move == wanted.move and not one.reversed]
    if not entries:
        raise Refusal(f"There is no '{wanted.move}' in the log to correct.")
    entry = max(entries, key=lambda one: _likeness(state, one, wanted))
    before = _args_of(entry)
    changes_more = any(value != before.get(name) for name, value in wanted.args.items() if name != "who")
    if changes_more and _who(wanted.args) and _who(wanted.args) < _who(before):
        raise Refusal(f"'{entry.label}' was about others too. Name them all, or reverse it and play it again.")
    return correction(state, recent, entry.id, wanted.args)


def _likeness(state: State, entry: Entry, wanted: Call) -> tuple[bool, int]:
    """Whether the entry is about someone who is named, and how much else agrees, such as which power was cast."""
    args = _args_of(entry)
    params = registry_of(state)[wanted.move].params
    subjects = {param.name for param in params if not param.optional} - {*_TARGETS, *_AMOUNTS}
    agreeing = sum(args.get(name) == value for name, value in wanted.args.items() if name in subjects)
    return bool(_who(args) & _who(wanted.args)), agreeing


def _args_of(entry: Entry) -> Mapping[str, Any]:
    called = call_of(entry)
    return called.args if called else {}


def _who(args: Mapping[str, Any]) -> set[int]:
    who = args.get("who", ())
    return set(who) if isinstance(who, tuple) else {who}


def is_a_correction(state: State, line: str, selected: Sequence[int] = ()) -> bool:
    """Someone called Correct keeps their lines."""
    if fold(line).partition(" ")[0] != "correct":
        return False
    try:
        read_line(state, line, selected)
    except Refusal:
        return True
    return False

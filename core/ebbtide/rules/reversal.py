"""Taking back one old entry while keeping what followed it.

A later move was built on the entry if it changed the same thing, or if it would have gone otherwise without it.
To learn that, it is made again with its own dice and decisions, in the campaign as it would have been.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ebbtide.model.changes import Change, applied, changes_between
from ebbtide.model.entry import Entry
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.model.story.renaming import with_links_kept
from ebbtide.moves.ask import Ask, Unanswered
from ebbtide.moves.recording import AsBefore, call_of
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import check_playable, play

# Every spend adds to this tally, in any order, so it is no conflict that a later one did too.
_DRAIN = ("fight", "drained")
_PREPARING = ("party", "preparing")
# The fields that hold another thing's id.
_REFERENCES = {"who", "target", "anchor", "enemy", "encounter", "known_by"}
_MOST_NAMED = 3


def reversal(state: State, entry: Entry, later: Sequence[Entry]) -> State:
    """Return the state with the entry taken back, or refuse, naming the later moves that were built on it."""
    if entry.reversed:
        raise Refusal(f"'{entry.label}' is already reversed.")
    if not entry.changes:
        raise Refusal(f"'{entry.label}' changed nothing, so there is nothing to reverse.")
    back = [change.flipped() for change in reversed(_effect(entry.changes))]
    try:
        _check_nothing_built_on(state, entry.id, back, later)
        without = with_links_kept(state, applied(state, back))
        drained = sum(change.after - change.before for change in entry.changes if change.path == _DRAIN)
        if (fight := without.fight) and fight.id == entry.fight:
            without = replace(without, fight=replace(fight, drained=fight.drained - drained))
        check_playable(without, since=state)
    except Refusal as refusal:
        raise Refusal(f"'{entry.label}' cannot be reversed alone. {refusal}") from None
    except ValueError:
        raise Refusal(f"'{entry.label}' cannot be reversed alone. Undo back to it instead.") from None
    return without


def _check_nothing_built_on(state: State, key: int, back: Sequence[Change], later: Sequence[Entry]) -> None:
    # A later move and its reversal cancel out.
    standing = [entry for entry in later if not entry.reversed and entry.reverses < key]
    clashing = [entry for entry in standing if any(ours.overlaps(theirs) for ours in back for theirs in entry.changes)]
    # Past a clash, there is no saying how the campaign would have been.
    clear = [entry for entry in standing if not clashing or entry.id < clashing[0].id]
    then = applied(state, [change.flipped() for entry in reversed(later) for change in reversed(entry.changes)])
    relying = list(islice(_relying(then, back, clear), _MOST_NAMED + 1))
    faults = [
        f"{_named(entries)} {fault}."
        for entries, fault in ((relying, "relied on it"), (clashing, "changed the same thing later"))
        if entries
    ]
    if faults:
        raise Refusal(f"{' '.join(faults)} Reverse the later moves first, or undo back to here.")


def _relying(was: State, back: Sequence[Change], later: Sequence[Entry]) -> Iterator[Entry]:
    """`was` is the campaign just after the entry, and `back` takes the entry out of it."""
    without = applied(was, back)
    made = {key for change in back for key in _numbers(change.before, {"id"})}
    made -= {key for change in back for key in _numbers(change.after, {"id"})}
    sound = True
    for entry in later:
        expected = _effect(entry.changes), [line.text for line in entry.lines]
        if _made_again(without, entry) == expected:
            relies = False
        elif _made_again(was, entry) == expected:
            relies = True
        else:
            # It cannot be made again: an edit, or an entry that holds no call. What it wrote is all there is to go by.
            relies = bool(made.intersection(_mentioned(entry)))
        before, was, without = without, applied(was, entry.changes), applied(without, entry.changes)
        if sound and not _is_playable(without, before):
            sound, relies = False, True
        if relies:
            yield entry


def _made_again(state: State, entry: Entry) -> tuple[list[Change], list[str]] | None:
    """What the move would change and say, or None if it would be refused or need other dice."""
    try:
        if entry.call is None or (call := call_of(entry)) is None:
            return None
        table = play(replace(state, last_id=entry.call.last_id), call, Ask(answerer=AsBefore(entry)))
    except (Refusal, Unanswered):
        return None
    except (LookupError, TypeError, AttributeError, ValueError):
        # The call is from a file, and may be for a move that takes other arguments in this Ebbtide.
        return None
    return _effect(changes_between(state, table.state)), [line.text for line in table.lines]


def _effect(changes: Sequence[Change]) -> list[Change]:
    """Nor is it a conflict that someone has taken their action, which is only a reminder, or that play began."""
    return [change for change in changes if change.path not in (_DRAIN, _PREPARING) and change.path[-1:] != ("acted",)]


def _is_playable(state: State, since: State) -> bool:
    try:
        check_playable(state, since)
    except Refusal:
        return False
    return True


def _mentioned(entry: Entry) -> Iterator[int]:
    yield from (throw.who for throw in entry.throws)
    for change in entry.changes:
        yield from _numbers({change.path[-1]: change.after}, _REFERENCES)


def _numbers(value: Any, fields: set[str]) -> Iterator[int]:
    """The whole numbers under these field names, at any depth."""
    if isinstance(value, dict):
        yield from (inner for name, inner in value.items() if name in fields and isinstance(inner, int))
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _numbers(inner, fields)


def _named(entries: Sequence[Entry]) -> str:
    names = [f"'{entry.label}'" for entry in entries[:_MOST_NAMED]]
    return listed([*names, "others"] if len(entries) > _MOST_NAMED else names)

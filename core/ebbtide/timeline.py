"""A campaign's entries and its place among them: add one, undo, redo, reverse an old one, read the log."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.changes import Change, applied, changes_between
from ebbtide.model.entry import REVERSE, Entry, LogLine, RecordedCall, Throw
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import check_playable
from ebbtide.rules.reversal import reversal
from ebbtide.storage import backups, history
from ebbtide.storage.faults import Damaged, Displaced, plain_errors
from ebbtide.storage.file import CampaignFile
from ebbtide.storage.history import Chapter, LogQuery

# A move that would drop this many undone entries makes a backup first.
SEVERAL = 3
_AT_A_GLANCE = 50
_STRETCH = 200


class _Sitting(NamedTuple):
    """The typing that the last entry holds: its mark, the state before it began, and the revision that it left."""

    typing: str
    began: State
    revision: int


class WayBack(NamedTuple):
    """All that undoing some entries comes to, for the campaign at this revision."""

    revision: int
    changes: tuple[Change, ...]
    cursor: int


class Reversal(NamedTuple):
    """Taking back an old `entry`, worked out but not yet stored: the state `before` it, and the state `after`."""

    entry: Entry
    before: State
    after: State


class Timeline:
    """The state and history of an open file. It stores and takes back entries, and `Campaign` makes them from moves."""

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        # What undo and redo would take, by the id that it follows. The window asks after every move.
        self._next: dict[int, Entry | None] = {}
        # The short lists of `recent`, which a new move only adds to.
        self._recent: dict[tuple[int, frozenset[str] | None], list[Entry]] = {}
        self._reversed: frozenset[int] | None = None
        self._sitting: _Sitting | None = None

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def state(self) -> State:
        return self._file.contents.state

    @property
    def read_only(self) -> bool:
        return self._file.read_only

    @property
    def revision(self) -> int:
        """Differs after every move, undo and redo."""
        return self._file.contents.revision

    @property
    def displaced(self) -> bool:
        """Whether the file was moved, deleted or replaced, so that only `save_copy` can keep what is open."""
        try:
            if not self.read_only:
                self._file.check_in_place()
        except Refusal as refusal:
            return isinstance(refusal, Displaced)
        return False

    def undo(self) -> Entry:
        entry = self.next_undo()
        if entry is None:
            raise Refusal("There is nothing to undo.")
        self.undo_through(entry.id)
        return entry

    def redo(self) -> Entry:
        entry = self.next_redo()
        if entry is None:
            raise Refusal("There is nothing to redo.")
        rest = self._first_after(entry.id) if entry.reverses else None
        entries = [entry, rest] if rest and rest.corrects else [entry]
        with plain_errors(self.path):
            changes = [change for one in entries for change in history.whole(one).changes]
        self._travel(changes, entries[-1].id)
        return entries[-1]

    def undo_through(self, entry: int) -> None:
        """Undo this entry and every later one, in one transaction."""
        self.go_back(self.way_back(entry))

    def way_back(self, entry: int, watch: Callable[[float], None] = lambda done: None) -> WayBack:
        """What `undo_through` would do. A long way can be found on another thread, in a read-only twin."""
        if entry > self._cursor:
            raise Refusal("That move is already undone.")
        if not self.read_only:
            self._file.check_in_place()
        first = self._first_after(entry - 1)
        if first is None or first.id != entry:
            raise Refusal("That move is no longer in the log.")
        with self._file.transaction() as connection:
            cursor = history.id_before(connection, entry)
        if first.corrects and cursor:
            return self.way_back(cursor, watch)
        state = self._with(self._undoing(entry, watch))
        return WayBack(self.revision, changes_between(self.state, state), cursor)

    def go_back(self, way: WayBack) -> None:
        if way.revision != self.revision:
            raise Refusal("A move was made meanwhile, so nothing was undone. Try again.")
        self._travel(way.changes, way.cursor)

    def reverse(self, key: int) -> Entry | None:
        """Take back one old entry as a new move, keeping what followed. Refuses if a later move built on it."""
        back = self.reversal_of(key)
        return self._record(back.after, [entry_reversing(back)])

    def reversal_of(self, key: int) -> Reversal:
        """Work out what `reverse` would do, or refuse as it would."""
        with self._file.transaction() as connection:
            if history.count(connection, key, self._cursor) >= limits.REVERSIBLE:
                raise Refusal(f"Only the last {limits.REVERSIBLE:,} moves can be reversed. Change it by hand.")
        entries = self._marked(self._done_since(key))
        if not entries or entries[-1].id != key:
            raise Refusal("That move is undone, so there is nothing to reverse.")
        entry, *later = reversed(entries)
        return Reversal(entry, self.state, reversal(self.state, entry, later))

    def reversed_entries(self) -> frozenset[int]:
        """The ids of the entries whose reversal stands: it is neither undone nor itself reversed."""
        if self._reversed is None:
            with self._file.transaction() as connection:
                self._reversed = history.reversed_ids(connection, self._cursor)
        return self._reversed

    def next_undo(self) -> Entry | None:
        return self._first_after(self._cursor - 1) if self._cursor else None

    def next_redo(self) -> Entry | None:
        return self._first_after(self._cursor)

    def several_undone(self) -> bool:
        """Whether the next move will want a backup of what it drops."""
        entry = self.next_redo()
        for _ in range(SEVERAL - 1):
            entry = entry and self._first_after(entry.id)
        return entry is not None

    def log(self, query: LogQuery) -> list[Entry]:
        with self._file.transaction() as connection:
            page = history.page(connection, query, self._cursor)
        return self._marked(page)

    def recent(self, limit: int, moves: frozenset[str] | None = None) -> list[Entry]:
        """The last moves that are not undone, newest first, of these kinds or of any."""
        if (entries := self._recent.get((limit, moves))) is None:
            with self._file.turn:
                entries = self.log(LogQuery(before=self._cursor + 1, limit=limit, moves=moves))
                if limit <= _AT_A_GLANCE:
                    self._recent[limit, moves] = entries
        return list(entries)

    def unread(self, limit: int) -> history.Unread:
        """Fetch the last moves quickly, for another thread to read."""
        taken_back = self.reversed_entries()
        with self._file.transaction() as connection:
            return history.Unread(connection, limit, self._cursor, taken_back)

    def chapters(self) -> list[Chapter]:
        with self._file.transaction() as connection:
            return history.chapters(connection)

    @property
    def _cursor(self) -> int:
        return self._file.contents.cursor

    def _record(self, state: State, entries: Sequence[Entry], typing: str = "") -> Entry | None:
        """Store the entries that lead to this state, all or none. Returns the last, if any did anything."""
        entries = [entry for entry in entries if entry.changes or entry.lines]
        if not entries:
            return None
        began, last, replacing = self.state, self._sitting, False
        if (
            last
            and (last.typing, last.revision) == (typing, self.revision)
            and (all_of_it := changes_between(last.began, state))
        ):
            began, entries, replacing = last.began, [replace(entries[-1], changes=all_of_it)], True
        if not self.read_only and self.several_undone() and not self.displaced:
            try:
                backups.back_up(self.path, "undone", self.revision)
            except Refusal as refusal:
                # Every move would drop them, so to refuse this one would be to stop the game.
                logging.getLogger(__name__).warning("%s", refusal)
        entry = self._file.commit(state, entries, replacing)
        self._sitting = _Sitting(typing, began, self.revision) if typing else None
        self._next = {entry.id - 1: entry, entry.id: None}
        if replacing or entries[0].move == REVERSE:
            self._recent, self._reversed = {}, None
        for (limit, moves), recent in self._recent.items():
            if moves is None or entry.move in moves:
                recent[:] = [entry, *recent][:limit]
        return entry

    def _travel(self, changes: Sequence[Change], cursor: int) -> None:
        self._file.travel(self._with(changes), changes, cursor)
        self._next, self._recent, self._reversed = {}, {}, None

    def _marked(self, entries: list[Entry]) -> list[Entry]:
        taken_back = self.reversed_entries()
        return [replace(entry, reversed=True) if entry.id in taken_back else entry for entry in entries]

    def _first_after(self, key: int) -> Entry | None:
        if key not in self._next:
            with self._file.transaction() as connection:
                self._next[key] = history.first_after(connection, key, self._cursor)
        return self._next[key]

    def _done_since(self, first: int) -> list[Entry]:
        if not self.read_only:
            self._file.check_in_place()
        with self._file.transaction() as connection:
            return list(history.done_since(connection, first, self._cursor))

    def _undoing(self, first: int, watch: Callable[[float], None]) -> Iterator[Change]:
        """A stretch at a time, so that neither the file nor the entries are held for long."""
        for last in range(self._cursor, first - 1, -_STRETCH):
            watch((self._cursor - last) / (self._cursor - first + 1))
            with self._file.transaction() as connection:
                entries = list(history.done_since(connection, max(first, last - _STRETCH + 1), last))
            yield from (change.flipped() for entry in entries for change in reversed(entry.changes))

    def _with(self, changes: Iterable[Change]) -> State:
        try:
            state = applied(self.state, changes)
        except ValueError as error:
            raise Damaged(self.path, f"in its history, {error}") from error
        check_playable(state, since=self.state)
        return state


def new_entry(
    before: State,
    after: State,
    move: str,
    call: RecordedCall,
    label: str,
    lines: Sequence[LogLine],
    throws: Sequence[Throw],
) -> Entry:
    fight = after.fight or before.fight
    where = (after.party.session_played, fight.id if fight else 0, fight.name if fight else "")
    happened = (tuple(lines), tuple(throws), changes_between(before, after))
    return Entry(0, int(time.time()), move, label or move.capitalize(), *where, *happened, call=call)


def entry_reversing(back: Reversal) -> Entry:
    label, called = back.entry.label, RecordedCall(args={"entry": back.entry.id})
    return new_entry(
        back.before, back.after, REVERSE, called, f"Reverse: {label}", [LogLine("", f"Reversed: {label}.")], ()
    )

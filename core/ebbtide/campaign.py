"""The one door to a campaign: open it, play a move, undo, redo, read."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.changes import Change, applied, changes_between
from ebbtide.model.entry import REVERSE, Entry, LogLine, RecordedCall, Throw
from ebbtide.model.names import fold
from ebbtide.model.placeholders import is_unnamed
from ebbtide.model.state import GAME_KEYS, GameKey, Party, State
from ebbtide.moves.ask import Answers, Unanswered
from ebbtide.moves.move import Call
from ebbtide.moves.recording import recorded
from ebbtide.refusal import Refusal
from ebbtide.rules.correction import correction_in, is_a_correction
from ebbtide.rules.registry import Attempt, attempt, check_playable, read_line, registry_of
from ebbtide.rules.reversal import reversal
from ebbtide.storage import atomic_copy, backups, history
from ebbtide.storage.faults import Damaged, Displaced, plain_errors
from ebbtide.storage.file import CampaignFile
from ebbtide.storage.history import Chapter, LogQuery
from ebbtide.storage.register import look_up
from ebbtide.views.overview import overview
from ebbtide.views.story.treasure_tables import with_treasure_tables

SUFFIX = atomic_copy.SUFFIX
# A move that would drop this many undone entries makes a backup first.
SEVERAL = 3
_AT_A_GLANCE = 50
_STRETCH = 200
_RULES: dict[str, tuple[GameKey, ...]] = {"tidal": ("tidal",), "dwindle": ("dwindle",), "both": GAME_KEYS}


def games_named(rules: str) -> tuple[GameKey, ...]:
    if rules not in _RULES:
        raise Refusal(f"The rules are tidal, dwindle or both, not '{rules}'.")
    return _RULES[rules]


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


class Campaign:
    """A campaign file. Each move is saved before it returns, and a `Refusal` means that nothing changed.

        with Campaign.open("tides.ebbtide") as campaign:
            campaign.do("Bo damage 9 shrug")

    `create`, `open`, `do`, `show` and `close` are public. The rest serves Ebbtide's own window, and may change.
    """

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._opened_at = file.contents.revision
        # What undo and redo would take, by the id that it follows. The window asks after every move.
        self._next: dict[int, Entry | None] = {}
        # The short lists of `recent`, which a new move only adds to.
        self._recent: dict[tuple[int, frozenset[str] | None], list[Entry]] = {}
        self._reversed: frozenset[int] | None = None
        self._sitting: _Sitting | None = None

    @classmethod
    def create(cls, path: str | PathLike[str], *, rules: str = "both", tier: int = 1) -> Self:
        """Make a new, empty campaign. `rules` is `tidal`, `dwindle` or `both`."""
        name = Path(path).stem.encode(errors="replace").decode()[: limits.NAME]
        party = Party(" ".join(name.split()) or "Campaign", games_named(rules), tier, preparing=True)
        return cls.create_from(path, State(party))

    @classmethod
    def create_from(cls, path: str | PathLike[str], state: State) -> Self:
        """Make a new campaign that starts in this state, with no history."""
        check_playable(state)
        with _storable():
            CampaignFile.create(Path(path), state)
        return cls.open(path)

    @classmethod
    def open(cls, path: str | PathLike[str], *, read_only: bool = False) -> Self:
        """Only one program may have a campaign open for writing; any number may read it."""
        return cls(CampaignFile(Path(path), read_only))

    def close(self) -> None:
        """Also makes a backup, if something changed and the last one is not recent. If that fails, it logs why."""
        try:
            self._close()
        except Refusal as refusal:
            logging.getLogger(__name__).warning("%s", refusal)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *exception: object) -> None:
        if kind is None:
            self.close()
            return
        # A full disk stops the backup as it stopped the move, and one message is enough.
        with suppress(Refusal):
            self._close()

    def do(self, line: str, *, dice: Random | None = None) -> list[str]:
        """Play a move line, `undo` or `redo`, and return its log lines. It rolls missing dice and declines offers."""
        if fold(line) == "undo":
            return [f"Undone: {self.undo().label}"]
        if fold(line) == "redo":
            return [f"Redone: {self.redo().label}"]
        if is_a_correction(self.state, line):
            corrected = correction_in(self.state, self.recent(limits.REVERSIBLE), line)
            back = self.reversal_of(corrected.entry.id) if corrected.entry.changes else None
            tried = attempt(back.after if back else self.state, corrected.call, corrected.answers, dice or Random())
            entry = self.commit(corrected.call, tried, correcting=back)
        else:
            entry = self.play(with_treasure_tables(self.state, read_line(self.state, line)), generator=dice or Random())
        return [str(line) for line in entry.lines] if entry else []

    def show(self) -> dict[str, Any]:
        """Return what `ebbtide show --json` prints."""
        return overview(self.state)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def identity(self) -> str:
        """A random word that stays with the file, and its copies, wherever they go.

        A file of an older format that is only being read has none, so its key on this computer stands in.
        """
        return self._file.identity or look_up(self.path).key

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

    def play(self, call: Call, answers: Answers | None = None, generator: Random | None = None) -> Entry | None:
        """Play a move as one transaction. Returns None if it did nothing, and raises `Unanswered` if it needs more."""
        with _storable():
            tried = attempt(self.state, call, answers, generator)
        if tried.questions:
            raise Unanswered(tried.questions)
        return self.commit(call, tried)

    def commit(self, call: Call, tried: Attempt, seat: int = 0, correcting: Reversal | None = None) -> Entry | None:
        """Store a complete attempt that was made on the present state, by the GM or from a character's `seat`.

        One that is `correcting` a move was made on the state after that move's reversal. The two are stored in one
        transaction, and share one undo.
        """
        table, before = tried.table, correcting.after if correcting else self.state
        called = recorded(before, registry_of(before)[call.move], call, table.ask, seat)
        called = replace(called, corrects=correcting is not None)
        self._file.check_not_lent()
        with _storable(), self._file.turn:
            entry = _entry(before, table.state, call.move, called, table.label, table.lines, table.ask.throws)
            entry = replace(entry, events=table.events)
            entries = [_entry_reversing(correcting), entry] if correcting else [entry]
            return self._record(table.state, entries, call.args.get("typing") or _naming(call, before, table.state))

    def lent(self) -> AbstractContextManager[None]:
        """Let another thread store a move. Meanwhile this thread's moves are refused, and its reads wait their turn."""
        return self._file.lent()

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
        return self._record(back.after, [_entry_reversing(back)])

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

    def add_portrait(self, image: bytes) -> str:
        """Return the digest that a character refers to a picture by. The first move that does so stores it."""
        if len(image) > limits.PORTRAIT_BYTES:
            raise Refusal(f"A portrait is limited to {limits.PORTRAIT_BYTES // 2**20} MB.")
        return self._file.add_portraits([image])[0]

    def add_attachments(self, contents: Sequence[bytes]) -> list[str]:
        """As `add_portrait`, for the story's files. `portrait` reads them back."""
        if any(len(data) > limits.PORTRAIT_BYTES for data in contents):
            raise Refusal(f"A picture in a note is limited to {limits.PORTRAIT_BYTES // 2**20} MB.")
        return self._file.add_portraits(contents)

    def portrait(self, digest: str) -> bytes | None:
        return self._file.portrait(digest) if digest else None

    def save_copy(self, path: str | PathLike[str], *, with_history: bool = True) -> bool:
        """Write `state` to a new file, even if this one is lost. Returns whether the history went with it."""
        with atomic_copy.new_campaign(Path(path)) as target:
            return self._file.copy_into(target, with_history)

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

    def _close(self) -> None:
        try:
            if self._file.closed or self.read_only:
                return
            if self.displaced:
                self._file.back_up_what_is_open()
            elif self.revision != self._opened_at and backups.is_due(self.path):
                backups.back_up(self.path, revision=self.revision)
        finally:
            self._file.close()


def _entry(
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


def _naming(call: Call, before: State, after: State) -> str:
    """Return a mark that making something blank shares with naming it, so that the two in a row are one entry."""
    if call.move in ("save", "new character") and is_unnamed(after.entity(after.last_id)):
        return f"naming {after.last_id}"
    key = call.args.get("key", 0) if call.move == "edit" else 0
    was, now = before.entity(key), after.entity(key)
    return f"naming {key}" if was and now and is_unnamed(was) and now.name != was.name else ""


def _entry_reversing(back: Reversal) -> Entry:
    label, called = back.entry.label, RecordedCall(args={"entry": back.entry.id})
    return _entry(
        back.before, back.after, REVERSE, called, f"Reverse: {label}", [LogLine("", f"Reversed: {label}.")], ()
    )


@contextmanager
def _storable() -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        # Such as a byte from the command line that is not text in the terminal's encoding.
        raise Refusal("That text holds a character that cannot be stored.") from None

"""The one door to a campaign: open it, play a move, undo, redo, read."""

import time
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self

from ebbtide.model.changes import Change, applied, changes_between
from ebbtide.model.entry import Entry, LogLine, Throw
from ebbtide.model.names import fold
from ebbtide.model.overview import overview
from ebbtide.model.state import GAME_KEYS, GameKey, Party, State
from ebbtide.play.ask import Answers, Unanswered
from ebbtide.play.move import Call
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import attempt, check_playable, read_line
from ebbtide.store import history
from ebbtide.store.file import CampaignFile
from ebbtide.store.history import Chapter, LogQuery

SUFFIX = ".ebbtide"
_RULES: dict[str, tuple[GameKey, ...]] = {"tidal": ("tidal",), "dwindle": ("dwindle",), "both": GAME_KEYS}


def games_named(rules: str) -> tuple[GameKey, ...]:
    if rules not in _RULES:
        raise Refusal(f"The rules are tidal, dwindle or both, not '{rules}'.")
    return _RULES[rules]


class Campaign:
    """A campaign file. Each move is saved before it returns, and a `Refusal` means that nothing changed.

        with Campaign.open("tides.ebbtide") as campaign:
            campaign.do("Bo damage 9 shrug")

    `create`, `open`, `do`, `show` and `close` are public. The rest serves Ebbtide's own window, and may change.
    """

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        try:
            self.state = file.load()
            check_playable(self.state)
        except BaseException:
            file.close()
            raise

    @classmethod
    def create(cls, path: str | PathLike[str], *, rules: str = "both", tier: int = 1) -> Self:
        """Make a new, empty campaign. `rules` is `tidal`, `dwindle` or `both`."""
        name = Path(path).stem.encode(errors="replace").decode()[:200]
        return cls.create_from(path, State(Party(" ".join(name.split()) or "Campaign", games_named(rules), tier)))

    @classmethod
    def create_from(cls, path: str | PathLike[str], state: State) -> Self:
        """Make a new campaign that starts in this state, with no history."""
        if Path(path).suffix.lower() != SUFFIX:
            raise Refusal(f"A campaign's file name ends in {SUFFIX}, and '{Path(path).name}' does not.")
        check_playable(state)
        CampaignFile.create(Path(path), state)
        return cls.open(path)

    @classmethod
    def open(cls, path: str | PathLike[str], *, read_only: bool = False) -> Self:
        """Only one program may have a campaign open for writing; any number may read it."""
        return cls(CampaignFile(Path(path), read_only))

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def do(self, line: str, *, dice: Random | None = None) -> list[str]:
        """Play a move line, `undo` or `redo`, and return its log lines. It rolls missing dice and declines offers."""
        if fold(line) == "undo":
            return [f"Undone: {self.undo().label}"]
        if fold(line) == "redo":
            return [f"Redone: {self.redo().label}"]
        entry = self.play(read_line(self.state, line), generator=dice or Random())
        return [str(line) for line in entry.lines] if entry else []

    def show(self) -> dict[str, Any]:
        """Return what `ebbtide show --json` prints."""
        return overview(self.state)

    @property
    def path(self) -> Path:
        return self._file.path

    def play(self, call: Call, answers: Answers | None = None, generator: Random | None = None) -> Entry | None:
        """Play a move as one transaction. Returns None if it did nothing, and raises `Unanswered` if it needs more."""
        tried = attempt(self.state, call, answers, generator)
        if tried.questions:
            raise Unanswered(tried.questions)
        table = tried.table
        return self._record(table.state, call.move, table.label, table.lines, table.ask.throws)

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
        self._file.travel(state := self._with(entry.changes), entry.changes, entry.id)
        self.state = state
        return entry

    def undo_through(self, entry: int) -> None:
        """Undo this entry and every later one, in one transaction."""
        if entry > self._file.cursor:
            raise Refusal("That move is already undone.")
        changes = self._changes_back_through(entry)
        with self._file.transaction() as connection:
            cursor = history.id_before(connection, entry)
        self._file.travel(state := self._with(changes), changes, cursor)
        self.state = state

    def reverse(self, key: int) -> Entry | None:
        """Take back one old entry as a new move, keeping what followed. Refuses if a later move built on it."""
        entries = self._between(key - 1, self._file.cursor)
        if not entries or entries[0].id != key:
            raise Refusal("That move is undone, so there is nothing to reverse.")
        entry, *later = entries
        if not entry.changes:
            raise Refusal(f"'{entry.label}' changed nothing, so there is nothing to reverse.")
        for other in later:
            if any(mine.overlaps(theirs) for mine in entry.changes for theirs in other.changes):
                raise Refusal(
                    f"'{entry.label}' cannot be reversed alone: '{other.label}' changed the same thing later."
                )
        try:
            state = self._with([change.flipped() for change in reversed(entry.changes)])
        except Refusal as refusal:
            raise Refusal(f"'{entry.label}' cannot be reversed alone. {refusal}") from None
        return self._record(state, "reverse", f"Reverse: {entry.label}", [LogLine("", f"Reversed: {entry.label}.")], ())

    def next_undo(self) -> Entry | None:
        return next(iter(self._between(self._file.cursor - 1, self._file.cursor)), None)

    def next_redo(self) -> Entry | None:
        return next(iter(self._between(self._file.cursor, None, limit=1)), None)

    def log(self, query: LogQuery) -> list[Entry]:
        with self._file.transaction() as connection:
            return history.page(connection, query, self._file.cursor)

    def recent(self, limit: int) -> list[Entry]:
        """The last moves that are not undone, newest first."""
        return self.log(LogQuery(before=self._file.cursor + 1, limit=limit))

    def chapters(self) -> list[Chapter]:
        with self._file.transaction() as connection:
            return history.chapters(connection)

    def state_before_fight(self, fight: int) -> State | None:
        """The campaign as it was when a fight was started, if the history goes back so far."""
        with self._file.transaction() as connection:
            first = history.first_of_fight(connection, fight)
        state = self._with(self._changes_back_through(first)) if 0 < first <= self._file.cursor else None
        return state if state and state.fight is None else None

    def add_portrait(self, image: bytes) -> str:
        """Store a picture outside the history, and return the digest that a character refers to it by."""
        return self._file.add_portrait(image)

    def portrait(self, digest: str) -> bytes | None:
        return self._file.portrait(digest) if digest else None

    def _record(
        self, state: State, move: str, label: str, lines: Sequence[LogLine], throws: Sequence[Throw]
    ) -> Entry | None:
        changes = changes_between(self.state, state)
        if not changes and not lines:
            return None
        fight = state.fight or self.state.fight
        where = (state.party.session, fight.id if fight else 0, fight.name if fight else "")
        entry = Entry(
            0, int(time.time()), move, label or move.capitalize(), *where, tuple(lines), tuple(throws), changes
        )
        entry = self._file.commit(state, entry)
        self.state = state
        return entry

    def _between(self, after: int, through: int | None, limit: int | None = None) -> list[Entry]:
        with self._file.transaction() as connection:
            return history.between(connection, after, through, self._file.cursor, limit)

    def _changes_back_through(self, entry: int) -> list[Change]:
        entries = self._between(entry - 1, self._file.cursor)
        return [change.flipped() for one in reversed(entries) for change in reversed(one.changes)]

    def _with(self, changes: Sequence[Change]) -> State:
        try:
            state = applied(self.state, changes)
        except ValueError as error:
            raise Refusal(f"The history of {self.path.name} is damaged here: {error}.") from error
        check_playable(state, since=self.state)
        return state

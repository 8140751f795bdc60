"""The one door to a campaign: open it, play a move, read it, copy it and close it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.entry import Entry
from ebbtide.model.names import fold
from ebbtide.model.placeholders import is_unnamed
from ebbtide.model.state import GAME_KEYS, GameKey, Party, State
from ebbtide.moves.ask import Answers, Unanswered
from ebbtide.moves.move import Call
from ebbtide.moves.recording import recorded
from ebbtide.refusal import Refusal
from ebbtide.rules.correction import correction_in, is_a_correction
from ebbtide.rules.registry import Attempt, attempt, check_playable, read_line, registry_of
from ebbtide.storage import atomic_copy, backups
from ebbtide.storage.file import CampaignFile
from ebbtide.storage.register import look_up
from ebbtide.timeline import Reversal, Timeline, entry_reversing, new_entry
from ebbtide.views.overview import overview
from ebbtide.views.story.treasure_tables import with_treasure_tables

SUFFIX = atomic_copy.SUFFIX
_RULES: dict[str, tuple[GameKey, ...]] = {"tidal": ("tidal",), "dwindle": ("dwindle",), "both": GAME_KEYS}


def games_named(rules: str) -> tuple[GameKey, ...]:
    if rules not in _RULES:
        raise Refusal(f"The rules are tidal, dwindle or both, not '{rules}'.")
    return _RULES[rules]


class Campaign(Timeline):
    """A campaign file. Each move is saved before it returns, and a `Refusal` means that nothing changed.

        with Campaign.open("tides.ebbtide") as campaign:
            campaign.do("Bo damage 9 shrug")

    `create`, `open`, `do`, `show` and `close` are public. The rest serves Ebbtide's own window, and may change.
    """

    def __init__(self, file: CampaignFile) -> None:
        super().__init__(file)
        self._opened_at = file.contents.revision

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
    def identity(self) -> str:
        """A random word that stays with the file, and its copies, wherever they go.

        A file of an older format that is only being read has none, so its key on this computer stands in.
        """
        return self._file.identity or look_up(self.path).key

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
            entry = new_entry(before, table.state, call.move, called, table.label, table.lines, table.ask.throws)
            entry = replace(entry, events=table.events)
            entries = [entry_reversing(correcting), entry] if correcting else [entry]
            return self._record(table.state, entries, call.args.get("typing") or _naming(call, before, table.state))

    def lent(self) -> AbstractContextManager[None]:
        """Let another thread store a move. Meanwhile this thread's moves are refused, and its reads wait their turn."""
        return self._file.lent()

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


def _naming(call: Call, before: State, after: State) -> str:
    """Return a mark that making something blank shares with naming it, so that the two in a row are one entry."""
    if call.move in ("save", "new character") and is_unnamed(after.entity(after.last_id)):
        return f"naming {after.last_id}"
    key = call.args.get("key", 0) if call.move == "edit" else 0
    was, now = before.entity(key), after.entity(key)
    return f"naming {key}" if was and now and is_unnamed(was) and now.name != was.name else ""


@contextmanager
def _storable() -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        # Such as a byte from the command line that is not text in the terminal's encoding.
        raise Refusal("That text holds a character that cannot be stored.") from None

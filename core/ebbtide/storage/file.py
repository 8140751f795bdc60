"""An open campaign file: loading the state, and writing one move as one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import RLock, get_ident

from filelock import BaseFileLock, FileLock, Timeout
from msgspec.structs import replace
from sqlalchemy import Connection, insert, select

from ebbtide.model.changes import Change
from ebbtide.model.entry import Entry
from ebbtide.model.state import State
from ebbtide.refusal import Refusal
from ebbtide.storage import backups, history
from ebbtide.storage.atomic_copy import check_writable, copy_pages, new_campaign, snapshot
from ebbtide.storage.backup_folder import is_backup
from ebbtide.storage.checks import check_last_move, check_state
from ebbtide.storage.database import pragma, transaction
from ebbtide.storage.digests import digests_in
from ebbtide.storage.faults import Damaged, Displaced, Foreign, InUse, Unwritable, plain_errors
from ebbtide.storage.identity import marks_of
from ebbtide.storage.reading import admit, brought_up_to_date, is_outdated, located
from ebbtide.storage.register import register
from ebbtide.storage.rows import Contents, write_rows
from ebbtide.storage.tables import portraits
from ebbtide.storage.write_campaign import write_campaign, write_without_history

_RESCUE = "Nothing was changed. Save a copy to keep what is on screen."


class CampaignFile:
    """`contents` is what the file holds, and changes only once a write is safely on the disk."""

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path = located(path)
        self.read_only = read_only
        self._lock: BaseFileLock | None = None
        # Held while the file, or what is remembered of it, is in use. It matters only while that is `lent`.
        self.turn = RLock()
        self._lender: int | None = None
        self._offered: dict[str, bytes] = {}
        with plain_errors(self.path):
            self._stamp = _stamp(self.path)
            self._connection, self.contents, outdated = self._load()
            try:
                if not read_only:
                    self._become_writer(outdated)
                # Read now, since a copy may be wanted when the file has gone.
                marks = marks_of(self.path)
                self.identity = marks.identity if marks else ""
            except BaseException:
                self.close()
                raise

    @staticmethod
    def create(path: Path, state: State) -> None:
        with new_campaign(path) as connection:
            write_campaign(connection, state, {})

    @property
    def closed(self) -> bool:
        return self._connection.closed

    def close(self) -> None:
        with self.turn:
            self._connection.close()
        if self._lock:
            # Deleted while it is still held, or two programs could each lock a file of this name.
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()
            self._lock = None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        self._check_open()
        with self.turn, plain_errors(self.path), transaction(self._connection) as connection:
            yield connection

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Leave the writing to another thread, which must have finished by the end of the block."""
        self.check_not_lent()
        self._lender = get_ident()
        try:
            yield
        finally:
            self._lender = None

    def commit(self, state: State, entries: Sequence[Entry], replacing: bool = False) -> Entry:
        """Write entries, perhaps `replacing` the last, with their rows and pictures. Returns the last, with its id."""
        changes = [change for entry in entries for change in entry.changes]
        images = self._offered if self._offered and self._offered.keys() & digests_in(changes) else {}
        with self._writing() as connection:
            if replacing:
                # The cursor points at the entry that goes, until the rows are written.
                connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
            key = self.contents.cursor - replacing
            for entry in entries:
                key = history.append(connection, entry, key)
            for digest, image in images.items():
                connection.execute(insert(portraits).prefix_with("OR IGNORE"), {"digest": digest, "image": image})
            contents = write_rows(connection, state, {change.row for change in changes}, key)
        self.contents = contents
        images.clear()
        return replace(entries[-1], id=key)

    def travel(self, state: State, changes: Iterable[Change], cursor: int) -> None:
        """Write the rows that undo or redo changed, and move the cursor."""
        with self._writing() as connection:
            contents = write_rows(connection, state, {change.row for change in changes}, cursor)
        self.contents = contents

    def add_portraits(self, images: Sequence[bytes]) -> list[str]:
        """Hold pictures until a move refers to one of them, so that a move that is refused leaves none in the file."""
        digests = [sha256(image).hexdigest() for image in images]
        self._offered.update(zip(digests, images, strict=True))
        return digests

    def portrait(self, digest: str) -> bytes | None:
        if digest in self._offered:
            return self._offered[digest]
        with self.transaction() as connection:
            image = connection.scalar(select(portraits.c.image).where(portraits.c.digest == digest))
        return image if isinstance(image, bytes) and sha256(image).hexdigest() == digest else None

    def copy_into(self, target: Connection, with_history: bool) -> bool:
        """Write `contents` to an empty database, whatever has become of the file. Returns whether the history went."""
        self._check_open()
        self.check_not_lent()
        if with_history and (copy := self._sound_snapshot()):
            with copy:
                copy_pages(copy, target)
            return True
        write_without_history(target, self.contents.state, self.portrait, self.identity)
        return False

    def back_up_what_is_open(self) -> None:
        """Keep `contents` among this campaign's backups, whatever is now at its path."""
        backups.keep(self._registered, lambda copy: self.copy_into(copy, with_history=True), "rescue", None)

    def check_in_place(self) -> None:
        """Refuse unless the file at the path still holds `contents`. Costs one `stat` when nothing has touched it."""
        if self._lender == get_ident():
            return  # The other thread's write would look like a stranger's, and it checks for itself.
        stamp = _stamp(self.path)
        if stamp is None:
            raise Displaced(f"{self.path.name} was moved, renamed or deleted while it was open. {_RESCUE}")
        with plain_errors(self.path):
            if stamp == self._stamp and self._is_untouched():
                return
            # A sync program may have put back the very same campaign. Only a new connection can tell.
            with suppress(Damaged, Foreign), plain_errors(self.path):
                connection, contents, outdated = self._load()
                if contents == self.contents and not outdated:
                    self._adopt(connection, stamp)
                    return
                connection.close()
        raise Displaced(f"{self.path.name} was replaced or changed by another program while it was open. {_RESCUE}")

    def _sound_snapshot(self) -> Connection | None:
        """The connection still reads a file that was moved or deleted, but not one written over or unplugged."""
        with suppress(Refusal), plain_errors(self.path), ExitStack() as unwanted:
            copy = unwanted.enter_context(snapshot(self._connection))
            if backups.verified(self.path, copy) == self.contents:
                unwanted.pop_all()
                return copy
        return None

    def _is_untouched(self) -> bool:
        # A clock's tick can hide a write from the stamp, but not from SQLite's own count.
        with suppress(Damaged, Foreign), plain_errors(self.path):
            return bool(pragma(self._connection, "data_version") == self._version)
        return False

    def _load(self) -> tuple[Connection, Contents, bool]:
        """An outdated file is read through an upgraded copy, and says so."""
        connection = admit(self.path)
        try:
            if outdated := is_outdated(connection):
                with connection:
                    connection = brought_up_to_date(self.path, connection)
            with transaction(connection):
                contents = check_state(connection)
                if not self.read_only:
                    check_last_move(connection, contents.cursor)
                connection.info["version"] = pragma(connection, "data_version")
        except BaseException:
            connection.close()
            raise
        return connection, contents, outdated

    @property
    def _version(self) -> int:
        return int(self._connection.info["version"])

    def _adopt(self, connection: Connection, stamp: tuple[int, ...] | None) -> None:
        self._connection.close()
        self._connection, self._stamp = connection, stamp

    def _become_writer(self, outdated: bool) -> None:
        """The lock comes last, so that none is made beside a file that is refused."""
        if is_backup(self.path):
            raise Unwritable(f"{self.path.name} is a backup, and stays as it is. Restore it, or save a copy of it.")
        check_writable(self.path, self.path)
        check_writable(self.path, self.path.parent)
        self._lock = _locked(self.path)
        if _stamp(self.path) != self._stamp or not self._is_untouched():
            outdated = self._reload()
        if outdated:
            backups.back_up(self.path, "upgrade")
            with admit(self.path) as original:
                copy_pages(self._connection, original)  # One transaction, like a move.
            self._reload()
        if pragma(self._connection, "journal_mode") == "wal":
            pragma(self._connection, "journal_mode=DELETE")
        self._registered = register(self.path)

    def _reload(self) -> bool:
        stamp = _stamp(self.path)
        connection, self.contents, outdated = self._load()
        self._adopt(connection, stamp)
        return outdated

    def _check_open(self) -> None:
        if self.closed:
            raise Refusal(f"{self.path.name} is closed.")

    def check_not_lent(self) -> None:
        if self._lender == get_ident():
            raise Refusal("An import is being stored. Try again in a moment.")

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        self._check_open()
        self.check_not_lent()
        if self.read_only:
            raise Unwritable(f"{self.path.name} is open for reading only. Save a copy to play on.")
        self.check_in_place()
        with self.transaction() as connection:
            check_writable(self.path, self.path)
            check_writable(self.path, self.path.parent)
            # This read holds the file from here on, so nothing can slip in after the test above.
            if pragma(connection, "data_version") != self._version:
                raise Displaced(f"{self.path.name} was changed by another program while it was open. {_RESCUE}")
            yield connection
        stamp = _stamp(self.path)
        if stamp and self._stamp and stamp[:2] == self._stamp[:2]:
            self._stamp = stamp


def _locked(campaign: Path) -> BaseFileLock:
    """The lock is on a file beside the campaign: opening the campaign itself would drop SQLite's own locks on POSIX."""
    lock = FileLock(campaign.with_name(f".{campaign.name}.lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(f"{campaign.name} is open in another Ebbtide. Make the move there, or close it first.") from None
    return lock


def _stamp(path: Path) -> tuple[int, ...] | None:
    """Which file this is, then what changes when it is written to."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode

"""Copying a live database, and making a new file appear whole or not at all."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection

from ebbtide.flushing import flush_to_disk
from ebbtide.folders import check_allowed
from ebbtide.refusal import Refusal
from ebbtide.storage.database import connect, driver, pragma, scratch
from ebbtide.storage.faults import Unwritable, plain_errors

SUFFIX = ".ebbtide"
# SQLite adds "-journal" to the name, and most disks stop at 255 bytes.
_NAME_BYTES = 247
_STEP_PAGES = 256
_RESTARTS = 3
_ABANDONED_SECONDS = 3600


class _Overtaken(Exception):
    """Moves keep coming faster than the copy."""


def copy_pages(source: Connection, target: Connection) -> None:
    """Copy one moment of the source. It is locked a megabyte at a time, so a move made meanwhile hardly waits."""
    left, restarts = sys.maxsize, 0

    def stepped(status: int, remaining: int, total: int) -> None:
        nonlocal left, restarts
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            # The driver would try again for ever.
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error
        left, restarts = remaining, restarts + (remaining >= left)
        if remaining and restarts > _RESTARTS:
            raise _Overtaken

    try:
        driver(source).backup(driver(target), pages=_STEP_PAGES, progress=stepped)
    except _Overtaken:
        driver(source).backup(driver(target), progress=stepped)


def snapshot(source: Connection) -> Connection:
    """A private copy, for slow work that must neither hold the file nor change it."""
    copy = scratch()
    try:
        copy_pages(source, copy)
    except BaseException:
        copy.close()
        raise
    return copy


class Draft:
    """A database under a hidden name, which is deleted unless it is published."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / f".ebbtide-{os.urandom(6).hex()}.part"
        self.path.touch(exist_ok=False)

    def __enter__(self) -> "Draft":
        try:
            self.connection = connect(self.path)
            # Nobody sees a draft until it is whole and flushed, so it needs no protection of its own.
            pragma(self.connection, "journal_mode=MEMORY")
            pragma(self.connection, "synchronous=OFF")
        except BaseException:
            self.path.unlink()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.connection.close()
        self.path.unlink(missing_ok=True)

    def publish(self, target: Path) -> None:
        """Give it its name. It never takes the place of another file."""
        self.connection.close()
        _flush(self.path, os.O_RDWR)
        _check_free(target)
        # The journal of a deleted campaign of this name would be rolled back into the new one.
        for leftover in ("-journal", "-wal", "-shm"):
            Path(f"{target}{leftover}").unlink(missing_ok=True)
        try:
            os.link(self.path, target)
        except OSError:
            # FAT and some network disks have no links.
            _check_free(target)
            self.path.rename(target)
        with suppress(OSError):  # Windows cannot flush a folder.
            _flush(target.parent, os.O_RDONLY)
        _sweep(target.parent)


@contextmanager
def new_campaign(path: Path) -> Iterator[Connection]:
    """Yield an empty database, which becomes the file at `path` if the block ends well."""
    if path.suffix.lower() != SUFFIX:
        raise Refusal(f"A campaign's file name ends in {SUFFIX}, and '{path.name}' does not.")
    if len(os.fsencode(path.name)) > _NAME_BYTES or "\0" in str(path):
        raise Refusal("That file name is too long, or holds a character that no file name can. Choose another.")
    check_allowed(path)
    with plain_errors(path):
        _check_free(path)
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent}.")
        check_writable(path, path.parent)
        with Draft(path.parent) as draft:
            yield draft.connection
            draft.publish(path)


def check_writable(campaign: Path, place: Path) -> None:
    """`place` is the campaign or its folder. A read-only mark holds even for a user who could override it."""
    # On Windows a folder's read-only mark means only that it has its own icon.
    marked = not place.stat().st_mode & 0o222 and (sys.platform != "win32" or place == campaign)
    if marked or not os.access(place, os.W_OK):
        what = campaign.name if place == campaign else f"The folder of {campaign.name}"
        raise Unwritable(f"{what} is read-only, so nothing was changed. Allow writing to it, or use a copy elsewhere.")


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path.name} already exists. Choose another name.")


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        flush_to_disk(descriptor)
    finally:
        os.close(descriptor)


def _sweep(folder: Path) -> None:
    """Delete the drafts that crashes left behind."""
    with suppress(OSError):
        for draft in folder.glob(".ebbtide-*.part"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()

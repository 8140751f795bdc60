"""What can go wrong with a file, in words that say what to do about it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from ebbtide.refusal import Refusal

# SQLite and its driver report these under no code of their own. In a campaign, only damage can cause them.
_CONTENTS_AT_FAULT = (
    "Could not decode to UTF-8",
    "malformed",
    "no such table",
    "no such column",
    "unsupported file format",
    "vtable constructor failed",
    "invalid fts5 file format",
)


class Damaged(Refusal):
    """The file is not whole, so a backup is the way forward."""

    def __init__(self, path: Path, cause: str) -> None:
        self.cause = cause.rstrip(".")
        super().__init__(f"{path.name} is damaged: {self.cause}. It was left as it is. Restore a backup of it.")


class Foreign(Refusal):
    """Some other kind of file, or a campaign whose first bytes were destroyed."""


class Missing(Refusal):
    """Nothing is there."""


class InUse(Refusal):
    """Another Ebbtide writes to it. It can still be read."""


class Unwritable(Refusal):
    """The file, its folder or its disk takes no writing. It can still be read."""


class Displaced(Refusal):
    """The open file is no longer the one at its path."""


class Unsound(Exception):
    """Something read from a file is wrong. `plain_errors` says which file."""


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and of the system into refusals about this file."""
    try:
        yield
    except Unsound as error:
        raise Damaged(path, str(error)) from error
    except DBAPIError as error:
        raise _from_sqlite(path, error.orig) from error
    except sqlite3.Error as error:
        raise _from_sqlite(path, error) from error
    except UnicodeDecodeError as error:
        # SQLite's message quotes the broken bytes.
        raise Damaged(path, "parts of it are scrambled") from error
    except OSError as error:
        raise _from_system(path, error) from error


def foreign(path: Path) -> Foreign:
    return Foreign(f"{path.name} is not an Ebbtide campaign. It was left as it is.")


def busy(path: Path) -> Refusal:
    return Refusal(f"Another program is holding {path.name}, so nothing was changed. Close it and try again.")


def _full(path: Path) -> Refusal:
    return Unwritable(f"The disk is full, so {path.name} could not be saved. Nothing was changed. Free some space.")


def _forbidden(path: Path) -> Refusal:
    return Unwritable(f"{path.name} cannot be written: it or its folder is read-only. Nothing was changed.")


def _from_sqlite(path: Path, error: BaseException | None) -> Refusal:
    if isinstance(error, sqlite3.ProgrammingError):
        raise error
    # The low byte is the primary code. The driver's own errors have none.
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return _full(path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return _forbidden(path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return busy(path)
        case sqlite3.SQLITE_NOTADB:
            return foreign(path)
        case sqlite3.SQLITE_CANTOPEN:
            return Refusal(f"{path.name} could not be opened. Check that you may use it and its folder.")
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_NOLFS:
            return Refusal(
                f"{path.name} could not be saved or read: its disk is full, failing or unplugged. Nothing was changed."
            )
        case sqlite3.SQLITE_CORRUPT:
            return Damaged(path, "parts of it are missing or scrambled")
    cause = str(error)[:200].rstrip(".")
    if cause.startswith(_CONTENTS_AT_FAULT):
        return Damaged(path, cause)
    return Refusal(f"{path.name} could not be used: SQLite says '{cause}'. Nothing was changed. Try a copy elsewhere.")


def _from_system(path: Path, error: OSError) -> Refusal:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _full(path)
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return _forbidden(path)
    return Refusal(f"{path.name} could not be used: {(error.strerror or str(error)).lower()}. Nothing was changed.")

"""A campaign's identity: a random word in its file, which stays the same when the file is renamed, moved or copied."""

import re
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from sqlalchemy import Connection, insert

from ebbtide.storage.database import header, peek
from ebbtide.storage.tables import APPLICATION_ID, identity

_FIRST_FORMAT_WITH_ONE = 3
_WORD = re.compile("[0-9a-f]{32}")


class Marks(NamedTuple):
    """What tells one campaign's file from another's. A file of an older format has "" for its `identity`."""

    identity: str
    revision: int


def write_identity(connection: Connection, word: str = "") -> None:
    """Give the database this identity, or else a new one."""
    connection.execute(insert(identity), {"id": 1, "word": word or uuid4().hex})


def marks_of(path: Path) -> Marks | None:
    """Read a file's marks without checking the rest of it. Returns None if it is gone, foreign or too damaged."""
    with suppress(sqlite3.Error, OSError, ValueError):
        if not path.is_file():
            return None
        application, version = header(path)
        if application != APPLICATION_ID:
            return None
        with peek(path) as file:
            [(revision,)] = file.execute("SELECT revision FROM bookmark").fetchall()
            if version < _FIRST_FORMAT_WITH_ONE:
                return Marks("", revision)
            [(word,)] = file.execute("SELECT word FROM identity").fetchall()
        if _WORD.fullmatch(str(word)):
            return Marks(word, revision)
    return None

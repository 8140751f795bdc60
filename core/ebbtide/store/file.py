"""An open campaign file: loading the state, and writing one move as one transaction."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, delete, insert, select, update
from sqlalchemy.exc import DBAPIError

from ebbtide.model.changes import Change, Row, read_row
from ebbtide.model.entry import Entry
from ebbtide.model.state import SHELVES, State
from ebbtide.refusal import Refusal
from ebbtide.store import history
from ebbtide.store.database import connect
from ebbtide.store.lock import WriterLock
from ebbtide.store.tables import APPLICATION_ID, CREATE_WORD_INDEX, FORMAT, SHELF, bookmark, portraits, schema


class CampaignFile:
    """`cursor` is the id of the last entry that is not undone, or 0."""

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path = path.resolve()
        if not self.path.is_file():
            raise Refusal(f"There is no campaign at {path}.")
        with _plain_errors(self.path):
            self._connection = connect(self.path, "rw")
            self._check_format()
            self._lock = None if read_only else WriterLock(self.path)
        self.cursor = 0

    @staticmethod
    def create(path: Path, state: State) -> None:
        if path.exists():
            raise Refusal(f"{path.name} already exists. Choose another name.")
        with _plain_errors(path), connect(path, "rwc") as connection, connection.begin():
            connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version={FORMAT}")
            schema.create_all(connection, checkfirst=False)
            connection.exec_driver_sql(CREATE_WORD_INDEX)
            connection.execute(insert(bookmark), {"id": 1, "cursor": None, "last_id": state.last_id})
            things = [(shelf, str(key)) for shelf in SHELVES.values() for key in getattr(state, shelf)]
            _write_rows(connection, state, [("party",), ("fight",), *things])

    def close(self) -> None:
        self._connection.close()
        if self._lock:
            self._lock.release()
            self._lock = None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with _plain_errors(self.path), self._connection.begin():
            yield self._connection

    def load(self) -> State:
        with self.transaction() as connection:
            cursor, last_id = connection.execute(select(bookmark.c.cursor, bookmark.c.last_id)).one()
            values = {
                name: [shelf.value(row) for row in connection.execute(select(*shelf.columns))]
                for name, shelf in SHELF.items()
            }
        self.cursor = cursor or 0
        shelves: dict[str, Any] = {shelf: {thing.id: thing for thing in values[shelf]} for shelf in SHELVES.values()}
        return State(party=values["party"][0], fight=next(iter(values["fight"]), None), last_id=last_id, **shelves)

    def commit(self, state: State, entry: Entry) -> Entry:
        """Write the rows that a move changed, and its entry. Returns the entry with its id."""
        with self._writing() as connection:
            key = history.append(connection, entry, self.cursor)
            _write(connection, state, entry.changes, key)
        self.cursor = key
        return replace(entry, id=key)

    def travel(self, state: State, changes: Iterable[Change], cursor: int) -> None:
        """Write the rows that undo or redo changed, and move the cursor."""
        with self._writing() as connection:
            _write(connection, state, changes, cursor)
        self.cursor = cursor

    def add_portrait(self, image: bytes) -> str:
        digest = sha256(image).hexdigest()
        with self._writing() as connection:
            connection.execute(insert(portraits).prefix_with("OR IGNORE"), {"digest": digest, "image": image})
        return digest

    def portrait(self, digest: str) -> bytes | None:
        with self.transaction() as connection:
            image: bytes | None = connection.scalar(select(portraits.c.image).where(portraits.c.digest == digest))
            return image

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        if self._lock is None:
            raise Refusal(f"{self.path.name} is open for reading only.")
        with self.transaction() as connection:
            yield connection

    def _check_format(self) -> None:
        with self.transaction() as connection:
            if connection.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise Refusal(f"{self.path.name} is not an Ebbtide campaign.")
            if connection.exec_driver_sql("PRAGMA user_version").scalar() != FORMAT:
                raise Refusal(f"{self.path.name} was made by a newer Ebbtide. Update Ebbtide to open it.")


def _write(connection: Connection, state: State, changes: Iterable[Change], cursor: int) -> None:
    _write_rows(connection, state, {change.row for change in changes})
    connection.execute(update(bookmark), {"cursor": cursor or None, "last_id": state.last_id})


def _write_rows(connection: Connection, state: State, rows: Iterable[Row]) -> None:
    written = defaultdict(list)
    for row in sorted(rows):
        shelf, value = SHELF[row[0]], read_row(state, row)
        if row == ("fight",):
            connection.execute(delete(shelf.table))
        if value is not None:
            written[shelf].append(shelf.row(value))
        elif len(row) > 1:
            connection.execute(delete(shelf.table).where(shelf.table.c.id == int(row[1])))
    for shelf, values in written.items():
        connection.execute(insert(shelf.table).prefix_with("OR REPLACE"), values)


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError, msgspec.DecodeError) as error:
        raise Refusal(f"{path.name} could not be used: {getattr(error, 'orig', error)}.") from error

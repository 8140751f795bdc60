"""The way between a state and the rows that hold it."""

import os
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select, update

from ebbtide.model.changes import Row, read_row
from ebbtide.model.state import COLLECTIONS, State
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import check_playable
from ebbtide.storage.faults import Unsound
from ebbtide.storage.tables import CREATE_WORD_INDEX, ROW_TABLES, UNREADABLE, bookmark, schema

_MOVE_BOOKMARK = update(bookmark)


class Contents(Struct, frozen=True):
    """`cursor` is the id of the last entry that is not undone, or 0. `revision` differs after every write."""

    state: State
    cursor: int
    revision: int


def read_contents(connection: Connection) -> Contents:
    """Raises `Unsound` unless the rows hold a state that can be played."""
    values = {}
    for name, row_table in ROW_TABLES.items():
        rows = connection.execute(row_table.read_all).all()
        try:
            values[name] = row_table.values(rows)
        except UNREADABLE as error:
            raise Unsound(f"a row of its {name} cannot be read ({str(error)[:200]})") from error
    marks = [tuple(row) for row in connection.execute(select(*bookmark.c["cursor", "last_id", "revision"]))]
    try:
        [(cursor, last_id, revision)] = msgspec.convert(marks, list[tuple[int | None, int, int]])
    except UNREADABLE as error:
        raise Unsound("its place in the history is lost") from error
    if len(values["party"]) != 1 or len(values["fight"]) > 1:
        raise Unsound("it must hold one party and at most one fight")
    collections: dict[str, Any] = {
        row_table: {entity.id: entity for entity in values[row_table]} for row_table in COLLECTIONS.values()
    }
    state = State(party=values["party"][0], fight=next(iter(values["fight"]), None), last_id=last_id, **collections)
    try:
        check_playable(state)
    except Refusal as refusal:
        raise Unsound(str(refusal)) from refusal
    return Contents(state, cursor or 0, revision)


def write_first(connection: Connection, state: State) -> None:
    """Make the tables in an empty database, and fill them."""
    schema.create_all(connection, checkfirst=False)
    connection.exec_driver_sql(CREATE_WORD_INDEX)
    connection.execute(insert(bookmark), {"id": 1, "cursor": None, "last_id": 0, "revision": 0})
    entities = [(name, str(key)) for name in COLLECTIONS.values() for key in getattr(state, name)]
    write_rows(connection, state, [("party",), ("fight",), *entities], 0)


def write_rows(connection: Connection, state: State, rows: Iterable[Row], cursor: int) -> Contents:
    """Bring these rows, and the bookmark, into line with the state."""
    written = defaultdict(list)
    for row in sorted(rows):
        row_table, value = ROW_TABLES[row[0]], read_row(state, row)
        if row == ("fight",):
            connection.execute(delete(row_table.table))
        if value is not None:
            written[row_table].append(row_table.row(value))
            # Values are not typed as they are made, and one that cannot be read back would shut the whole campaign.
            try:
                row_table.decoder.decode(msgspec.json.encode(value))
            except UNREADABLE as error:
                raise Refusal(f"That cannot be stored in the {row[0]}: {error}.") from error
        elif len(row) > 1:
            connection.execute(delete(row_table.table).where(row_table.table.c.id == int(row[1])))
    for row_table, values in written.items():
        connection.exec_driver_sql(row_table.put, values)
    revision = int.from_bytes(os.urandom(6))
    connection.execute(_MOVE_BOOKMARK, {"cursor": cursor or None, "last_id": state.last_id, "revision": revision})
    return Contents(state, cursor, revision)

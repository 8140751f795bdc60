"""Taking the tables of a database, their rows and their history one format on, as `model/formats` describes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import msgspec
from sqlalchemy import Boolean, Column, Connection, Integer, Text, column, delete, insert, literal, table
from sqlalchemy.types import TypeEngine

from ebbtide.model.changes import Change
from ebbtide.model.formats.differences import DroppedField, NewCollection, NewField
from ebbtide.model.formats.layout import Layout
from ebbtide.model.formats.upgrade import Upgrade
from ebbtide.storage.faults import Unsound
from ebbtide.storage.tables import UNREADABLE

if TYPE_CHECKING:
    from alembic.operations import Operations

_SINGLE = ("party", "fight")
_PLAIN: dict[type, type[TypeEngine[Any]]] = {int: Integer, str: Text, bool: Boolean}
_CHANGES = msgspec.json.Decoder(tuple[Change, ...])


def upgrade_tables(operations: "Operations", upgrade: Upgrade) -> None:
    connection = operations.get_bind()
    state = _read_state(connection, upgrade.layout)
    try:
        _upgrade_history(connection, upgrade, state)
    except (LookupError, AttributeError, TypeError) as error:
        raise Unsound("its history does not lead to what it holds") from error
    _alter_tables(operations, upgrade)
    json_columns = upgrade.layout.changed_by(upgrade.differences, holds={}).json_columns
    _write_state(connection, upgrade.value("State", state), json_columns)


def _read_state(connection: Connection, layout: Layout) -> dict[str, Any]:
    state: dict[str, Any] = {}
    for name, json_columns in layout.json_columns.items():
        rows = [dict(row) for row in connection.exec_driver_sql(f"SELECT * FROM {name}").mappings()]
        for row in rows:
            try:
                row |= {field: msgspec.json.decode(row[field]) for field in json_columns}
            except UNREADABLE as error:
                raise Unsound(f"a row of its {name} cannot be read ({str(error)[:200]})") from error
            row |= {field: bool(row[field]) for field in layout.truth_columns.get(name, ())}
        state[name] = next(iter(rows), None) if name in _SINGLE else {str(row["id"]): row for row in rows}
    del state["party"]["id"]
    return state


def _upgrade_history(connection: Connection, upgrade: Upgrade, state: dict[str, Any]) -> None:
    cursor = connection.exec_driver_sql("SELECT cursor FROM bookmark").scalar() or 0
    for undone, which in ((False, "id <= ? ORDER BY id DESC"), (True, "id > ? ORDER BY id")):
        rows = connection.exec_driver_sql(f"SELECT id, changes FROM history WHERE {which}", (cursor,)).all()
        upgraded = upgrade.history(state, _readable(row.changes for row in rows), undone)
        for (key, stored), changes in zip(rows, map(_json, upgraded), strict=False):
            if changes != stored:
                connection.exec_driver_sql("UPDATE history SET changes = ? WHERE id = ?", (changes, key))


def _readable(stored: Iterable[str]) -> Iterator[tuple[Change, ...]]:
    """Undo and redo stop at a damaged entry, so those beyond it stay as they are."""
    with suppress(*UNREADABLE):
        yield from map(_CHANGES.decode, stored)


def _alter_tables(operations: "Operations", upgrade: Upgrade) -> None:
    for one in upgrade.differences:
        if isinstance(one, NewCollection):
            columns = (Column(name, _PLAIN.get(kind, Text), nullable=False) for name, kind in one.columns.items())
            operations.create_table(one.name, Column("id", Integer, primary_key=True, autoincrement=False), *columns)
        elif isinstance(one, DroppedField) and (name := upgrade.layout.table_of(one.kind)):
            operations.drop_column(name, one.name)
        elif isinstance(one, NewField) and (name := upgrade.layout.table_of(one.kind)):
            value = _json(one.value) if one.is_json else one.value
            added = Column(one.name, _PLAIN[type(value)], nullable=False, server_default=literal(value))
            operations.add_column(name, added)


def _write_state(connection: Connection, state: dict[str, Any], json_columns: dict[str, set[str]]) -> None:
    for name, nested in json_columns.items():
        connection.execute(delete(table(name)))
        values = [state[name]] if name in _SINGLE else state[name].values()
        rows = [{"id": 1} | one | {field: _json(one[field]) for field in nested & one.keys()} for one in values if one]
        if rows:
            connection.execute(insert(table(name, *map(column, rows[0]))), rows)


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()

"""Writing, reading and searching history entries."""

import re
from collections.abc import Collection
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Select, column, delete, func, insert, select, table, text

from ebbtide.model.entry import Entry
from ebbtide.model.names import fold
from ebbtide.store.tables import history

_words = table("history_words", column("rowid"), column("words"))
_NESTED = ("lines", "throws", "changes")


class LogQuery(Struct, frozen=True, kw_only=True):
    """A page of the log, newest first. `search` finds entries that hold the start of each of its words."""

    search: str = ""
    session: int | None = None
    fight: int | None = None
    moves: Collection[str] | None = None
    before: int | None = None
    limit: int = 50


class Chapter(Struct, frozen=True):
    """A fight in the log."""

    session: int
    fight: int
    name: str


def append(connection: Connection, entry: Entry, cursor: int) -> int:
    """Add an entry after the cursor, dropping what was undone. Returns its id."""
    if connection.execute(delete(history).where(history.c.id > cursor)).rowcount:
        connection.execute(delete(_words).where(_words.c.rowid > cursor))
    row = {name: getattr(entry, name) for name in history.c.keys() if name != "id"}  # noqa: SIM118
    row |= {name: msgspec.json.encode(row[name]).decode() for name in _NESTED}
    key: int = connection.execute(insert(history), row).lastrowid
    words = dict.fromkeys(_split(" ".join([entry.label, *map(str, entry.lines)])))
    connection.execute(insert(_words), {"rowid": key, "words": " ".join(words)})
    return key


def page(connection: Connection, query: LogQuery, cursor: int) -> list[Entry]:
    statement, key = select(history), history.c.id
    if words := _split(query.search)[:20]:
        match = text("history_words MATCH :match").bindparams(match=" ".join(f'"{word}"*' for word in words))
        statement, key = statement.join(_words, _words.c.rowid == history.c.id).where(match), _words.c.rowid  # type: ignore[assignment]
    if query.session is not None:
        statement = statement.where(history.c.session == query.session)
    if query.fight is not None:
        statement = statement.where(history.c.fight == query.fight)
    if query.moves is not None:
        statement = statement.where(history.c.move.in_(query.moves))
    if query.before is not None:
        statement = statement.where(key < query.before)
    return _entries(connection, statement.order_by(key.desc()).limit(query.limit), cursor)


def between(
    connection: Connection, after: int, through: int | None, cursor: int, limit: int | None = None
) -> list[Entry]:
    """The entries whose ids follow `after`, oldest first."""
    statement = select(history).where(history.c.id > after)
    if through is not None:
        statement = statement.where(history.c.id <= through)
    return _entries(connection, statement.order_by(history.c.id).limit(limit), cursor)


def id_before(connection: Connection, key: int) -> int:
    return connection.scalar(select(func.max(history.c.id)).where(history.c.id < key)) or 0


def chapters(connection: Connection) -> list[Chapter]:
    """Each fight, in the game session in which it began, oldest first."""
    firsts = select(func.min(history.c.id)).where(history.c.fight > 0).group_by(history.c.fight)
    statement = select(history.c.session, history.c.fight, history.c.fight_name).where(history.c.id.in_(firsts))
    return [Chapter(*row) for row in connection.execute(statement.order_by(history.c.id))]


def first_of_fight(connection: Connection, fight: int) -> int:
    return connection.scalar(select(func.min(history.c.id)).where(history.c.fight == fight)) or 0


def _entries(connection: Connection, statement: Select[Any], cursor: int) -> list[Entry]:
    entries = []
    for row in connection.execute(statement).mappings():
        fields = {**row, **{name: msgspec.json.decode(row[name]) for name in _NESTED}, "undone": row["id"] > cursor}
        entries.append(msgspec.convert({str(name): value for name, value in fields.items()}, Entry))
    return entries


def _split(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold.__wrapped__(text))

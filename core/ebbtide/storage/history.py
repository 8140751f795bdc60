"""Writing, reading and searching history entries. A page costs the same however long the history is."""

import re
from collections.abc import Collection, Generator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace
from sqlalchemy import Connection, Select, bindparam, case, column, delete, func, insert, select, table, text

from ebbtide.model.entry import REVERSE, Entry, LogLine
from ebbtide.model.names import unmarked
from ebbtide.storage.faults import Unsound
from ebbtide.storage.tables import UNREADABLE, history

# The `move` of the stand-in for an entry that cannot be read, so that the rest of the log can still be shown.
DAMAGED = "damaged"

_BATCH = 500

_words = table("history_words", column("rowid"), column("words"))
# The columns that hold JSON.
NESTED: dict[str, msgspec.json.Decoder[Any]] = {
    field.name: msgspec.json.Decoder(field.type)
    for field in fields(Entry)
    if field.name in history.c and field.type not in (int, str)
}
_COLUMNS = [str(one.name) for one in history.c]
_ADD, _ADD_WORDS = insert(history), insert(_words)
# Changes that are not JSON stay, so that the entry shows as damaged.
_NO_CHANGES = case((func.json_valid(history.c.changes), "[]"), else_=history.c.changes)
_LIGHT = select(*(_NO_CHANGES if one is history.c.changes else one for one in history.c))
_DROP = delete(history).where(history.c.id > bindparam("cursor"))
_FIRST_AFTER = select(history).where(history.c.id > bindparam("after")).order_by(history.c.id).limit(1)


class LogQuery(Struct, frozen=True, kw_only=True):
    """A page of the log: newest first, or if it comes `after` an entry, oldest first.

    `search` finds entries that hold the start of each of its words. `light` ones come without their changes, which are
    most of their weight.
    """

    search: str = ""
    session: int | None = None
    fight: int | None = None
    moves: Collection[str] | None = None
    before: int | None = None
    after: int | None = None
    limit: int = 50
    light: bool = False


class Chapter(Struct, frozen=True):
    """A fight in the log."""

    session: int
    fight: int
    name: str


def append(connection: Connection, entry: Entry, cursor: int) -> int:
    """Add an entry after the cursor, dropping what was undone. Returns its id."""
    if connection.execute(_DROP, {"cursor": cursor}).rowcount:
        connection.execute(delete(_words).where(_words.c.rowid > cursor))
    key: int = connection.execute(_ADD, _stored(entry)).lastrowid
    connection.execute(_ADD_WORDS, _indexed(key, entry))
    return key


def write_all(connection: Connection, entries: Sequence[Entry]) -> None:
    """Fill an empty history. The entries keep their ids."""
    for start in range(0, len(entries), _BATCH):
        batch = entries[start : start + _BATCH]
        connection.execute(_ADD, [_stored(entry) | {"id": entry.id} for entry in batch])
        connection.execute(_ADD_WORDS, [_indexed(entry.id, entry) for entry in batch])


def _stored(entry: Entry) -> dict[str, Any]:
    row = {name: getattr(entry, name) for name in _COLUMNS if name != "id"}
    for name, decoder in NESTED.items():
        row[name] = _changes_as_json(entry) if name == "changes" else msgspec.json.encode(row[name]).decode()
        # What could not be read back is never stored. The changes were themselves read from JSON.
        if name != "changes":
            decoder.decode(row[name])
    return row


def _changes_as_json(entry: Entry) -> str:
    """Encode them a few at a time, since no other thread can run during one call, and an import may have 20,000."""
    batches = (entry.changes[start : start + _BATCH] for start in range(0, len(entry.changes), _BATCH))
    return f"[{','.join([msgspec.json.encode(batch)[1:-1].decode() for batch in batches])}]"


def index_afresh(connection: Connection) -> None:
    """An older Ebbtide may have folded its words in another way than a search does."""
    connection.execute(delete(_words))
    if rows := [_indexed(row.id, _entry(row, 0)) for row in connection.execute(select(history))]:
        connection.execute(_ADD_WORDS, rows)


def page(connection: Connection, query: LogQuery, cursor: int) -> list[Entry]:
    statement: Select[Any] = _LIGHT if query.light else select(history)
    key: Any = history.c.id
    if words := _split(query.search)[:20]:
        match = text("history_words MATCH :match").bindparams(match=" ".join(f'"{word}"*' for word in words))
        statement, key = statement.join(_words, _words.c.rowid == history.c.id).where(match), _words.c.rowid
    for field, wanted in ((history.c.session, query.session), (history.c.fight, query.fight)):
        if wanted is not None and words:
            # The search leads, from the last entry that could match; `+ 0` keeps SQLite off the other index.
            ends = (select(end(history.c.id)).where(field == wanted) for end in (func.min, func.max))
            statement = statement.where(
                key.between(*(connection.scalar(end) or 0 for end in ends)), field + 0 == wanted
            )
        elif wanted is not None:
            statement = statement.where(field == wanted)
    if query.moves is not None:
        statement = statement.where((history.c.move + "" if words else history.c.move).in_(query.moves))
    if query.before is not None:
        statement = statement.where(key < query.before)
    if query.after is not None:
        statement = statement.where(key > query.after)
    statement = statement.order_by(key.desc() if query.after is None else key).limit(query.limit)
    return [_entry(row, cursor) for row in connection.execute(statement)]


class Unread:
    """The last entries that are not undone, fetched but not yet decoded. Decoding is slow, and any thread may do it."""

    def __init__(self, connection: Connection, limit: int, cursor: int, taken_back: frozenset[int]) -> None:
        latest = select(history).where(history.c.id <= cursor).order_by(history.c.id.desc()).limit(limit)
        self._rows, self._cursor, self._taken_back = connection.execute(latest).all(), cursor, taken_back

    def recent(self, limit: int) -> list[Entry]:
        """Return so many of them, newest first."""
        return [self._read(row) for row in self._rows[:limit]]

    def of_move(self, move: str) -> list[Entry]:
        return [self._read(row) for row in self._rows if row.move == move]

    def _read(self, row: Any) -> Entry:
        return replace(_entry(row, self._cursor), reversed=row.id in self._taken_back)


def first_after(connection: Connection, after: int, cursor: int) -> Entry | None:
    row = connection.execute(_FIRST_AFTER, {"after": after}).first()
    return _entry(row, cursor) if row else None


def done_since(connection: Connection, first: int, cursor: int) -> Generator[Entry, None, None]:
    """The entries from the cursor back to `first`. Raises `Unsound` at one that cannot be read."""
    statement = select(history).where(history.c.id.between(first, cursor)).order_by(history.c.id.desc())
    with connection.execute(statement) as rows:
        yield from (whole(_entry(row, cursor)) for row in rows)


def undone(connection: Connection, cursor: int) -> Generator[Entry, None, None]:
    """The entries after the cursor, oldest first. Raises `Unsound` at one that cannot be read."""
    with connection.execute(select(history).where(history.c.id > cursor).order_by(history.c.id)) as rows:
        yield from (whole(_entry(row, cursor)) for row in rows)


def reversed_ids(connection: Connection, cursor: int) -> frozenset[int]:
    found: set[int] = set()
    reversals = select(history).where(history.c.move == REVERSE, history.c.id <= cursor).order_by(history.c.id.desc())
    for row in connection.execute(reversals).all():
        if row.id not in found:
            found.add(_entry(row, cursor).reverses)
    return frozenset(found)


def whole(entry: Entry) -> Entry:
    if entry.move == DAMAGED:
        raise Unsound(f"entry {entry.id} of its history cannot be read")
    return entry


def count(connection: Connection, after: int = 0, through: int | None = None) -> int:
    statement = select(func.count()).where(history.c.id > after)
    return connection.scalar(statement if through is None else statement.where(history.c.id <= through)) or 0


def id_before(connection: Connection, key: int) -> int:
    return connection.scalar(select(func.max(history.c.id)).where(history.c.id < key)) or 0


def chapters(connection: Connection) -> list[Chapter]:
    """Each fight, in the game session in which it began, oldest first."""
    # Hops along the index from one fight to the next, where GROUP BY would read every entry.
    rows = connection.exec_driver_sql(
        "WITH RECURSIVE fights(key) AS (SELECT 0 UNION ALL"
        " SELECT (SELECT min(fight) FROM history WHERE fight > key) FROM fights WHERE key IS NOT NULL)"
        " SELECT session, fight, fight_name FROM history WHERE id IN"
        " (SELECT (SELECT min(id) FROM history WHERE fight = key) FROM fights WHERE key > 0) ORDER BY id"
    )
    return [Chapter(*row) for row in rows]


def _entry(row: Any, cursor: int) -> Entry:
    cells = dict(zip(_COLUMNS, row, strict=True))
    try:
        nested = {name: decoder.decode(cells[name]) for name, decoder in NESTED.items()}
        return msgspec.convert(cells | nested | {"undone": row.id > cursor}, Entry)
    except UNREADABLE:
        lines = (LogLine("", "This entry is damaged, and cannot be read."),)
        return Entry(row.id, 0, DAMAGED, "A damaged entry", 0, 0, "", lines, (), (), row.id > cursor)


def _indexed(key: int, entry: Entry) -> dict[str, Any]:
    words = dict.fromkeys(_split(" ".join([entry.label, *map(str, entry.lines)])))
    return {"rowid": key, "words": " ".join(words)}


def _split(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unmarked(text))

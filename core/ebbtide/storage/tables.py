"""The schema. Each kind of value has a table, with a column for each field; nested values are JSON."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any, Literal, get_origin

import msgspec
from msgspec import Struct
from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text, insert, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.types import TypeEngine

from ebbtide.model.fight import Fight
from ebbtide.model.state import COLLECTIONS, Party

APPLICATION_ID = 0x45425444  # "EBTD"
# What reading a value from a damaged row can raise.
UNREADABLE = (msgspec.MsgspecError, ValueError, TypeError, RecursionError)

schema = MetaData()
_PLAIN: dict[Any, type[TypeEngine[Any]]] = {int: Integer, str: Text, bool: Boolean}


def _stored_as(hint: Any) -> Any:
    origin: Any = get_origin(hint)
    return str if origin is Literal else hint


class RowTable:
    """The table for one kind of value, and the way between its rows and its values."""

    def __init__(self, name: str, kind: Any) -> None:
        self.kind = kind
        types = {field: _stored_as(hint) for field, hint in kind.__annotations__.items()}
        self.nested = [field for field, hint in types.items() if hint not in _PLAIN]
        columns = [
            Column(field, _PLAIN.get(hint, Text), nullable=False) for field, hint in types.items() if field != "id"
        ]
        self.table = Table(name, schema, Column("id", Integer, primary_key=True, autoincrement=False), *columns)
        self.read_all = select(*(self.table.c[field] for field in kind.__struct_fields__))
        self._is_nested = [field in self.nested for field in kind.__struct_fields__]
        self._own_id = () if "id" in types else (1,)

    @property
    def decoder(self) -> msgspec.json.Decoder[Any]:
        return _decoder(self.kind)

    @cached_property
    def put(self) -> str:
        """Compiled once, since binding by name costs more than the write itself."""
        return str(insert(self.table).prefix_with("OR REPLACE").compile(dialect=sqlite.dialect()))

    def row(self, value: Struct) -> tuple[Any, ...]:
        """In the order of the columns, which is that of the fields."""
        fields = zip(msgspec.structs.astuple(value), self._is_nested, strict=True)
        return (*self._own_id, *[msgspec.json.encode(one).decode() if is_nested else one for one, is_nested in fields])

    def values(self, rows: Iterable[Sequence[Any]]) -> list[Any]:
        """A column at a time. Raises one of `UNREADABLE` if any row does not hold such a value."""
        hints = self.kind.__annotations__.values()
        columns = [
            map(_decoder(hint).decode, cells) if is_nested else msgspec.convert(cells, list[hint])  # type: ignore[valid-type]
            for hint, is_nested, cells in zip(hints, self._is_nested, zip(*rows, strict=True), strict=False)
        ]
        return list(map(self.kind, *columns)) if columns else []


@cache
def _decoder(hint: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(hint)


# By the name of their field in State. `party` has one row, and `fight` one or none.
ROW_TABLES = {name: RowTable(name, kind) for kind, name in [(Party, "party"), (Fight, "fight"), *COLLECTIONS.items()]}

history = Table(
    "history",
    schema,
    Column("id", Integer, primary_key=True),
    Column("at", Integer, nullable=False),
    Column("move", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("session", Integer, nullable=False),
    Column("fight", Integer, nullable=False),
    Column("fight_name", Text, nullable=False),
    Column("lines", Text, nullable=False),
    Column("throws", Text, nullable=False),
    Column("changes", Text, nullable=False),
    Column("call", Text, nullable=False),
    Column("events", Text, nullable=False),
    Index("history_by_session", "session"),
    Index("history_by_fight", "fight"),
    Index("history_by_move", "move"),
    sqlite_autoincrement=True,
)

# One row, outside the history. Entries after `cursor` are undone. Each write draws a new `revision` at random.
bookmark = Table(
    "bookmark",
    schema,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("cursor", Integer, ForeignKey(history.c.id)),
    Column("last_id", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
)

# One row, outside the history.
identity = Table(
    "identity",
    schema,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("word", Text, nullable=False),
)

portraits = Table(
    "portraits",
    schema,
    Column("digest", Text, primary_key=True),
    Column("image", LargeBinary, nullable=False),
)

# The words of each entry, by its id, so that a search does not read the whole history. Without `prefix`, the start of
# a word would be looked up by merging every entry that holds it.
CREATE_WORD_INDEX = (
    "CREATE VIRTUAL TABLE history_words USING fts5(words, detail=none, columnsize=0, "
    "prefix='1 2 3 4 5 6 7 8 9 10 11 12')"
)
WORD_TABLES = {f"history_words{part}" for part in ("", "_data", "_idx", "_content", "_config")}

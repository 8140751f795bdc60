"""The difference between two states, as data. Undo writes `before`; redo writes `after`."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.fight import Fight
from ebbtide.model.state import COLLECTIONS, Party, State
from ebbtide.model.text_pieces import LONG_TEXT, changed_pieces

_KINDS: dict[str, Any] = {"party": Party, "fight": Fight} | {
    collection: kind for kind, collection in COLLECTIONS.items()
}

# A thing that is stored as one row: ("party",), ("fight",) or ("characters", "3").
Row = tuple[str, ...]


class Change(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One field, in JSON's terms. None means that it is not there.

    Of a long text, `before` and `after` are only the piece that begins `at` that character.
    """

    path: tuple[str, ...]
    before: Any
    after: Any
    at: int = -1

    @property
    def is_piece(self) -> bool:
        return self.at >= 0

    @property
    def row(self) -> Row:
        return self.path[: 1 if self.path[0] in ("party", "fight") else 2]

    def flipped(self) -> "Change":
        return Change(self.path, self.after, self.before, self.at)

    def written_into(self, text: str) -> str:
        if not text.startswith(self.before, self.at):
            raise LookupError("the text is not as it was")
        return f"{text[: self.at]}{self.after}{text[self.at + len(self.before) :]}"

    def overlaps(self, other: "Change") -> bool:
        shared = min(len(self.path), len(other.path))
        return self.path[:shared] == other.path[:shared]


def changes_between(before: State, after: State) -> tuple[Change, ...]:
    return tuple(
        change for name in _KINDS for change in differences(getattr(before, name), getattr(after, name), (name,))
    )


def differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if before is after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        # A path is in JSON's terms, where a price's `checks` are `class`.
        for name, stored_as in zip(before.__struct_fields__, before.__struct_encode_fields__, strict=True):
            yield from differences(getattr(before, name), getattr(after, name), (*path, stored_as))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in sorted(key for key in before.keys() | after.keys() if before.get(key) is not after.get(key)):
            yield from differences(before.get(key), after.get(key), (*path, str(key)))
    elif isinstance(before, str) and isinstance(after, str) and min(len(before), len(after)) > LONG_TEXT:
        yield from (Change(path, *piece) for piece in changed_pieces(before, after))
    elif before != after:
        yield Change(path, plain(before), plain(after))


def applied(state: State, changes: Iterable[Change]) -> State:
    """Return the state with each `after` written. Raises `ValueError` if the changes do not fit it."""
    rows: dict[Row, Any] = {}
    try:
        for change in changes:
            row = change.row
            if row == change.path:
                rows[row] = change.after
                continue
            if row not in rows:
                rows[row] = plain(read_row(state, row))
            *steps, last = change.path[len(row) :]
            inner = rows[row]
            for step in steps:
                inner = inner[step]
            if change.after is None:
                inner.pop(last, None)
            elif change.is_piece:
                inner[last] = change.written_into(inner[last])
            else:
                inner[last] = plain(change.after)
        return _with_rows(state, rows)
    except (LookupError, TypeError, AttributeError, msgspec.ValidationError) as error:
        raise ValueError(f"the changes do not fit: {error}") from error


def read_row(state: State, row: Row) -> Any:
    """Return the value stored in a row, or None."""
    holder = getattr(state, row[0])
    return holder if len(row) == 1 else holder.get(int(row[1]))


def _with_rows(state: State, rows: dict[Row, Any]) -> State:
    fields: dict[str, Any] = {}
    for (name, *key), plain in rows.items():
        absent = plain is None and name != "party"
        value = None if absent else msgspec.convert(plain, _KINDS[name], str_keys=True)
        if not key:
            fields[name] = value
            continue
        if name not in fields:
            fields[name] = dict(getattr(state, name))
        if absent:
            # It may have been both made and deleted within these changes.
            fields[name].pop(int(key[0]), None)
        else:
            fields[name][int(key[0])] = value
    return replace(state, **fields)


def plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))

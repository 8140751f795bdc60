"""The words in which a format says how it differs from the one before. A `kind` is a stored class, by its name."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct


class NewField(Struct, frozen=True):
    """`NewField("Weapon", "powers", [])` gives every older weapon that value, which is spelled out in full.

    In a row, a number, a text or a truth gets a column of its own type, unless it is stored `as_json`.
    """

    kind: str
    name: str
    value: Any
    as_json: bool = False

    @property
    def is_json(self) -> bool:
        return self.as_json or not isinstance(self.value, int | str)


class DroppedField(Struct, frozen=True):
    kind: str
    name: str


class NewCollection(Struct, frozen=True):
    """`NewCollection("notes", {"title": str, "pinned": bool, "tags": list})`: its columns, but for `id`.

    A column that is not `int`, `str` or `bool` holds JSON.
    """

    name: str
    columns: dict[str, type]


class Rewrite(Struct, frozen=True):
    """Changes each whole value of a kind in place: those in the rows, and those that undo and redo pass through.

    What is inside the value is already upgraded. The result must follow from the value alone; to see further, rewrite
    what holds it, up to `State`. A share file written by hand may leave out any field that has a default.
    """

    kind: str
    rewrite: Callable[[dict[str, Any]], None]


Difference = NewField | DroppedField | NewCollection | Rewrite

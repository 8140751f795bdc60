"""The base of every stored value, and a way to reach inside one."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

Path = tuple[str | int, ...]
T = TypeVar("T")


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Never changed in place, its dicts included. The order of a dict means nothing; undo does not keep it.

    So none can be part of a cycle, and the garbage collector need not walk them.
    """


def read(value: Any, path: Path) -> Any:
    """`read(ana, ("tidal", "pools", "focus", "now"))` is her Focus."""
    for step in path:
        value = getattr(value, str(step)) if isinstance(value, Struct) else value[step]
    return value


def write(value: T, path: Path, new: Any) -> T:
    """Return a copy with `new` at the path. A property such as `weapons` is written by its `with_weapons`."""
    if not path:
        return new  # type: ignore[no-any-return]
    step, rest = path[0], path[1:]
    inner = write(read(value, (step,)), rest, new) if rest else new
    copy: Any
    if isinstance(value, Struct) and step not in value.__struct_fields__:
        copy = getattr(value, f"with_{step}")(inner)
    elif isinstance(value, Struct):
        copy = replace(value, **{str(step): inner})
    elif isinstance(value, dict):
        copy = {**value, step: inner}
    else:
        assert isinstance(value, tuple)
        copy = tuple(inner if index == step else item for index, item in enumerate(value))
    return copy  # type: ignore[no-any-return]

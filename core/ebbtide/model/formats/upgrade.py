"""Bringing the values of one format, and the changes between them, up to the next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from ebbtide.model.changes import Change, differences
from ebbtide.model.formats.differences import Difference, DroppedField, NewCollection, NewField, Rewrite
from ebbtide.model.formats.layout import Layout

Path = tuple[str, ...]


class Upgrade:
    """The way out of the format that has this layout, into the one that differs from it as listed."""

    def __init__(self, layout: Layout, listed: Sequence[Difference]) -> None:
        self.layout, self.differences = layout, listed
        self._steps: dict[str, list[NewField | DroppedField | Rewrite]] = defaultdict(list)
        # A change inside one of these cannot be upgraded without the rest of it.
        self._needed_whole = set()
        for one in listed:
            step = NewField("State", one.name, {}) if isinstance(one, NewCollection) else one
            self._steps[step.kind].append(step)
            if not isinstance(step, NewField):
                self._needed_whole.add(step.kind)

    def value(self, kind: str, value: Any) -> Any:
        """Return an upgraded copy."""
        return self._in_place(kind, _copy(value))

    def history(self, state: Any, entries: Iterable[Sequence[Change]], undone: bool) -> Iterator[list[Change]]:
        """Upgrade each entry's changes, going away from the older `state`: onward if `undone`, otherwise back."""
        state = _copy(state)
        for changes in entries:
            if undone:
                yield self._changes(state, changes)
            else:
                yield _flipped(self._changes(state, _flipped(changes)))

    def _in_place(self, kind: str, value: Any) -> Any:
        if isinstance(value, list) and kind.startswith("*"):
            for inner in value:
                self._in_place(kind[1:], inner)
        elif isinstance(value, dict) and kind:
            for key, inner in value.items():
                if isinstance(inner, dict | list):
                    self._in_place(self.layout.kind_within(kind, key), inner)
            for step in self._steps.get(kind, ()):
                if isinstance(step, NewField):
                    value.setdefault(step.name, _copy(step.value))
                elif isinstance(step, DroppedField):
                    value.pop(step.name, None)
                else:
                    step.rewrite(value)
        return value

    def _changes(self, state: Any, changes: Sequence[Change]) -> list[Change]:
        """Also moves `state` on, through these changes."""
        upgraded = []
        wholes: dict[tuple[Path, str], Any] = {}
        for change in changes:
            path, kind = self._unit(change.path)
            if path == change.path:
                before, after = self.value(kind, change.before), self.value(kind, change.after)
                upgraded.append(Change(path, before, after, change.at))
            elif (path, kind) not in wholes:
                wholes[path, kind] = self.value(kind, _at(state, path))
            holder = _at(state, change.path[:-1])
            if change.after is None:
                holder.pop(change.path[-1], None)
            elif change.is_piece:
                holder[change.path[-1]] = change.written_into(holder[change.path[-1]])
            else:
                holder[change.path[-1]] = _copy(change.after)
        for (path, kind), before in wholes.items():
            upgraded += differences(before, self.value(kind, _at(state, path)), path)
        return upgraded

    def _unit(self, path: Path) -> tuple[Path, str]:
        """The least that must be upgraded for a change at this path, and its kind."""
        kind = "State"
        for depth, step in enumerate(path):
            if kind in self._needed_whole:
                return path[:depth], kind
            kind = self.layout.kind_within(kind, step)
        return path, kind


def _at(value: Any, path: Path) -> Any:
    for step in path:
        value = value[step]
    return value


def _copy(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value)) if isinstance(value, dict | list) else value


def _flipped(changes: Sequence[Change]) -> list[Change]:
    return [change.flipped() for change in reversed(changes)]

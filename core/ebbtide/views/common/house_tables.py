"""The grids of the house-rule editor, and how they are cut from the rule tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from ebbtide.model.character import POOLS
from ebbtide.model.house_rules import ruleset_with, tables_of
from ebbtide.model.state import State
from ebbtide.model.value import Path
from ebbtide.views.common.house_values import Kind, Setting

Choices = Mapping[str, tuple[tuple[str, str], ...]]
_KINDS: dict[str, Kind] = {
    "dice": "dice",
    "recovers": "dice",
    "berry_heals": "dice",
    "advice": "text",
    "overclock": "text",
    "attack_skill": "text",
}
_NO_REFILL = {"percent": 0, "points": 0}


class Line(Struct, frozen=True):
    """A cell that is only text cannot be edited. A line with a `path` can be removed."""

    name: str
    cells: tuple[Setting | str, ...]
    path: Path = ()


class Grid(Struct, frozen=True):
    """With a `noun`, one more of that can be added to the table at `path`. A `banded` table's rows cover a range."""

    topic: str
    title: str
    columns: tuple[str, ...]
    lines: tuple[Line, ...]
    note: str = ""
    path: Path = ()
    noun: str = ""
    banded: bool = False

    @property
    def settings(self) -> list[Setting]:
        return [cell for line in self.lines for cell in line.cells if isinstance(cell, Setting)]

    @property
    def changed(self) -> bool:
        return any(setting.value != setting.default for setting in self.settings)


def _path(dotted: str) -> Path:
    return tuple(int(step) if step.isdigit() else step for step in dotted.split(".") if step)


class Tables:
    """`choices` gives what can be picked, by the name of a field."""

    def __init__(self, state: State, choices: Choices) -> None:
        self.choices = choices
        self.ours, self.shipped = tables_of(state.rules), tables_of(ruleset_with({}))

    def at(self, path: Path) -> tuple[Any, Any]:
        """Ours and the shipped value. Once a table has more or fewer rows, no row of it has a default."""
        ours: Any = self.ours
        shipped: Any = self.shipped
        for step in path:
            if isinstance(step, int):
                ours, shipped = ours[step], shipped[step] if len(shipped) == len(ours) else None
            else:
                missing = _NO_REFILL if step in POOLS else None
                ours, shipped = ours.get(step, missing), None if shipped is None else shipped.get(step, missing)
        return ours, shipped

    def setting(self, path: Path, label: str) -> Setting:
        ours, shipped = self.at(path)
        field = str(path[-1])
        kind: Kind
        if isinstance(ours, dict):
            kind = "refill" if field in POOLS else "goods"
        elif isinstance(ours, str):
            kind = _KINDS.get(field, "text" if field.isdigit() else "choice")
        else:
            kind = "switch" if isinstance(ours, bool) else "number"
        return Setting(path, label, kind, ours, shipped, self.choices[field] if kind == "choice" else ())

    def cells(self, path: Path, name: str, columns: dict[str, str]) -> tuple[Setting, ...]:
        return tuple(self.setting((*path, *_path(field)), f"{name}: {label}") for field, label in columns.items())

    def listing(self, topic: str, title: str, under: str, labels: dict[str, str], note: str = "") -> Grid:
        lines = (Line(label, (self.setting(_path(f"{under}.{path}"), label),)) for path, label in labels.items())
        return Grid(topic, title, (), tuple(lines), note)

    def named(self, topic: str, title: str, path: Path, columns: dict[str, str], noun: str, note: str = "") -> Grid:
        ours, shipped = self.at(path)
        lines = (
            Line(row["name"], self.cells((*path, key), row["name"], columns), () if key in shipped else (*path, key))
            for key, row in ours.items()
            if noun or key in shipped
        )
        return Grid(topic, title, headings(columns.values()), tuple(lines), note, path, noun)

    def bands(self, topic: str, title: str, path: Path, columns: dict[str, str], top: bool, note: str = "") -> Grid:
        """The first row starts at 1. Where a die sets the `top`, the last row ends there."""
        rows = self.at(path)[0]
        columns = {"low": "from", "high": "to"} | columns
        lines = []
        for index, row in enumerate(rows):
            cells: list[Setting | str] = [*self.cells((*path, index), f"{title}, row {index + 1}", columns)]
            if index == 0:
                cells[0] = "1"
            if top and index == len(rows) - 1:
                cells[1] = str(row["high"])
            lines.append(Line("", tuple(cells), (*path, index) if len(rows) > 1 else ()))
        note = f"Move an edge and the next row follows it. {note}".strip()
        return Grid(topic, title, headings(columns.values()), tuple(lines), note, path, "row", banded=True)

    def series(self, topic: str, title: str, path: str, name: str, columns: Sequence[str]) -> Grid:
        cells = self.cells(_path(path), name, {str(index): column for index, column in enumerate(columns)})
        return Grid(topic, title, headings(columns), (Line("", cells),))


def headings(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(label[0].upper() + label[1:] for label in labels)

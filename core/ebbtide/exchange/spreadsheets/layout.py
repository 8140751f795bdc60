"""Finding a sheet's headings, and which column each one means."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.spreadsheets.cells import one_line
from ebbtide.exchange.spreadsheets.columns import KINDS, Column, Kind
from ebbtide.exchange.spreadsheets.grid import COLUMNS, TOP_ROWS, Grid, Row
from ebbtide.exchange.spreadsheets.guesses import Guesses
from ebbtide.exchange.spreadsheets.headings import from_two_rows, headings_known, in_context, meaning
from ebbtide.model.state import State

_SAMPLED_ROWS = 200
_HOSTILE = re.compile(r"enem|monster|bestiary|foe|creature|^(cr|challenge.*)$", re.IGNORECASE)
_ONLY: dict[Kind, set[str | int]] = {
    "characters": {"player", "attendance", "pools", "ranks", "spirit_rating", "focus_rating", "forge_trait", "debts"},
    "enemies": {"role", "actions", "vulnerabilities", "revealed", "drains"},
}


class Layout(Struct, frozen=True):
    """`header` is the index of the row of headings, or -1 for none; with `two_rows`, the row above has their start.

    A column that is None is left out. `notes` say what was guessed about a column, by its index.
    """

    kind: Kind
    header: int
    columns: tuple[Column | None, ...]
    two_rows: bool = False
    notes: tuple[tuple[int, str], ...] = ()

    def headings(self, grid: Grid) -> list[str]:
        def texts(index: int) -> list[str]:
            row = grid.rows[index] if index >= 0 else Row(0, (), 0)
            return [one_line(row.cell(at)[: limits.NAME]) for at in range(len(self.columns))]

        return (
            from_two_rows(self.kind, texts(self.header - 1), texts(self.header))
            if self.two_rows
            else texts(self.header)
        )

    def heading_rows(self, grid: Grid) -> Sequence[Row]:
        return grid.rows[self.header - self.two_rows : self.header + 1] if self.header >= 0 else ()

    def body(self, grid: Grid) -> Sequence[Row]:
        return grid.rows[self.header + 1 :]

    def with_column(self, index: int, column: Column | None) -> "Layout":
        columns = (*self.columns[:index], column, *self.columns[index + 1 :])
        return replace(self, columns=columns, notes=tuple(note for note in self.notes if note[0] != index))


def upright(grid: Grid) -> Grid:
    """Turned, if its headings run down the side."""
    if len(grid.rows) > COLUMNS or grid.of_stat_blocks:
        return grid
    sides = ([row.cell(at) for row in grid.rows] for at in range(min(3, grid.width)))
    down, across = max(map(headings_known, sides), default=0), max(fit(grid, kind) for kind in KINDS)
    return grid.turned() if down > across and (down > 1 or grid.width > 1) and (across < 2 or down > 2) else grid


def fit(grid: Grid, kind: Kind) -> int:
    return max((headings_known(row.cells, [kind]) for row in grid.rows[:TOP_ROWS]), default=0)


def likely_kind(grid: Grid) -> Kind:
    """By the headings that only one kind has; in a tie, by what the file or sheet is called, then by the rest."""
    named = [grid.sheet or grid.source, *(cell for row in grid.rows[:1] for cell in row.cells)]
    hostile = any(map(_HOSTILE.search, named))
    return max(KINDS, key=lambda kind: (_signs(grid, kind), hostile and kind == "enemies", fit(grid, kind)))


def kind_for(grid: Grid, asked: Kind | None) -> Kind:
    """What was asked for, unless the headings are plainly those of the other kind."""
    if grid.of_stat_blocks:
        return "enemies"
    likely = likely_kind(grid)
    return asked if asked and _signs(grid, likely) <= _signs(grid, asked) + 1 else likely


def _signs(grid: Grid, kind: Kind) -> int:
    """Count the columns that only this kind has. A species, a level or XP is no sign: any game's monsters have them."""
    cells = max((row.cells for row in grid.rows[:TOP_ROWS]), key=lambda row: headings_known(row, [kind]), default=())
    columns = {column for cell in cells if (column := meaning(kind, cell[: limits.NAME]))}
    return sum(not _ONLY[kind].isdisjoint(column.path) for column in columns)


def best_sheet(grids: Sequence[Grid], kind: Kind | None) -> Grid:
    if kind is None:
        return max(grids, key=lambda grid: fit(grid, likely_kind(grid)))
    return max(grids, key=lambda grid: (fit(grid, kind) > 1 and likely_kind(grid) == kind, fit(grid, kind)))


def find_layout(state: State, grid: Grid, kind: Kind, header: int | None = None) -> Layout:
    """Unless it is given, the row of headings is the one near the top that names the most columns."""
    if grid.of_stat_blocks:
        # The headings are our own, so there is nothing to guess.
        return Layout(kind, 0, tuple(meaning(kind, title) for title in grid.rows[0].cells))
    blank = Layout(kind, -1, (None,) * grid.width)
    tops = range(min(TOP_ROWS, len(grid.rows))) if header is None else [header]
    layouts = [replace(blank, header=index) for index in tops]
    layouts += [replace(one, two_rows=True) for one in layouts if _may_be_a_second_row(grid, kind, one.header)]
    layout = max(layouts, key=lambda one: headings_known(in_context(one.headings(grid)), [kind]), default=blank)
    if header is None and not headings_known(in_context(layout.headings(grid)), [kind]):
        layout = replace(blank, header=_unknown_header(grid))
    sample = layout.body(grid)[:: 1 + len(grid.rows) // _SAMPLED_ROWS]
    body = [row for row in sample if row not in layout.heading_rows(grid)]
    # A section's label says nothing about the column that it stands in.
    full = [row for row in body if sum(map(bool, row.cells)) > 1] or body
    cells = [[cell for row in full if (cell := row.cell(index))] for index in range(grid.width)]
    guesses = Guesses(
        grid.offering_powers(state), kind, layout.headings(grid), cells, [*map(grid.column_name, range(grid.width))]
    )
    return replace(layout, columns=tuple(guesses.columns), notes=tuple(sorted(guesses.notes.items())))


def _unknown_header(grid: Grid) -> int:
    """Where no heading is known, they are the first row of several cells. One with a number is somebody instead."""
    tops = [(at, row) for at, row in enumerate(grid.rows[:TOP_ROWS]) if not row.cells[0].startswith(("# ", "//"))]
    first = next((at for at, row in tops if sum(map(bool, row.cells)) > 1), tops[0][0] if tops else 0)
    has_number = not grid.rows or any(re.match(r"[+-]?\d", cell) for cell in grid.rows[first].cells)
    return -1 if has_number else first


def _may_be_a_second_row(grid: Grid, kind: Kind, index: int) -> bool:
    """It follows straight on, and holds neither a number nor somebody's name."""
    if index < 1 or any(re.match(r"[+-]?\d", cell) for cell in grid.rows[index].cells):
        return False
    upper, lower = grid.rows[index - 1 : index + 1]
    names = (
        at
        for at, cell in enumerate(upper.cells)
        if (one := meaning(kind, cell[: limits.NAME])) and one.path == ("name",)
    )
    return all(lower.cell(at) in ("", upper.cell(at)) or headings_known([lower.cell(at)], [kind]) for at in names)

"""Finding a sheet's headings, and which column each one means."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations

from msgspec import Struct

from ebbtide import limits
from ebbtide.exchange.spreadsheets.cells import one_line
from ebbtide.exchange.spreadsheets.columns import COLUMNS_OF, KINDS, Column, Kind, skill_column, stat_column, titled
from ebbtide.exchange.spreadsheets.grid import COLUMNS, TOP_ROWS, Grid, Row
from ebbtide.model.names import fold
from ebbtide.model.state import State

_SPELLINGS = {
    "maximum": "max",
    "armour": "armor",
    "defence": "defense",
    "hitpoints": "hp",
    "health": "hp",
    **dict.fromkeys(("current", "curr", "cur", "now", "points", "pts"), ""),
}
_SPELLED = re.compile("|".join(word if word != "cur" else "^cur|cur$" for word in _SPELLINGS))
_OWN_NAME = re.compile(r"(stat|skill) ?: ?(\S.*)", re.IGNORECASE)
_RANK = re.compile(r"[0-9.,+]+|1?[dD][0-9]+|[-–—]|spent|none", re.IGNORECASE)


class Layout(Struct, frozen=True):
    """`header` is the index of the row of headings, or -1 for none. A column that is None is left out."""

    kind: Kind
    header: int
    columns: tuple[Column | None, ...]

    def headings(self, grid: Grid) -> list[str]:
        row = grid.rows[self.header] if self.header >= 0 else Row(0, (), 0)
        return [one_line(row.cell(index)[: limits.NAME]) for index in range(len(self.columns))]

    def body(self, grid: Grid) -> Sequence[Row]:
        return grid.rows[self.header + 1 :]


def headings_known(cells: Sequence[str], kinds: Sequence[Kind] = KINDS) -> int:
    """How many different columns these cells would name, as headings."""
    cells = [cell for cell in cells[:COLUMNS] if 0 < len(cell) <= limits.NAME]
    return max(len({column.path for cell in cells if (column := _meaning(kind, cell))}) for kind in kinds)


def fit(grid: Grid, kind: Kind) -> int:
    return max((headings_known(row.cells, [kind]) for row in grid.rows[:TOP_ROWS]), default=0)


def likely_kind(grid: Grid) -> Kind:
    """By the headings; in a tie, by what the file or sheet is called."""
    hostile = re.search("enem|monster|bestiary|foe|creature", (grid.sheet or grid.source).lower())
    return max(KINDS, key=lambda kind: (fit(grid, kind), bool(hostile) == (kind == "enemies")))


def kind_for(grid: Grid, asked: Kind | None) -> Kind:
    """What was asked for, unless the headings are plainly those of the other kind."""
    likely = likely_kind(grid)
    return asked if asked and fit(grid, likely) <= fit(grid, asked) + 1 else likely


def best_sheet(grids: Sequence[Grid], kind: Kind | None) -> Grid:
    if kind is None:
        return max(grids, key=lambda grid: fit(grid, likely_kind(grid)))
    return max(grids, key=lambda grid: (fit(grid, kind) > 1 and likely_kind(grid) == kind, fit(grid, kind)))


def find_layout(state: State, grid: Grid, kind: Kind, header: int | None = None) -> Layout:
    """Unless it is given, the row of headings is the one near the top that names the most columns."""
    if header is None:
        top = range(min(TOP_ROWS, len(grid.rows)))
        header = max(top, key=lambda index: headings_known(grid.rows[index].cells, [kind]), default=-1)
    layout = Layout(kind, header, (None,) * grid.width)
    headings, body = layout.headings(grid), layout.body(grid)[:TOP_ROWS]
    columns = [_meaning(kind, heading) for heading in headings]
    for index, heading in enumerate(headings):
        if kind == "characters" and (key := _key(heading)) in ("class", "armor"):
            rank = titled(kind, f"{key.title()} Rank")
            if rank not in columns and _holds_ranks(state, key, [cell for row in body if (cell := row.cell(index))]):
                columns[index] = rank
    # A column's own title wins over another word for it, which is then reported as left out.
    exact = [bool(column and _key(column.title) == _key(text)) for column, text in zip(columns, headings, strict=True)]
    taken = {column.path for column, own in zip(columns, exact, strict=True) if column and own}
    kept = (
        column if column and (own or column.path not in taken) else None
        for column, own in zip(columns, exact, strict=True)
    )
    return Layout(kind, header, tuple(kept))


def _holds_ranks(state: State, key: str, cells: list[str]) -> bool:
    """Plain `Class` and `Armor` each mean two things, so their cells decide."""
    if not cells or not all(_RANK.fullmatch(cell) for cell in cells):
        return False
    other = _meaning("characters", key)
    return key == "class" or not (other and other.is_in(state)) or any("d" in cell.lower() for cell in cells)


def _key(heading: str) -> str:
    return _SPELLED.sub(lambda word: _SPELLINGS[word[0]], re.sub(r"[\W_]", "", fold(heading)))


@cache
def _known(kind: Kind) -> dict[str, Column]:
    known: dict[str, Column] = {}
    for column in COLUMNS_OF[kind]:
        also = column.also + f", {column.title} pool" * ("pools" in column.path)
        for heading in filter(None, also.split(", ")):
            known |= {_key(" ".join(words)): column for words in permutations(heading.split())}
    for column in COLUMNS_OF[kind]:
        known |= {_key(" ".join(words)): column for words in permutations(column.title.split())}
    return known


@lru_cache(maxsize=4096)
def _meaning(kind: Kind, heading: str) -> Column | None:
    if kind == "characters" and (own := _OWN_NAME.fullmatch(heading)):
        return stat_column(own[2]) if own[1].lower() == "stat" else skill_column(own[2])
    key = _key(heading)
    if numbered := re.fullmatch(r"(\D*)([1-9][0-9]{0,2})(\D*)", key):
        column = _known(kind).get(numbered[1] + numbered[3])
        return column.numbered(int(numbered[2])) if column and column.record else None
    return _known(kind).get(key)

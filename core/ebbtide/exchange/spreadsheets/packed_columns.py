"""Columns that hold several values each: `HP/AC` over `14/12`, or `HP: Max/Current` over `20/14`."""

from msgspec.structs import replace

from ebbtide.exchange.spreadsheets.grid import COLUMNS, TOP_ROWS, Grid, Row
from ebbtide.exchange.spreadsheets.headings import headings_known


def unpacked(grid: Grid) -> Grid:
    """Return the grid with a new column at its end for each part of such a column that Ebbtide knows."""
    tops = grid.rows[:TOP_ROWS]
    if not any("/" in cell for row in tops for cell in row.cells):
        return grid
    at = max(range(len(tops)), key=lambda index: headings_known(tops[index].cells))
    header, body = grid.rows[at], grid.rows[at + 1 :]
    added: list[tuple[int, int, str]] = []
    for index, heading in enumerate(header.cells):
        about, _, parts = heading.rpartition(":")
        names = [f"{about} {part.strip()}".strip() for part in parts.split("/")]
        if len(names) > 1 and not headings_known([heading]):
            cells = [cell for row in body if (cell := row.cell(index))]
            if cells and all(cell.count("/") + 1 == len(names) for cell in cells):
                added += [(index, part, name) for part, name in enumerate(names) if headings_known([name])]
    width = grid.width
    if not added or width > header.width or width + len(added) > COLUMNS:
        return grid

    def widened(row: Row, more: list[str]) -> Row:
        return Row(row.number, (*map(row.cell, range(width)), *more), width + len(more)) if any(more) else row

    def parts_in(row: Row) -> list[str]:
        return ["".join(row.cell(index).split("/")[part : part + 1]).strip() for index, part, _ in added]

    rows = (widened(header, [name for _, _, name in added]), *(widened(row, parts_in(row)) for row in body))
    split = dict.fromkeys(header.cells[index][:40] for index, _, _ in added)
    notes = (f"Took new columns from between the slashes of '{heading}'." for heading in split)
    return replace(grid, rows=(*grid.rows[:at], *rows), notes=(*grid.notes, *notes))

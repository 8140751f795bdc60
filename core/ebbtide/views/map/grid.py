"""Giving each zone a cell of a grid, so that joined zones are side by side.

Zones are placed one at a time, so a new one moves no other, unless it closes a ring or tangles a join.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

Cell = tuple[int, int]
Joined = Mapping[int, Sequence[int]]
# In order of preference.
_AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_MOST_UNTANGLED = 16


def cells_of(near: Joined) -> dict[int, Cell]:
    """Return each zone's column and row, from 0. `near` has the zones that each is joined to."""
    cells: dict[int, Cell] = {}
    while waiting := [key for key in near if key not in cells]:
        key = next((key for key in waiting if any(other in cells for other in near[key])), waiting[0])
        cells[key] = _best_cell(cells, [cells[other] for other in near[key] if other in cells])
        if ring := _ring({one: [other for other in near[one] if other in cells] for one in cells}):
            cells = dict(zip(ring, _loop(len(ring)), strict=False))
    if len(cells) <= _MOST_UNTANGLED:
        cells = _untangled(cells, [(one, other) for one in near for other in near[one] if one < other])
    columns, rows = (sorted({cell[axis] for cell in cells.values()}) for axis in (0, 1))
    return {key: (columns.index(cells[key][0]), rows.index(cells[key][1])) for key in near}


def _free_cells(cells: Mapping[int, Cell]) -> list[Cell]:
    taken = set(cells.values())
    around = ((x + across, y + down) for across, down in _AROUND for x, y in reversed(list(cells.values())))
    return [cell for cell in dict.fromkeys(around) if cell not in taken]


def _best_cell(cells: Mapping[int, Cell], beside: Sequence[Cell]) -> Cell:
    if not cells:
        return 0, 0
    xs, ys = zip(*cells.values(), strict=True)
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)

    def cost(cell: Cell) -> float:
        columns, rows = max(right, cell[0]) - min(left, cell[0]) + 1, max(bottom, cell[1]) - min(top, cell[1]) + 1
        # A screen is wider than it is tall.
        return sum(_stretch(cell, other) for other in beside) + 1.5 * max(columns / 1.5, rows, 2) + 0.1 * rows

    return min(_free_cells(cells), key=cost)


def _stretch(one: Cell, other: Cell) -> int:
    """Return how bad a join between these is: 0 side by side, 1 corner to corner, and far more past another cell."""
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return across + down - 1 + 10 * (max(across, down) - 1)


def _ring(near: Joined) -> list[int]:
    """Return the zones in the order of the ring that they all make, or none if they make none."""
    if any(len(others) != 2 for others in near.values()):
        return []
    ring = [next(iter(near))]
    while onward := [other for other in near[ring[-1]] if other not in ring]:
        ring.append(onward[0])
    return ring if len(ring) == len(near) else []


def _loop(count: int) -> Iterator[Cell]:
    """Go round the smallest rectangle whose rim has so many cells. An odd number cuts the last corner."""
    half = (count + 1) // 2
    down = max(1, half // 3)
    across = half - down
    rim = [(x, 0) for x in range(across)] + [(across, y) for y in range(down)]
    rim += [(across - x, down - y) for x, y in rim]
    return (cell for cell in rim if count % 2 == 0 or cell != (0, down))


def _untangled(cells: dict[int, Cell], joins: Sequence[tuple[int, int]]) -> dict[int, Cell]:
    """Move or swap zones for as long as a join passes over a cell or crosses another, and that helps."""

    def tangle(tried: Mapping[int, Cell]) -> int:
        ends = [(tried[one], tried[other]) for one, other in joins]
        middles = {(one[0] + other[0], one[1] + other[1]) for one, other in ends}
        return sum(_stretch(*pair) for pair in ends) + 10 * (len(ends) - len(middles))

    while (now := tangle(cells)) >= 10:
        swaps = (cells | {one: cells[other], other: cells[one]} for one, other in combinations(cells, 2))
        moves = (cells | {key: cell} for key, cell in product(reversed(cells), _free_cells(cells)))
        best = min((*moves, *swaps), key=tangle)
        if tangle(best) > now - 5:
            break
        cells = best
    return cells

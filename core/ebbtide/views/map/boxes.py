"""Finding a box on the map for each zone that the GM has not put anywhere."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import dist
from statistics import median_low

from ebbtide.model.zone import MAP_SIDE, Box, Zone, neighbours
from ebbtide.views.map.grid import Joined, cells_of

MARGIN = 20
_GAP = 60


def boxes_of(zones: Sequence[Zone], on_picture: bool = False) -> Mapping[int, Box]:
    """Return every zone's box. Where a new one needs room, the rest shrink, unless they are drawn on a picture."""
    return _boxes(tuple(Zone(one.id, "", one.joins, box=one.box) for one in zones), on_picture)


def filling_the_map(boxes: Mapping[int, Box]) -> dict[int, Box]:
    """Return the boxes stretched together, so that no side of the map is left empty."""
    left, top = min(one.left for one in boxes.values()), min(one.top for one in boxes.values())
    across = (MAP_SIDE - 2 * MARGIN) / (max(one.left + one.width for one in boxes.values()) - left)
    down = (MAP_SIDE - 2 * MARGIN) / (max(one.top + one.height for one in boxes.values()) - top)
    return {
        key: Box(
            MARGIN + round((one.left - left) * across),
            MARGIN + round((one.top - top) * down),
            max(1, int(one.width * across)),
            max(1, int(one.height * down)),
        )
        for key, one in boxes.items()
    }


def closed_up(boxes: Mapping[int, Box]) -> dict[int, Box]:
    """Return the boxes pushed together, so that no empty band crosses the map where another zone could be."""
    across = [(one.left, one.width) for one in boxes.values()]
    down = [(one.top, one.height) for one in boxes.values()]
    return {
        key: Box(one.left - _slack(across, one.left), one.top - _slack(down, one.top), one.width, one.height)
        for key, one in boxes.items()
    }


def _slack(spans: Sequence[tuple[int, int]], until: int) -> int:
    """Return how much wider than a usual gap the empty bands before `until` are. A span is a start and a length."""
    slack, reached = 0, min(spans)[0]
    for start, length in sorted(spans):
        if start <= until:
            slack += max(0, start - reached - _GAP)
            reached = max(reached, start + length)
    return slack


def within_the_map(left: float, top: float, width: float, height: float, least: int = 30) -> Box:
    """Return the nearest box that lies on the map, and is large enough to take hold of."""
    wide, tall = (max(least, min(MAP_SIDE, round(side))) for side in (width, height))
    return Box(max(0, min(MAP_SIDE - wide, round(left))), max(0, min(MAP_SIDE - tall, round(top))), wide, tall)


@lru_cache(maxsize=32)
def _boxes(zones: tuple[Zone, ...], on_picture: bool) -> dict[int, Box]:
    near, boxes = neighbours(zones), {one.id: one.box for one in zones if one.box}
    if not boxes:
        return _in_a_grid(near) if zones else {}
    for key in near:
        if key not in boxes:
            boxes[key] = _beside(list(boxes.values()), [boxes[one] for one in near[key] if one in boxes], on_picture)
    return boxes if all(map(_is_on_the_map, boxes.values())) else filling_the_map(boxes)


def _in_a_grid(near: Joined) -> dict[int, Box]:
    cells = cells_of(near)
    columns, rows = (max(cell[axis] for cell in cells.values()) + 1 for axis in (0, 1))
    across, down = min(_GAP, 250 // columns), min(_GAP * 3 // 2, 250 // rows)
    width = (MAP_SIDE - 2 * MARGIN + across) // columns - across
    height = min((MAP_SIDE - 2 * MARGIN + down) // rows - down, width * 5 // 2)
    top = (MAP_SIDE + down - rows * (height + down)) // 2
    return {
        key: Box(MARGIN + x * (width + across), top + y * (height + down), width, height)
        for key, (x, y) in cells.items()
    }


def _beside(boxes: Sequence[Box], joined: Sequence[Box], on_picture: bool) -> Box:
    """Return a free box near those that it is joined to, of the usual size if there is room."""
    width, height = median_low(one.width for one in boxes), median_low(one.height for one in boxes)
    middles = [_middle(one) for one in joined or boxes[-1:]]

    def cost(box: Box) -> float:
        off_centre = dist(_middle(box), (MAP_SIDE / 2, MAP_SIDE / 2))
        return sum(dist(_middle(box), other) for other in middles) / len(middles) + off_centre / 2

    for part in (1, 2, 4) if on_picture else (1,):
        tried = sorted(_around(boxes, max(1, width // part), max(1, height // part)), key=cost)
        for box in tried:
            if (not on_picture or _is_on_the_map(box)) and not any(_overlap(box, other) for other in boxes):
                return box
    # The picture is covered, so it lies over the others until the GM moves it.
    step = len(boxes) * 37 % 750
    return Box(step, step, 250, 250)


def _around(boxes: Iterable[Box], width: int, height: int) -> Iterable[Box]:
    gap = min(_GAP, width // 4 + 1)
    for one in boxes:
        yield Box(one.left + one.width + gap, one.top, width, height)
        yield Box(one.left, one.top + one.height + gap, width, height)
        yield Box(one.left - width - gap, one.top, width, height)
        yield Box(one.left, one.top - height - gap, width, height)


def _middle(box: Box) -> tuple[float, float]:
    return box.left + box.width / 2, box.top + box.height / 2


def _is_on_the_map(box: Box) -> bool:
    return min(box.left, box.top) >= 0 and max(box.left + box.width, box.top + box.height) <= MAP_SIDE


def _overlap(one: Box, other: Box) -> bool:
    return -one.width < one.left - other.left < other.width and -one.height < one.top - other.top < other.height

"""The party, as a card each: the portrait beside the numbers, or above them where that makes the cards larger."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.model.character import TRAUMA_BOXES
from ebbtide.views.player_view import Hero
from ebbtide_gui.screens.player.marks import (
    Chip,
    chips_of,
    chips_width,
    fitting,
    hero_likeness,
    paint_chips,
    paint_face,
    write,
)
from ebbtide_gui.widgets.painting import RIGHT, paint_bar, paint_box
from ebbtide_gui.widgets.portraits import Pictures

_GAP, _PAD, _HEAD, _POOLS, _CHIPS = 10, 10, 44, 33, 26
_LARGEST, _CHIP_SIZE = 1.5, 15
_ROW_GAP, _SMALLEST_WITH_POOLS = 5, 0.85
_SHORT = {"Preparation": "Prep"}


class _Shape(NamedTuple):
    """The least that a card needs, before it is scaled."""

    upright: bool
    width: int
    face: int
    pools_across: int
    chip_lines: int

    def numbers_height(self, hero: Hero) -> int:
        return _HEAD + _POOLS * ceil(_cells(hero) / self.pools_across) + _CHIPS * self.chip_lines

    def height(self, hero: Hero) -> int:
        numbers = self.numbers_height(hero)
        return 2 * _PAD + (self.face + numbers if self.upright else max(self.face, numbers))


def _cells(hero: Hero) -> int:
    """Each pool and each resource die has a cell of the same size."""
    return len(hero.pools) + len(hero.dice)


def paint_party(painter: QPainter, rect: QRectF, party: Sequence[Hero], pictures: Pictures) -> None:
    def cell(columns: int) -> tuple[float, float]:
        rows = ceil(len(party) / columns)
        return (rect.width() + _GAP) / columns - _GAP, (rect.height() + _GAP) / rows - _GAP

    def scale_of(plan: tuple[_Shape, int]) -> float:
        shape, (wide, tall) = plan[0], cell(plan[1])
        return min(wide / shape.width, tall / shape.height(fullest), _LARGEST)

    fullest = max(party, key=_cells)
    shapes = _Shape(True, 216, 150, 2, 2), _Shape(False, 440, 96, 4, 1)
    plans = [(shape, columns) for shape in shapes for columns in range(len(party), 0, -1)]
    # A portrait above is worth slightly smaller numbers.
    shape, columns = plan = max(plans, key=lambda plan: scale_of(plan) * (1.2 if plan[0].upright else 1))
    scale, (wide, tall), rows = max(0.05, scale_of(plan)), cell(columns), ceil(len(party) / columns)
    wide, tall = min(wide, shape.width * scale * 1.3), min(tall, shape.height(fullest) * scale * 1.3)
    top = rect.center().y() - (rows * (tall + _GAP) - _GAP) / 2
    for index, hero in enumerate(party):
        row, column = divmod(index, columns)
        left = rect.center().x() - (min(columns, len(party) - row * columns) * (wide + _GAP) - _GAP) / 2
        painter.save()
        painter.translate(left + column * (wide + _GAP), top + row * (tall + _GAP))
        painter.scale(scale, scale)
        _paint_card(
            painter, QRectF(0, 0, wide / scale, tall / scale), hero, shape, shape.numbers_height(fullest), pictures
        )
        painter.restore()


def paint_party_column(painter: QPainter, rect: QRectF, party: Sequence[Hero], pictures: Pictures) -> None:
    """Paint a row for each, beside a map or a handout. It has their pools only if all have the room."""
    step = (rect.height() + _ROW_GAP) / max(1, len(party))
    pools = _POOLS * ceil(max(map(_cells, party), default=0) / 4)
    needed = _HEAD + _CHIPS + _PAD
    if (needed + pools) * _SMALLEST_WITH_POOLS > step - _ROW_GAP:
        pools = 0
    scale = max(0.05, min(1, (step - _ROW_GAP) / (needed + pools)))
    for index, hero in enumerate(party):
        painter.save()
        painter.translate(rect.left(), rect.top() + index * ((needed + pools) * scale + _ROW_GAP))
        painter.scale(scale, scale)
        row = QRectF(0, 0, rect.width() / scale, needed + pools)
        paint_box(painter, row, 12, "selected" if hero.up else "panel", "accent" if hero.up else "line")
        room = row.adjusted(_PAD, _PAD / 2, -_PAD, 0)
        paint_face(painter, QRectF(room.left(), room.top() + 2, 40, 40), hero_likeness(hero), pictures, hero.hp.now > 0)
        _paint_head(painter, room.adjusted(48, 0, 0, 0), hero)
        if pools:
            _paint_pools(painter, room.adjusted(0, _HEAD + 2, 0, 0), hero, 4)
        _paint_foot(painter, QRectF(room.left(), room.top() + _HEAD + pools + 2, room.width(), _CHIPS), hero, 1)
        painter.restore()


def _paint_card(painter: QPainter, rect: QRectF, hero: Hero, shape: _Shape, needed: int, pictures: Pictures) -> None:
    """`needed` is the height that the fullest card's numbers take, so that all line up."""
    paint_box(painter, rect, 14, "selected" if hero.up else "panel", "accent" if hero.up else "line")
    room = rect.adjusted(_PAD + 2, _PAD, -_PAD - 2, -_PAD)
    if shape.upright:
        above = room.height() - needed
        side = min(room.width() - 12, above - 8)
        face = QRectF(room.center().x() - side / 2, room.top() + (above - side) / 2, side, side)
        room.setTop(room.top() + above)
    else:
        side = min(room.height(), rect.width() - shape.width + shape.face)
        face = QRectF(room.left(), room.center().y() - side / 2, side, side)
        room.setLeft(face.right() + 14)
    paint_face(painter, face, hero_likeness(hero), pictures, hero.hp.now > 0, hero.up)
    spare = (room.height() - needed) / 3
    _paint_head(painter, QRectF(room.left(), room.top() + spare / 2, room.width(), _HEAD), hero)
    top = room.top() + _HEAD + spare * 1.5
    top += _paint_pools(painter, QRectF(room.left(), top, room.width(), _POOLS), hero, shape.pools_across) + spare
    _paint_foot(painter, QRectF(room.left(), top + 2, room.width(), _CHIPS), hero, shape.chip_lines)


def _paint_head(painter: QPainter, rect: QRectF, hero: Hero) -> None:
    line, hp = QRectF(rect.left(), rect.top() - 2, rect.width(), 32), hero.hp
    most = write(painter, line.adjusted(0, 6, 0, 0), f"/{hp.most}", 16, "dim", align=RIGHT)
    now = write(painter, line.adjusted(0, 0, -most, 0), str(hp.now), 26, "text" if hp.now else "danger", True, RIGHT)
    line.setRight(line.right() - most - now - 8)
    write(painter, line, hero.name, fitting(hero.name, line.width(), 25, 21, 17), "text" if hp.now else "dim", True)
    bar = QRectF(rect.left(), line.bottom() + 2, rect.width(), 8)
    if hero.trauma is not None:
        bar.setRight(_paint_trauma(painter, bar, hero.trauma) - 8)
    paint_bar(painter, bar, hp.now / max(1, hp.most), "danger" if hp.now * 4 <= hp.most else "accent")


def _paint_trauma(painter: QPainter, bar: QRectF, trauma: tuple[int, ...]) -> float:
    """At the right end of the HP bar. Returns its left edge."""
    left = bar.right() - TRAUMA_BOXES * 14 + 3
    for box in range(TRAUMA_BOXES):
        square = QRectF(left + box * 14, bar.center().y() - 5, 11, 11)
        paint_box(painter, square, 2, *(("danger", "danger") if box + 1 in trauma else ("", "dim")))
    label = QRectF(bar.left(), bar.center().y() - 8, left - bar.left() - 5, 17)
    return label.right() - write(painter, label, "Trauma", 12, "danger" if trauma else "dim", align=RIGHT)


def _paint_pools(painter: QPainter, line: QRectF, hero: Hero, across: int) -> float:
    """Paint the pools and then the resource dice, and return their height."""
    step = (line.width() + 8) / across
    boxes = [
        QRectF(line.left() + index % across * step, line.top() + index // across * _POOLS, step - 8, 24)
        for index in range(_cells(hero))
    ]
    for box, (pool, points) in zip(boxes, hero.pools, strict=False):
        ink = "text" if points.now or not points.most else "danger"
        number = write(painter, box, str(points.now), 19, ink, True)
        name = box.adjusted(number + 3, 4, 7, 0)
        write(painter, name, pool.title(), fitting(pool.title(), name.width(), 13, 12, 11, 10, bold=False), pool)
        paint_bar(painter, QRectF(box.left(), box.bottom(), box.width(), 5), points.now / max(1, points.most), pool)
    for box, (resource, die) in zip(boxes[len(hero.pools) :], hero.dice, strict=True):
        is_spent, words = die == "spent", _SHORT.get(resource, resource)
        number = write(painter, box, "0" if is_spent else die, 19, "danger" if is_spent else "text", True)
        name = box.adjusted(number + 3, 4, 7, 0)
        write(painter, name, words, fitting(words, name.width(), 13, 12, 11, 10, bold=False), "dim")
    return _POOLS * ceil(len(boxes) / across)


def _paint_foot(painter: QPainter, line: QRectF, hero: Hero, lines: int) -> None:
    chips = [Chip("Down", "danger_chip", "skull")] * (not hero.hp.now) + chips_of(hero.marks)
    for number in range(1, lines + 1):
        fit = max(n for n in range(len(chips) + 1) if n < 2 or chips_width(chips[:n], _CHIP_SIZE) <= line.width())
        if number == lines:
            fit = len(chips)
        paint_chips(painter, line, chips[:fit], _CHIP_SIZE)
        chips, line = chips[fit:], line.translated(0, _CHIPS)

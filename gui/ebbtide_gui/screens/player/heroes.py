"""The party, as a card each."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.model.character import RESOURCES, TRAUMA_BOXES
from ebbtide.views.player_view import Hero
from ebbtide_gui.screens.player.marks import chips_of, chips_width, lettering, paint_chips, write
from ebbtide_gui.widgets.painting import CENTRE, RIGHT, paint_bar, paint_box, text_width

_WIDTH, _GAP, _PAD = 410, 10, 13
_HEAD, _POOLS, _DICE, _FOOT = 52, 40, 29, 9
_LARGEST = 1.5
_RESOURCES = {name.title(): name.title() for name in RESOURCES} | {"Preparation": "Prep"}


def paint_party(painter: QPainter, rect: QRectF, party: Sequence[Hero]) -> None:
    """In however many columns makes the cards largest."""
    height = _HEAD + _POOLS * bool(party[0].pools) + _DICE * bool(party[0].dice) + _FOOT

    def cell(columns: int) -> tuple[float, float]:
        rows = ceil(len(party) / columns)
        return (rect.width() + _GAP) / columns - _GAP, (rect.height() + _GAP) / rows - _GAP

    def scale_at(columns: int) -> float:
        return min(cell(columns)[0] / _WIDTH, cell(columns)[1] / height, _LARGEST)

    columns = max(range(1, len(party) + 1), key=scale_at)
    scale, (wide, tall) = max(0.05, scale_at(columns)), cell(columns)
    tall = min(tall, height * scale * 1.35)
    for index, hero in enumerate(party):
        painter.save()
        painter.translate(rect.left() + index % columns * (wide + _GAP), rect.top() + index // columns * (tall + _GAP))
        painter.scale(scale, scale)
        _paint_card(painter, QRectF(0, 0, wide / scale, tall / scale), hero, (tall / scale - height) / 4)
        painter.restore()


def _paint_card(painter: QPainter, rect: QRectF, hero: Hero, spare: float) -> None:
    paint_box(painter, rect, 10, "selected" if hero.up else "panel", "accent" if hero.up else "line")
    line = QRectF(_PAD, 5 + spare, rect.width() - 2 * _PAD, 34)
    _paint_head(painter, line, hero)
    low = hero.hp.now * 4 <= hero.hp.most
    share = hero.hp.now / max(1, hero.hp.most)
    bar = QRectF(_PAD, line.bottom() + 1, line.width(), 7)
    if hero.trauma is not None:
        bar.setRight(_paint_trauma(painter, bar, hero.trauma) - 10)
    paint_bar(painter, bar, share, "danger" if low else "accent")
    top = _HEAD + 2 * spare
    if hero.pools:
        _paint_pools(painter, QRectF(_PAD, top, line.width(), _POOLS), hero)
        top += _POOLS + spare
    if hero.dice:
        _paint_dice(painter, QRectF(_PAD, top + 3, line.width(), _DICE - 4), hero)


def _paint_head(painter: QPainter, line: QRectF, hero: Hero) -> None:
    most = write(painter, line.adjusted(0, 6, 0, 0), f"/{hero.hp.most}", 16, "dim", align=RIGHT)
    ink = "text" if hero.hp.now else "danger"
    now = write(painter, line.adjusted(0, 0, -most, 0), str(hero.hp.now), 26, ink, True, RIGHT)
    line = line.adjusted(0, 0, -most - now - 10, 0)
    chips = [("Down", "danger_chip")] * (not hero.hp.now) + chips_of(hero.marks)
    room = min(chips_width(chips, 15), line.width() * 0.6)
    name = write(painter, line.adjusted(0, 0, -room - 10, 0), hero.name, 24, "text" if hero.hp.now else "dim", True)
    paint_chips(painter, line.adjusted(name + 10, 0, 0, 0), chips, 15)


def _paint_trauma(painter: QPainter, bar: QRectF, trauma: tuple[int, ...]) -> float:
    """At the right end of the HP bar. Returns its left edge."""
    left = bar.right() - TRAUMA_BOXES * 15 + 3
    for box in range(TRAUMA_BOXES):
        square = QRectF(left + box * 15, bar.center().y() - 5, 12, 12)
        paint_box(painter, square, 2, *(("danger", "danger") if box + 1 in trauma else ("", "dim")))
    label = QRectF(bar.left(), bar.center().y() - 8, left - bar.left() - 5, 17)
    return label.right() - write(painter, label, "Trauma", 12, "danger" if trauma else "dim", align=RIGHT)


def _paint_pools(painter: QPainter, rect: QRectF, hero: Hero) -> None:
    step = (rect.width() + 10) / len(hero.pools)
    for index, (pool, points) in enumerate(hero.pools):
        box = QRectF(rect.left() + index * step, rect.top() + 2, step - 10, 26)
        ink = "text" if points.now or not points.most else "danger"
        number = write(painter, box, str(points.now), 21, ink, True)
        write(painter, box.adjusted(number + 4, 4, 8, 0), pool.title(), 13, pool)
        paint_bar(painter, QRectF(box.left(), box.bottom() + 1, box.width(), 7), points.now / max(1, points.most), pool)


def _paint_dice(painter: QPainter, rect: QRectF, hero: Hero) -> None:
    """Each resource keeps its column from card to card."""
    dice, size = dict(hero.dice), 14 if rect.width() < 470 else 17
    widths = [text_width(short, lettering(size - 2)) + size * 2.2 + 3 for short in _RESOURCES.values()]
    gap, left = min(30, (rect.width() - sum(widths)) / (len(widths) - 1)), rect.left()
    for (name, short), width in zip(_RESOURCES.items(), widths, strict=True):
        if name in dice:
            box, spent = QRectF(left, rect.top(), size * 2.2, rect.height()), dice[name] == "spent"
            paint_box(painter, box, 5, outline="danger" if spent else "dim")
            write(painter, box, "0" if spent else dice[name], size, "danger" if spent else "text", True, CENTRE)
            write(painter, box.adjusted(box.width() + 3, 0, width, 0), short, size - 2, "dim")
        left += width + gap

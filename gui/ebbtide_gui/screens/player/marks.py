"""Lettering and chips at a size for the far side of a room. Lengths are in the stage's units, not the screen's."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from ebbtide.views.player_view import Mark
from ebbtide_gui.widgets.painting import CENTRE, LEFT, paint_box, paint_text, text_width
from ebbtide_gui.widgets.theme import font

# Its text, and the colour role of its ground.
Chip = tuple[str, str]


@cache
def lettering(size: int, bold: bool = False) -> QFont:
    """The GM's own text size does not apply here."""
    typeface = QFont(font(bold=bold))
    typeface.setPixelSize(size)
    return typeface


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    size: int,
    ink: str = "text",
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> float:
    """One line, cut to fit. Returns its width."""
    return paint_text(painter, rect, text, ink, lettering(size, bold), align) if rect.width() > size / 2 else 0


def chips_of(marks: Sequence[Mark]) -> list[Chip]:
    ordered = sorted(marks, key=lambda mark: not mark.condition)
    return [(mark.name, "danger_chip" if mark.condition else "chip") for mark in ordered]


def chips_width(chips: Sequence[Chip], size: int) -> float:
    return sum(text_width(text, lettering(size)) + size * 1.3 for text, _ in chips)


def paint_chips(painter: QPainter, rect: QRectF, chips: Sequence[Chip], size: int) -> None:
    """As many as fit, and then a count of the rest."""
    fits = len(chips)
    while fits > 1 and chips_width(_first(chips, fits), size) > rect.width():
        fits -= 1
    shown, left = _first(chips, fits), rect.left()
    for index, (text, ground) in enumerate(shown):
        room = rect.right() - left - chips_width(shown[index + 1 :], size)
        box = QRectF(
            left, rect.center().y() - size * 0.75, min(room, text_width(text, lettering(size)) + size), size * 1.5
        )
        if box.width() > size:
            paint_box(painter, box, box.height() / 2, ground)
            write(painter, box.adjusted(size * 0.4, 0, -size * 0.4, 0), text, size, align=CENTRE)
            left = box.right() + size * 0.3


def _first(chips: Sequence[Chip], count: int) -> list[Chip]:
    return [*chips[:count], *[(f"{len(chips) - count} more", "track")] * (count < len(chips))]

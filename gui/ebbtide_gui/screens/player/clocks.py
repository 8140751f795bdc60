"""The clocks and challenges that the GM has shown, along the foot of the player screen."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ebbtide.views.clocks import ClockFace
from ebbtide_gui.screens.player.marks import write
from ebbtide_gui.widgets.dial import paint_dial
from ebbtide_gui.widgets.painting import CENTRE, paint_box

_ROW, _GAP, _ABREAST, _MOST = 72, 8, 4, 8


def clocks_height(clocks: Sequence[ClockFace]) -> int:
    """With the gap above them."""
    return -(-min(len(clocks), _MOST) // _ABREAST) * (_ROW + _GAP)


def paint_clocks(painter: QPainter, rect: QRectF, clocks: Sequence[ClockFace]) -> None:
    """Paint them at the foot of `rect`. Of too many, the newest are shown and the rest counted."""
    shown = clocks if len(clocks) <= _MOST else clocks[1 - _MOST :]
    abreast, top = min(_ABREAST, max(2, len(clocks))), rect.bottom() - clocks_height(clocks) + _GAP
    step = (rect.width() + _GAP) / abreast
    for number in range(min(len(clocks), _MOST)):
        box = QRectF(rect.left() + number % abreast * step, top + number // abreast * (_ROW + _GAP), step - _GAP, _ROW)
        paint_box(painter, box, 14, "panel", "line")
        if number == len(shown):
            write(painter, box, f"{len(clocks) - len(shown)} more", 22, "dim", align=CENTRE)
            return
        paint_dial(painter, QRectF(box.left() + 10, box.top() + 8, _ROW - 16, _ROW - 16), face := shown[number])
        write(painter, box.adjusted(_ROW + 4, 6, -8, -32), face.name, 24, bold=True)
        write(painter, box.adjusted(_ROW + 4, 38, -8, -8), face.words, 18, "dim")

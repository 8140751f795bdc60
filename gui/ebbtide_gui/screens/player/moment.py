"""What has just happened, large: the player's dice as they fell, and how it came out."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ebbtide.views.player_view import OpenResult
from ebbtide_gui.screens.player.marks import lettering, write
from ebbtide_gui.widgets.ladder import die_shape
from ebbtide_gui.widgets.painting import CENTRE, paint_box, wrapped
from ebbtide_gui.widgets.theme import colour

_INKS = {"good": "accent", "bad": "danger"}
_PAD, _MOST_ROWS = 16, 4
# Each size of type, largest first, and how many rows of it fit.
_LETTERING = ((27, 2), (20, _MOST_ROWS))


def paint_moment(painter: QPainter, rect: QRectF, results: Sequence[OpenResult], settled: float = 1) -> None:
    """Paint one move's results, with the dice if one had a roll. `settled` goes from 0 to 1 as they tumble in."""
    rolled = [one for one in results if one.dice]
    dice, ink = (rolled[0].dice[:2], _INKS.get(rolled[0].roll, "dim")) if len(rolled) == 1 else ((), "border")
    paint_box(painter, rect, 14, "card", ink)
    side = 80 if len(dice) == 1 else 60
    for place, (sides, face) in enumerate(dice):
        centre = QPointF(rect.left() + _PAD + place * (side + 6) + side / 2, rect.center().y())
        _paint_die(painter, centre, side, str(face), sides, ink, settled)
    room = rect.adjusted(_PAD + len(dice) * (side + 6) + 6 * bool(dice), 8, -_PAD, -8)
    rows = _rows(results, room.width())
    height = min(room.height() / len(rows), 38)
    top = room.center().y() - height * len(rows) / 2
    painter.setOpacity(settled**4)
    for at, (text, size, is_outcome) in enumerate(rows):
        row = QRectF(room.left(), top + at * height, room.width(), height)
        write(painter, row, text, size, "text" if is_outcome else "dim", is_outcome)
    painter.setOpacity(1)


def _rows(results: Sequence[OpenResult], width: float) -> list[tuple[str, int, bool]]:
    """Return each row's text, its size, and whether it is an outcome. Of many, keep the roll and how it all ended."""
    first = next((one for one in results if one.dice), results[0])
    for size, most in _LETTERING[len(results) > 1 :]:
        typeface = lettering(size, True)
        rows = [(text, size, True) for one in results for text in wrapped(one.text, typeface, width, _MOST_ROWS)]
        if len(rows) <= most:
            has_room = len(results) == 1 and len(rows) < _MOST_ROWS
            return [*rows, (first.detail, 18, False)] if first.detail and has_room else rows
    if len(results) <= _MOST_ROWS:
        return [(one.text, size, True) for one in results]
    last = [(one.text, size, True) for one in results if one is not first][2 - _MOST_ROWS :]
    return [(first.text, size, True), (f"{len(results) - _MOST_ROWS + 1} more", 17, False), *last]


def _paint_die(painter: QPainter, centre: QPointF, side: int, face: str, sides: int, ink: str, settled: float) -> None:
    painter.save()
    painter.translate(centre)
    painter.rotate((settled - 1) * 240)
    painter.scale(0.3 + 0.7 * settled, 0.3 + 0.7 * settled)
    shape, number = die_shape(QRectF(-side / 2, -side / 2, side, side), sides)
    painter.setPen(QPen(colour(ink), side / 24, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(colour("window"))
    painter.drawPolygon(shape)
    write(painter, number, face, round(side * (0.46 if len(face) < 3 else 0.3)), bold=True, align=CENTRE)
    painter.restore()

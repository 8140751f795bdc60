"""The last roll, large: who rolled, the dice as they fell, and how it came out."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ebbtide.views.player_view import OpenRoll
from ebbtide_gui.screens.player.marks import lettering, write
from ebbtide_gui.widgets.ladder import die_shape
from ebbtide_gui.widgets.painting import CENTRE, paint_box, text_width
from ebbtide_gui.widgets.theme import colour

_GOOD, _BAD = ("hit", "success", "held", "natural 20", "miracle"), ("miss", "failure", "dwindled", "shattered")
_MOST_FACES, _PAD, _GAP, _TITLE = 4, 18, 26, 19
# The side of a die and the size of the outcome: for the first roll, and for those that followed from it.
_FIRST, _LATER = (80, 42), (54, 24)


def paint_moment(painter: QPainter, rect: QRectF, rolls: Sequence[OpenRoll], settled: float = 1) -> None:
    """Side by side, as many as fit. `settled` goes from 0 to 1 as the dice tumble in."""
    paint_box(painter, rect, 14, "card", _ink(rolls[0], "border"))
    left, who, label = rect.left() + _PAD, "", ""
    # When several roll at once, none of them leads.
    together = len({roll.who for roll in rolls}) > 1 and len({roll.label for roll in rolls}) == 1
    for index, roll in enumerate(rolls):
        side, size = _LATER if index or together else _FIRST
        title = " · ".join(filter(None, (roll.who * (roll.who != who), roll.label * (roll.label != label)))) or label
        faces = [*map(str, roll.faces[:_MOST_FACES]), *["…"] * (len(roll.faces) > _MOST_FACES)]
        outcome, who, label = _outcome(roll), roll.who, roll.label
        room, dice = QRectF(left, rect.top() + 8, rect.right() - _PAD - left, 26), len(faces) * (side + 6)
        least = dice + 6 + text_width(outcome, lettering(size, True))
        width = max(least, text_width(title, lettering(_TITLE)))
        below = QRectF(left, room.bottom(), room.width(), rect.bottom() - room.bottom() - 6)
        # The last may have its title cut short; any other leaves room to say how many follow.
        if index and (max(least, 90) if index == len(rolls) - 1 else width + _GAP + 70) > room.width():
            write(painter, below, f"{len(rolls) - index} more", 19, "dim")
            return
        # `Damage` reads better than `Damage: Sp…`.
        write(painter, room, title if width <= room.width() else title.partition(":")[0], _TITLE, "dim")
        for place, face in enumerate(faces):
            centre = QPointF(left + place * (side + 6) + side / 2, below.center().y())
            _paint_die(painter, centre, side, face, roll, settled)
        painter.setOpacity(settled**4)
        write(painter, below.adjusted(dice + 6, 0, 0, 0), outcome, size, _ink(roll), True)
        painter.setOpacity(1)
        left += width + _GAP


def roll_in_words(roll: OpenRoll) -> str:
    return " ".join(filter(None, (roll.who, f"{roll.label}:", *map(str, roll.faces), _outcome(roll))))


def _outcome(roll: OpenRoll) -> str:
    """The loot roll's is only its row of the table."""
    return roll.outcome.capitalize() * bool(roll.who or not roll.faces)


def _ink(roll: OpenRoll, otherwise: str = "text") -> str:
    return "accent" if roll.outcome in _GOOD else "danger" if roll.outcome in _BAD else otherwise


def _paint_die(painter: QPainter, centre: QPointF, side: int, face: str, roll: OpenRoll, settled: float) -> None:
    painter.save()
    painter.translate(centre)
    painter.rotate((settled - 1) * 240)
    painter.scale(0.3 + 0.7 * settled, 0.3 + 0.7 * settled)
    shape, number = die_shape(QRectF(-side / 2, -side / 2, side, side), roll.sides)
    painter.setPen(QPen(colour(_ink(roll, "dim")), side / 24, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(colour("window"))
    painter.drawPolygon(shape)
    write(painter, number, face, round(side * (0.46 if len(face) < 3 else 0.3)), bold=True, align=CENTRE)
    painter.restore()

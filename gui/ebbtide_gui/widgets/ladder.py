"""Ranks drawn as the dice that they roll."""

from typing import Literal

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from ebbtide.model.character import TOP_RANK
from ebbtide.model.ruleset import DwindleRules
from ebbtide_gui.widgets.painting import CENTRE, paint_text
from ebbtide_gui.widgets.theme import colour, font, px

Rung = Literal["now", "held", "lost", "open"]
# Fill, outline, ink and line. A lost rank is told by its dashes, and not by colour alone.
_LOOKS: dict[Rung, tuple[str, str, str, Qt.PenStyle]] = {
    "now": ("accent", "accent", "on_accent", Qt.PenStyle.SolidLine),
    "held": ("selected", "accent", "text", Qt.PenStyle.SolidLine),
    "lost": ("", "warning", "warning", Qt.PenStyle.DashLine),
    "open": ("", "border", "disabled", Qt.PenStyle.SolidLine),
}
_SQUARE = ((0.12, 0.12), (0.88, 0.12), (0.88, 0.88), (0.12, 0.88))
_OUTLINES = {
    4: ((0.5, 0.04), (1, 0.88), (0, 0.88)),
    8: ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)),
    10: ((0.5, 0.02), (0.97, 0.42), (0.97, 0.62), (0.5, 0.98), (0.03, 0.62), (0.03, 0.42)),
    12: ((0.5, 0.02), (0.98, 0.37), (0.8, 0.93), (0.2, 0.93), (0.02, 0.37)),
    20: ((0.5, 0), (0.94, 0.25), (0.94, 0.75), (0.5, 1), (0.06, 0.75), (0.06, 0.25)),
}


def rung(step: int, rank: int, bought: int) -> Rung:
    return "now" if step == rank else "held" if step < rank else "lost" if step <= bought else "open"


def die_shape(rect: QRectF, sides: int) -> tuple[QPolygonF, QRectF]:
    """Its outline within a square, and where its number goes."""
    corners = [rect.topLeft() + QPointF(x, y) * rect.width() for x, y in _OUTLINES.get(sides, _SQUARE)]
    return QPolygonF(corners), rect.translated(0, rect.height() * {4: 0.15, 12: 0.03}.get(sides, 0))


def paint_shape(
    painter: QPainter, rect: QRectF, sides: int, look: Rung, named: bool = True, faded: bool = False
) -> None:
    fill, outline, ink, line = _LOOKS[look]
    rect = rect.adjusted(1.5, 1.5, -1.5, -1.5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(outline), 1.4, line, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
    shape, face = die_shape(rect, sides)
    painter.setOpacity(0.5 if faded else 1)
    painter.drawPolygon(shape)
    painter.setOpacity(1)
    if named:
        paint_text(
            painter,
            face,
            f"d{sides}" if sides else "–",
            "disabled" if faded else ink,
            font("tiny", bold=look == "now"),
            CENTRE,
        )


class Die(QWidget):
    """The die of one rank. With a `look`, it is a small sample for a legend."""

    def __init__(self, look: Rung | None = None) -> None:
        super().__init__()
        self.look, self.sides = look, 0
        self.setFixedSize(*[px(16 if look else 38)] * 2)

    def show_rank(self, rules: DwindleRules, rank: int) -> None:
        self.sides = rules.sides(rank) if rank else 0
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = self.look or ("now" if self.sides else "open")
        paint_shape(QPainter(self), QRectF(self.rect()), self.sides, look, named=not self.look)


class Ladder(QWidget):
    """Five dice, with a bar after the last that the Tier allows. A click on the current die is `used`."""

    used = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.dice: tuple[int, ...] = ()
        self.rank = self.bought = self.tier = 0
        self.setMinimumWidth(px(28) * TOP_RANK + px(2))
        self.setMaximumWidth(px(44) * TOP_RANK + px(2))
        self.setFixedHeight(px(44))
        self.setMouseTracking(True)

    def show_ranks(self, rules: DwindleRules, rank: int, bought: int, tier: int) -> None:
        self.dice, self.rank, self.bought, self.tier = rules.rank_dice, rank, bought, tier
        self.setAccessibleDescription(f"Rank {rank}, {rules.die_name(rank)}; {bought} bought; capped at {tier}")
        self.update()

    def place(self, step: int) -> QRectF:
        side = self._pitch() * 0.88
        return QRectF(self._pitch() * (step - 0.5) - side / 2, (self.height() - side) / 2, side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        for step, sides in enumerate(self.dice[:TOP_RANK], 1):
            paint_shape(painter, self.place(step), sides, rung(step, self.rank, self.bought), faded=step > self.tier)
        painter.fillRect(QRectF(self._pitch() * self.tier - 1, 0, 2, self.height()), colour("dim"))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._on_current(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._on_current(event.position().toPoint()):
            self.used.emit()

    def _pitch(self) -> float:
        return (self.width() - px(2)) / TOP_RANK

    def _on_current(self, point: QPoint) -> bool:
        return self.rank > 0 and self.place(self.rank).contains(point)

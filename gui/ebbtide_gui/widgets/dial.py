"""A clock's face: a circle of segments, which fill from the top."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ebbtide.views.clocks import ClockFace
from ebbtide_gui.widgets.theme import colour

# Qt's angles are in sixteenths of a degree.
_TURN = 360 * 16


def paint_dial(painter: QPainter, rect: QRectF, face: ClockFace, ground: str = "panel") -> None:
    fill = "danger" if face.outcome == "lost" else "accent" if face.lost_at else "enemy_bar"
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(ground), rect.width() / max(20, 2 * face.size)))
    for segment in range(face.size):
        painter.setBrush(colour(fill if segment < face.filled else "track"))
        painter.drawPie(rect, _TURN // 4 - _TURN * segment // face.size, -_TURN // face.size)
    painter.setPen(colour("border"))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(rect)

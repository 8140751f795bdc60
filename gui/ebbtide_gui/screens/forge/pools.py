"""The smith's four pools, as they are in a fight."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.character import POOLS, Points, Pool
from ebbtide_gui.widgets.painting import paint_points, paint_text
from ebbtide_gui.widgets.theme import font, px


class Pools(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The smith's pools")
        self.setFixedHeight(px(43))
        self._points: dict[Pool, Points] = {}

    def show_points(self, points: dict[Pool, Points]) -> None:
        self._points = {pool: points[pool] for pool in POOLS}
        self.setAccessibleDescription(", ".join(f"{pool} {has.now} of {has.most}" for pool, has in points.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, gap = QPainter(self), px(8)
        for index, (pool, points) in enumerate(self._points.items()):
            pitch = (self.width() + gap) / len(self._points)
            paint_text(painter, QRectF(index * pitch, 0, pitch - gap, px(14)), pool.title(), pool, font("tiny"))
            paint_points(painter, QRectF(index * pitch, px(15), pitch - gap, px(26)), points.now, points.most, pool)

"""A screen's button on the rail: its icon over its name."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import CENTRE, paint_box, paint_text
from ebbtide_gui.widgets.theme import colour, font, px


class RailButton(Button):
    """In a short window the name goes, and is left to the tooltip."""

    def __init__(self, name: str, icon: str, on_click: Callable[[], object]) -> None:
        super().__init__(name, on_click, tip=name, icon=icon)
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(px(44) + 23, px(40) + 16)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), QRectF(self.rect())
        ink = "accent" if self.isChecked() else "text" if self.underMouse() else "dim"
        if ink != "dim":
            painter.fillRect(rect, colour("selected" if self.isChecked() else "card"))
        if self.isChecked():
            painter.fillRect(QRectF(0, 0, 3, rect.height()), colour("accent"))
        if self.hasFocus():
            paint_box(painter, rect.adjusted(4, 2, -2, -2), 6, outline="accent")
        side = min(px(23), self.height() - px(18)) if self.height() >= px(33) else 0
        if side:
            top = (rect.height() - side - px(16)) / 2
            paint_icon(painter, (rect.width() - side) / 2, top + side / 2, self.icon_name, ink, side)
            paint_text(painter, QRectF(0, top + side, rect.width(), px(17)), self.text(), ink, font("small"), CENTRE)
        else:
            paint_icon(painter, (rect.width() - px(20)) / 2, rect.height() / 2, self.icon_name, ink, px(20))

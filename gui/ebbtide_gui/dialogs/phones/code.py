"""A seat's QR code on the screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide.views.common.qr_code import QUIET, dark_runs

# Large text does not make it larger.
_SIDE = 246


class Code(QWidget):
    """Black on white in either theme, and in whole pixels, as a camera wants it."""

    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self.setAccessibleName("QR code")
        self.setFixedSize(_SIDE, _SIDE)

    def show_link(self, link: str) -> None:
        self.link = link
        self.setVisible(bool(link))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, runs = dark_runs(self.link)
        step = self.width() // (size + 2 * QUIET)
        edge = (self.width() - size * step) // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            for x, y, length in runs:
                painter.fillRect(edge + x * step, edge + y * step, length * step, step, Qt.GlobalColor.black)

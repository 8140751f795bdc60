"""A page that is as tall as what it holds, and scrolls only where it is given less."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout

from ebbtide_gui.widgets.layout import frame
from ebbtide_gui.widgets.scrolling_page import ScrollingPage

_Bar = Qt.ScrollBarPolicy


class FittedPage(ScrollingPage):
    """Where its column is too low, it is this that gives way, so what stands under it stays in sight."""

    def __init__(self, body: QLayout) -> None:
        self._body = body
        super().__init__(frame(body, "page"))
        self.setHorizontalScrollBarPolicy(_Bar.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(_Bar.ScrollBarAlwaysOff)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max(self._body.totalHeightForWidth(width), self._body.totalMinimumSize().height())

    def sizeHint(self) -> QSize:
        return self._body.totalSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._body.totalMinimumSize().width(), 1)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
            self._show_bar()
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_bar()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def _show_bar(self) -> None:
        """Left to Qt, a bar that had once come would wrap the lines, and so make itself needed."""
        is_low = self.height() < self.heightForWidth(self.width())
        self.setVerticalScrollBarPolicy(_Bar.ScrollBarAlwaysOn if is_low else _Bar.ScrollBarAlwaysOff)

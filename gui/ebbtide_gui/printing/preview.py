"""Pages on the screen, drawn by the same code that draws them on paper."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from ebbtide_gui.printing.pages import Page
from ebbtide_gui.widgets.theme import colour

_GAP = 14


class Preview(QAbstractScrollArea):
    """Only the pages in view are drawn. With none, it shows its `advice`."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.pages: Sequence[Page] = ()
        self.advice = ""
        self._whole = False

    def show_pages(self, pages: Sequence[Page], advice: str = "") -> None:
        self.pages, self.advice = pages, advice
        self.setAccessibleDescription(advice)
        self._measure()

    def show_whole_pages(self, whole: bool) -> None:
        """Else they are as wide as the view."""
        bar, pitch = self.verticalScrollBar(), self._pitch()
        page = bar.value() / pitch
        self._whole = whole
        self._measure()
        bar.setValue(round(page * self._pitch()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.viewport()
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), colour("track"))
            painter.setPen(colour("text"))
            painter.drawText(
                view.rect().adjusted(40, 0, -40, 0),
                Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                self.advice,
            )
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            scrolled, pitch, scale = self.verticalScrollBar().value(), self._pitch(), self._scale()
            for number in range(scrolled // pitch, min(len(self.pages), (scrolled + view.height()) // pitch + 1)):
                page = self.pages[number]
                painter.save()
                painter.translate((view.width() - page.size.width() * scale) // 2, _GAP + number * pitch - scrolled)
                painter.scale(scale, scale)
                painter.fillRect(QRectF(0, 0, page.size.width(), page.size.height()), Qt.GlobalColor.white)
                page.draw(painter)
                painter.restore()

    def _scale(self) -> float:
        if not self.pages:
            return 1
        paper, view = self.pages[0].size, self.viewport()
        wide = (view.width() - 2 * _GAP) / paper.width()
        return max(0.1, min(wide, (view.height() - 2 * _GAP) / paper.height()) if self._whole else wide)

    def _pitch(self) -> int:
        return _GAP + (round(self.pages[0].size.height() * self._scale()) if self.pages else 0)

    def _measure(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, len(self.pages) * self._pitch() + _GAP - height))
        bar.setPageStep(self._pitch() if self._whole else height)
        self.viewport().update()

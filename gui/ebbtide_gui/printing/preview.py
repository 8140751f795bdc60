"""Pages on the screen, drawn by the same code that draws them on paper."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from ebbtide_gui.printing.page import Page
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
        self._tops = [0]

    def show_pages(self, pages: Sequence[Page], advice: str = "") -> None:
        self.pages, self.advice = tuple(pages), advice
        self.setAccessibleDescription(advice)
        self._measure()

    def show_whole_pages(self, whole: bool) -> None:
        """Else they are as wide as the view."""
        bar = self.verticalScrollBar()
        share = bar.value() / max(1, self._tops[-1])
        self._whole = whole
        self._measure()
        bar.setValue(round(share * self._tops[-1]))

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
            scrolled = self.verticalScrollBar().value()
            first, last = (bisect_right(self._tops, y) for y in (scrolled, scrolled + view.height()))
            for page, top in zip(self.pages[first - 1 : last], self._tops[first - 1 : last], strict=False):
                scale = self._scale(page)
                painter.save()
                painter.translate((view.width() - page.size.width() * scale) // 2, _GAP + top - scrolled)
                painter.scale(scale, scale)
                painter.fillRect(QRectF(0, 0, page.size.width(), page.size.height()), Qt.GlobalColor.white)
                page.draw(painter)
                painter.restore()

    def _scale(self, page: Page) -> float:
        view = self.viewport()
        wide = (view.width() - 2 * _GAP) / page.size.width()
        return max(0.1, min(wide, (view.height() - 2 * _GAP) / page.size.height()) if self._whole else wide)

    def _measure(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        self._tops = [0, *accumulate(_GAP + round(page.size.height() * self._scale(page)) for page in self.pages)]
        bar.setRange(0, max(0, self._tops[-1] + _GAP - height))
        bar.setPageStep(self._tops[1] if self._whole and self.pages else height)
        self.viewport().update()

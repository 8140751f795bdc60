"""The card of an entry of the library, drawn by the code that prints it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ebbtide.model.item import Item
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import State
from ebbtide.views.common.blocks import Card
from ebbtide.views.sheets.items import printed_item
from ebbtide.views.sheets.powers import condition_card, power_card
from ebbtide_gui.printing.lettering import Lettering
from ebbtide_gui.printing.marks import Mark
from ebbtide_gui.printing.paginator import Paginator
from ebbtide_gui.widgets.theme import px

# In points: a third of a page's width, and the paper shown around it. What runs past one page is left off.
_WIDTH, _EDGE, _PAGE = 174, 5, 760


class PrintedCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Card")
        self.setMaximumWidth(px(280))
        self.card: Card | None = None
        self._marks: list[Mark] = []
        self._length = 0.0

    def show_entry(self, state: State, entry: Power | Condition | Item) -> None:
        if isinstance(entry, Item):
            card = printed_item(state, entry)
        else:
            card = power_card(state, entry) if isinstance(entry, Power) else condition_card(state, entry)
        if card != self.card:
            paginator = Paginator(_PAGE, Lettering(), lambda digest, cropped, without=(): None)
            self.card, self._length = card, min(_PAGE, paginator.place(card, 0, 0, _WIDTH))
            self._marks = [mark for mark in paginator.marks if not paginator.page_of(mark.y)]
            self._fit()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRoundedRect(QRectF(self.rect()), 8, 8)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.scale(self._scale(), self._scale())
            painter.translate(_EDGE, _EDGE)
            for mark in self._marks:
                mark.draw(painter)

    def _scale(self) -> float:
        return self.width() / (_WIDTH + 2 * _EDGE)

    def _fit(self) -> None:
        self.setFixedHeight(round((self._length + 2 * _EDGE) * self._scale()))

"""The right of a screen on which moves are made: the move in progress, then the last one, then the screen's own."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from ebbtide.model.entry import Entry
from ebbtide_gui.panels.result_card import ResultCard
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.layout import Part, column, scrolling
from ebbtide_gui.widgets.theme import px

_WIDTH = 330
_MARGIN = 10


class SideColumn(QFrame):
    """It scrolls rather than make the window grow. `above` stays in sight over all of it."""

    def __init__(self, controller: Controller, *below: Part, above: Part = None) -> None:
        super().__init__()
        self.setProperty("role", "right")
        self.prompt_slot, self.result = column(), ResultCard(controller)
        self.page = scrolling(column(self.prompt_slot, self.result, *below, spacing=10, margins=_MARGIN))
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(*filter(None, [above]), (self.page, 1), spacing=0))
        self.setFixedWidth(_WIDTH)
        self.result.hide()
        controller.asked.connect(self._to_the_top)

    def fit(self, screen_width: int) -> None:
        """With large text it grows, but never past a third of the screen."""
        self.setFixedWidth(max(_WIDTH, min(screen_width // 3, px(_WIDTH))))

    def show_result(self, entry: Entry | None) -> None:
        self.result.show_entry(entry)
        self.result.setVisible(entry is not None)
        self._size_result()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_result()

    def _size_result(self) -> None:
        width = self.width() - 2 * _MARGIN - self.page.verticalScrollBar().sizeHint().width() - 1
        self.result.setFixedHeight(self.result.wanted_height(width, px(220)))

    def _to_the_top(self) -> None:
        self.page.verticalScrollBar().setValue(0)

"""A page that is as wide as its place, and scrolls down."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QScrollArea, QWidget

# One resize may set off another as it settles. So many within each other will never end.
_RESTLESS = 4


class ScrollingPage(QScrollArea):
    def __init__(self, held: QWidget) -> None:
        super().__init__()
        self._resizing = 0
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(held)

    def keep_room_for_bar(self) -> None:
        """So that its coming and going moves nothing."""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().rangeChanged.connect(self._show_handle)
        self._show_handle()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A picture shrinks beside the bar, and may then need none. Qt would flip between the two until it crashed."""
        if event.type() != QEvent.Type.Resize:
            return super().eventFilter(watched, event)
        self._resizing += 1
        if self._resizing == _RESTLESS:
            self.keep_room_for_bar()
        handled = super().eventFilter(watched, event)
        self._resizing -= 1
        return handled

    def _show_handle(self) -> None:
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)

"""Dialogs that block no event loop, show a refusal in place, and are gone when closed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from ebbtide import Refusal
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.scrolling_page import ScrollingPage
from ebbtide_gui.widgets.tab_order import tab_as_laid_out
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import px, wear_theme

_LEAST_ROOM = QSize(1000, 600)


class _Page(ScrollingPage):
    """As large as what it holds, unless it is given less height."""

    def __init__(self, body: QLayout) -> None:
        self._held = frame(body, "page")
        super().__init__(self._held)

    def sizeHint(self) -> QSize:
        return self._held.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._held.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width(), px(40))

    def least_height(self, width: int) -> int:
        return max(self._held.minimumSizeHint().height(), self._held.heightForWidth(width))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)


class Dialog(QDialog):
    """Fill `body`, call `add_buttons`, then `open()`. It is never larger than its window; the body scrolls down."""

    def __init__(self, parent: QWidget | None, title: str, icon: str = "") -> None:
        super().__init__(parent.window() if parent else None)
        if parent is None:
            wear_theme(self)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = column(spacing=10)
        self.problem = Label(role="danger", wrap=True)
        self.footer = row(None)
        self._body_page = _Page(self.body)
        mark = [Icon(icon, "accent", 22)] if icon else []
        self.head = row(*mark, (Elided(title, "title"), 1))
        self._top_to_foot = column(self.head, (self._body_page, 1), self.problem, self.footer, spacing=12, margins=18)
        self.setLayout(self._top_to_foot)
        self.problem.hide()

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._fit_body()
        super().setVisible(visible)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._fit_body()
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        tab_as_laid_out(self, shown_only=True)
        return super().focusNextPrevChild(forward)

    def _fit_body(self) -> None:
        """Grow to hold the body whole, as far as there is room."""
        self.ensurePolished()
        window, layout = self.parentWidget(), self.layout()
        assert layout
        room = window.size().expandedTo(_LEAST_ROOM) if window else self.screen().availableSize()
        size = self.size() if self.isVisible() or self.testAttribute(Qt.WidgetAttribute.WA_Resized) else self.sizeHint()
        width = min(room.width(), max(size.width(), self.minimumWidth(), self.minimumSizeHint().width()))
        around = layout.totalMinimumSize().height() - self._body_page.minimumSizeHint().height()
        height = max(size.height(), around + self._body_page.least_height(width - 2 * 18))
        self.setMinimumSize(self.minimumSize().boundedTo(room))
        self.resize(width, min(height, room.height()))

    def keep_in_sight(self, part: QWidget) -> None:
        """Under the body, however far that is scrolled."""
        self._top_to_foot.insertWidget(self._top_to_foot.indexOf(self.problem), part)

    def add_buttons(
        self, action: str = "", on_action: Callable[[], object] | None = None, close: str = "Cancel"
    ) -> Button:
        """Enter does the action and then closes, unless it raises a refusal. Returns the main button."""
        main = Button(close, self.reject, "" if action else "primary")
        self.footer.addWidget(main)
        if action:
            main = Button(action, lambda: self._finish(on_action), "primary")
            self.footer.addWidget(main)
        main.setDefault(True)
        return main

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run something that may refuse, and show the refusal."""
        try:
            action()
        except Refusal as refusal:
            self.problem.say(str(refusal))
            return False
        self.problem.say("")
        return True

    def _finish(self, action: Callable[[], object] | None) -> None:
        if action is None or self.attempt(action):
            self.accept()


def tell(parent: QWidget | None, title: str, message: str) -> Dialog:
    dialog = Dialog(parent, title, "information-outline")
    text = Label(message, wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    text.setMinimumWidth(px(400))
    dialog.body.addWidget(text)
    dialog.add_buttons(close="OK")
    dialog.open()
    return dialog

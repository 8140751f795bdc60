"""Dialogs that block no event loop, show a refusal in place, and are gone when closed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from ebbtide import Refusal
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


class Dialog(QDialog):
    """Fill `body`, call `add_buttons`, then `open()`."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent.window() if parent else None)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = column(spacing=10)
        self.problem = Label(role="danger", wrap=True)
        self.footer = row(None)
        self.setLayout(column(Label(title, "title"), (self.body, 1), self.problem, self.footer, spacing=12, margins=18))
        self.problem.hide()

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
    dialog = Dialog(parent, title)
    text = Label(message, wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    text.setMinimumWidth(px(400))
    dialog.body.addWidget(text)
    dialog.add_buttons(close="OK")
    dialog.open()
    return dialog

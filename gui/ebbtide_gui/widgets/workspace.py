"""The base of each screen on the rail, and of each tab within one."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractSpinBox, QBoxLayout, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.entity_list import EntityList

_FIELDS = (QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit)


class Workspace(QWidget):
    """Made in an idle moment or when it is first shown, and from then on refreshed only while it can be seen.

    One that sets `prompt_slot` holds the move in progress there; over the others, the prompt floats.
    """

    prompt_slot: QBoxLayout | None = None

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._stale = True
        controller.changed.connect(self._changed)

    def refresh(self) -> None:
        """Show `controller.state`."""

    def prepare(self) -> Iterator[None]:
        """Do the slow parts of a first showing while it is still hidden. The window answers at each yield."""
        self.refresh()
        yield
        if not self.isVisible():
            self.resize(self.window().size())
            # That lays it out, and draws its letters and icons for the first time.
            self.grab()
        yield

    def reveal(self, entity: Any) -> None:
        """Bring a thing into view, for `Controller.show`."""

    def revealed(self) -> int:
        """Return the id of the thing that is open, or 0."""
        lists = (one for one in self.findChildren(EntityList) if one.isVisibleTo(self))
        return next((one.current for one in lists), 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the bright button, unless it is ending what was typed in a field."""
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat()
        if entered and not isinstance(self.window().focusWidget(), _FIELDS):
            for button in self.findChildren(Button):
                if button.isVisible() and button.property("role") == "primary":
                    button.click()
                    return
        super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()
        super().showEvent(event)

    def _changed(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

"""The base of each screen on the rail, and of each tab within one."""

import sys
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from ebbtide_gui.controller import Controller


class Workspace(QWidget):
    """Made when it is first shown, and refreshed only while it can be seen.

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

    def reveal(self, thing: Any) -> None:
        """Bring a thing into view, for `Controller.show`."""

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            try:
                self.refresh()
            except Exception as error:
                # On Python 3.11, PySide 6.12 can crash the process over an error that escapes an event like this.
                sys.excepthook(type(error), error, error.__traceback__)
        super().showEvent(event)

    def _changed(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

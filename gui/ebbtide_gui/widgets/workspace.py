"""The base of each screen on the rail, and of each tab within one."""

from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from ebbtide_gui.services.controller import Controller


class Workspace(QWidget):
    """Made when it is first shown, and refreshed only while it can be seen.

    One that sets `prompt_slot` holds the move in progress there; over the others, the prompt floats.
    """

    prompt_slot: QBoxLayout | None = None
    # The others scroll sideways where large text makes them wider than the window.
    fits_any_width = False

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._stale = True
        controller.changed.connect(self._changed)

    def refresh(self) -> None:
        """Show `controller.state`."""

    def reveal(self, entity: Any) -> None:
        """Bring a thing into view, for `Controller.show`."""

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()
        super().showEvent(event)

    def _changed(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

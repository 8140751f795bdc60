"""The note that is kept beside the fight."""

from PySide6.QtCore import QObject, Signal

from ebbtide.model.note import Note
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.preferences import Preferences


class Pin(QObject):
    """Pinning is the GM's arrangement of the window, and so no move."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        self._setting = f"pins/{controller.campaign.identity}"
        key = Preferences().text(self._setting)
        self._key = int(key) if key.isdecimal() else 0

    @classmethod
    def of(cls, controller: Controller) -> "Pin":
        return controller.findChild(cls) or cls(controller)

    @property
    def note(self) -> Note | None:
        return self._controller.state.notes.get(self._key)

    def put(self, key: int) -> None:
        """0 unpins."""
        self._key = key
        Preferences().keep(self._setting, str(key))
        self.changed.emit()

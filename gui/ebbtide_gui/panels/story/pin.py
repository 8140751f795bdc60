"""The note that is pinned to the Play screen as its plan."""

from PySide6.QtCore import QObject, Signal

from ebbtide.model.note import Note
from ebbtide.model.recalling import recalled
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.preferences import Preferences


@recalled
def _by_title(notes: dict[int, Note]) -> dict[str, Note]:
    return {note.name.lower(): note for note in notes.values()}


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

    @property
    def plan(self) -> Note | None:
        """The pinned note, or else the one that is named after this game session, as a new plan is."""
        state = self._controller.state
        return self.note or _by_title(state.notes).get(f"game session {state.party.session}")

    def put(self, key: int) -> None:
        """0 unpins."""
        self._key = key
        Preferences().keep(self._setting, str(key))
        self.changed.emit()

"""How the GM has arranged the Play screen. It outlives the screen, which a new text size builds again."""

from PySide6.QtCore import QObject

from ebbtide_gui.services.controller import Controller

TABLE, NOTES = "Table", "Notes"


class Arrangement(QObject):
    """`views` has the centre's view by whether a fight is running. `note` is the open note's id, or 0 for the usual.

    The selection last followed the `turn`. Between fights, the selected character's card shows once it `is_opened`.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.views: dict[bool, str] = {}
        self.note = 0
        self.turn: object = None
        self.is_opened = False

    @classmethod
    def of(cls, controller: Controller) -> "Arrangement":
        return controller.findChild(cls) or cls(controller)

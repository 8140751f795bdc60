"""Changing the running fight's map."""

from PySide6.QtWidgets import QWidget

from ebbtide_gui.panels.map.editor import MapEditor
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog


class MapDialog(Dialog):
    """Each change is a move of its own, so there is nothing to confirm. It opens with `zone` chosen."""

    def __init__(self, controller: Controller, parent: QWidget, zone: int = 0) -> None:
        super().__init__(parent, "Edit the map", "map-outline")
        self.editor = MapEditor(controller)
        self.editor.board.setMinimumSize(640, 280)
        self.body.addWidget(self.editor)
        # Not bright, since Enter belongs to the map.
        self.footer.addWidget(Button("Done", self.accept))
        self.editor.refresh()
        self.editor.choose(zone)
        controller.changed.connect(self._changed)
        controller.noticed.connect(self._noticed)

    def _changed(self) -> None:
        self.problem.say("")
        self.editor.refresh()

    def _noticed(self, message: str, refusal: bool) -> None:
        self.problem.say(message if refusal else "")

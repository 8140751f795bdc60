"""Making, moving and deleting notes."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QWidget

from ebbtide.model.names import fold
from ebbtide.model.note import Filed, Note
from ebbtide.model.state import State
from ebbtide.moves.editing import editing
from ebbtide.moves.move import call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import labelled
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px


def saved(controller: Controller, note: Note) -> Note | None:
    """The new note as it is stored, unless it was refused."""
    return controller.state.notes.get(controller.state.last_id) if controller.play(call("save", entity=note)) else None


def ask_to_move(controller: Controller, parent: QWidget, filed: Filed) -> Dialog:
    def move(folder: str) -> None:
        controller.begin(editing(filed, replace(filed, folder=folder)))

    return _ask_folder(controller.state, parent, f"Move {shortened(filed.name, 40)}", "Move", filed.folder, move)


def ask_to_rename(controller: Controller, parent: QWidget, folder: str) -> Dialog:
    def rename(to: str) -> None:
        controller.begin(call("move folder", folder=folder, to=to))

    return _ask_folder(controller.state, parent, f"Rename or move {shortened(folder, 40)}", "OK", folder, rename)


def _ask_folder(state: State, parent: QWidget, title: str, verb: str, now: str, take: Callable[[str], None]) -> Dialog:
    dialog, field = Dialog(parent, title), QComboBox(editable=True)
    field.addItems(sorted({"", *(note.folder for note in state.notes.values())}, key=fold))
    field.setCurrentText(now)
    field.setMinimumWidth(px(360))
    dialog.body.addWidget(labelled("Folder", field))
    dialog.body.addWidget(Label("Places/Coast is a folder Coast inside Places. Links follow.", "dim"))

    def typed() -> str:
        return "/".join(filter(None, map(str.strip, field.currentText().replace("\\", "/").split("/"))))

    dialog.add_buttons(verb, lambda: take(typed()))
    dialog.open()
    field.setFocus()
    return dialog

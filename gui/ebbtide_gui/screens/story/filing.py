"""Making, moving and deleting notes, and adding pictures to them."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QWidget

from ebbtide import Refusal
from ebbtide.exchange.disk import read_bytes
from ebbtide.exchange.intake import storable
from ebbtide.model.names import fold, unused_name
from ebbtide.model.note import Attachment, Filed, Note
from ebbtide.model.state import State
from ebbtide.moves.editing import editing
from ebbtide.moves.move import call
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import labelled
from ebbtide_gui.widgets.prose import decoded
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

PICTURES = "Pictures"


def saved(controller: Controller, note: Note) -> Note | None:
    """The new note as it is stored, unless it was refused."""
    return controller.state.notes.get(controller.state.last_id) if controller.play(call("save", entity=note)) else None


def attached(controller: Controller, given: Path | bytes) -> Attachment:
    """A picture that the story has already is not stored twice."""
    data = given if isinstance(given, bytes) else read_bytes(given)
    name = "Pasted picture.png" if isinstance(given, bytes) else storable(given.name)
    if decoded(data).isNull():
        raise Refusal(f"{name} is not a PNG, JPEG, GIF, WebP, BMP or SVG picture, or is too large to show.")
    pictures, digest = controller.state.attachments.values(), sha256(data).hexdigest()
    if known := next((one for one in pictures if one.digest == digest and one.is_picture), None):
        return known
    stem, _, ending = name.translate(str.maketrans("[]|#^", "     ")).rpartition(".")
    stem = unused_name(stem[:180].strip(". ") or "Picture", (one.name.rpartition(".")[0] for one in pictures))
    controller.campaign.add_attachments([data])
    controller.begin(call("save", entity=Attachment(0, f"{stem}.{ending}", PICTURES, digest)))
    return controller.state.attachments[controller.state.last_id]


def ask_to_move(controller: Controller, parent: QWidget, filed: Filed) -> Dialog:
    def move(folder: str) -> None:
        controller.begin(editing(filed, replace(filed, folder=folder)))

    return _ask_folder(controller.state, parent, f"Move {shortened(filed.name, 40)}", "Move", filed.folder, move)


def ask_to_rename(controller: Controller, parent: QWidget, folder: str) -> Dialog:
    def rename(to: str) -> None:
        controller.begin(call("move folder", folder=folder, to=to))

    return _ask_folder(controller.state, parent, f"Rename {shortened(folder, 40)}", "Rename", folder, rename)


def _ask_folder(state: State, parent: QWidget, title: str, verb: str, now: str, take: Callable[[str], None]) -> Dialog:
    dialog, field = Dialog(parent, title), QComboBox(editable=True)
    field.addItems(sorted({"", *(note.folder for note in state.notes.values())}, key=fold))
    field.setCurrentText(now)
    field.setMinimumWidth(px(360))
    dialog.body.addWidget(labelled("Folder", field))
    dialog.body.addWidget(Label("Type a new name to make a folder: Places/Coast. Links follow.", "dim"))

    def typed() -> str:
        return "/".join(filter(None, map(str.strip, field.currentText().replace("\\", "/").split("/"))))

    dialog.add_buttons(verb, lambda: take(typed()))
    dialog.open()
    field.setFocus()
    return dialog

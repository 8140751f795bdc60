"""Handing back text that could not be saved, when the screens that held it are closed."""

from datetime import datetime
from uuid import uuid4

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ebbtide.flushing import replace_file
from ebbtide.folders import data_folder
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.preferences import Preferences
from ebbtide_gui.widgets.buttons import end_editing
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.drafts import Drafts
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px

_FOLDER = "Unsaved text"
_TO_SHOW = "unsaved_text"


def set_unsaved_text_aside(window: QWidget, controller: Controller) -> None:
    """Write the campaign's refused text to a file. If that fails too, show it and wait until the GM has seen it."""
    for dialog in window.findChildren(Dialog):
        end_editing(dialog)
    if not (drafts := Drafts.of(controller).hand_back()):
        return
    text = "\n\n".join(f"Not saved in {controller.state.party.name}. {one.refusal}\n\n{one.text}" for one in drafts)
    path = data_folder() / _FOLDER / f"{datetime.now().astimezone():%Y-%m-%d %H%M} {uuid4().hex[:6]}.txt"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text.encode(errors="replace"))
    except OSError as error:
        _dialog(window, f"It cannot be kept in a file either: {error.strerror}. Copy what you need now.", text).exec()
    else:
        Preferences().keep(_TO_SHOW, path.name)


def show_unsaved_text(window: QWidget) -> None:
    """Show what was last set aside, once."""
    if not (name := Preferences().text(_TO_SHOW)):
        return
    Preferences().forget(_TO_SHOW)
    path = data_folder() / _FOLDER / name
    try:
        text = path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        # The GM has deleted it.
        return
    _dialog(window, f"Copy what you need. It is also kept in {path}", text).open()


def _dialog(window: QWidget, advice: str, text: str) -> Dialog:
    dialog = Dialog(window, "Text that was not saved", "information-outline")
    box = QPlainTextEdit(readOnly=True)
    box.setPlainText(text)
    box.setAccessibleName("Unsaved text")
    box.setMinimumSize(px(520), px(240))
    dialog.body.addWidget(Label(advice, wrap=True))
    dialog.body.addWidget(box)
    dialog.add_buttons(close="Close")
    return dialog

"""The story into and out of a folder. The readers and writers load only when they are used."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.refusal import Unconfirmed
from ebbtide_gui.dialogs.exchange.waiting import waiting
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.dialog import Dialog, tell
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px


def import_notes(controller: Controller, parent: QWidget, path: Path | None = None) -> None:
    from ebbtide.exchange.notes.folder import read_folder
    from ebbtide.session.transfer import notes_intake

    if not (path := path or files.ask_folder(parent, "Import a folder of notes")):
        return
    try:
        with waiting():
            intake = notes_intake(controller.campaign, read_folder(path))
            if intake.changes_anything:
                controller.begin(intake.move)
    except Refusal as refusal:
        tell(parent, "Nothing was imported", str(refusal))
        return
    controller.show("Story")
    title = "The notes are imported" if intake.changes_anything else "There is nothing new to import"
    tell(parent, title, "\n\n".join(intake.notes) or "Every note in the folder is here already.")


def export_notes(controller: Controller, parent: QWidget, players: bool) -> None:
    from ebbtide.exchange.notes.notes_export import story_files, write_folder

    def write(path: Path, replacing: bool) -> None:
        with waiting():
            controller.tell(write_folder(path, story, controller.campaign.path, replacing))

    try:
        story = story_files(controller.state, controller.campaign.portrait, players)
        if path := files.ask_folder(parent, "Export the shared notes" if players else "Export the notes"):
            write(path, replacing=False)
    except Unconfirmed as unconfirmed:
        assert path
        dialog, cause = Dialog(parent, "Replace these files?"), Label(unconfirmed.cause, wrap=True)
        cause.setMinimumWidth(px(400))
        dialog.body.addWidget(cause)
        dialog.add_buttons("Replace them", partial(write, path, True))
        dialog.open()
    except Refusal as refusal:
        tell(parent, "The notes were not exported", str(refusal))

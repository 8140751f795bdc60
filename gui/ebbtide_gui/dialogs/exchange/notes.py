"""The story into and out of a folder. The readers and writers load only when they are used."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QProgressBar, QWidget

from ebbtide import Refusal
from ebbtide.refusal import Unconfirmed
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.tasks import Task, Work
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.dialog import Dialog, tell
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.waiting import wait_for, wait_for_reading

if TYPE_CHECKING:
    from ebbtide.exchange.notes.folder import Folder
    from ebbtide.exchange.notes.notes_export import Export


def import_notes(controller: Controller, parent: QWidget, path: Path | None = None) -> None:
    from ebbtide.exchange.notes.folder import read_folder

    if path := path or files.ask_folder(parent, "Import a folder of notes"):
        reading = partial(read_folder, path, state=controller.state)
        _Working(parent, "Reading the notes", reading, partial(_take_in, controller, parent)).open()


def export_notes(controller: Controller, parent: QWidget, players: bool) -> None:
    from ebbtide.session.transfer import notes_export

    try:
        gathering = "Gathering the notes"
        story = wait_for_reading(parent, gathering, controller.campaign, lambda it, _: notes_export(it, players), False)
    except Refusal as refusal:
        tell(parent, "The notes were not exported", str(refusal))
        return
    if path := files.ask_folder(parent, "Export the shared notes" if players else "Export the notes"):
        _write(controller, parent, path, story, replacing=False)


def _take_in(controller: Controller, parent: QWidget, read: "Folder | Refusal") -> None:
    from ebbtide.session.transfer import notes_intake
    from ebbtide_gui.dialogs.exchange.storing import store

    try:
        if isinstance(read, Refusal):
            raise read
        with (campaign := controller.campaign).lent():
            intake = wait_for(parent, "Comparing the notes", lambda watch: notes_intake(campaign, read), False)
        store(controller, parent, intake)
    except Refusal as refusal:
        tell(parent, "Nothing was imported", str(refusal).removesuffix(" Nothing was imported."))
        return
    controller.show("Story")
    title = "The notes are imported" if intake.changes_anything else "There is nothing new to import"
    tell(parent, title, "\n\n".join(intake.notes) or "Every note in the folder is here already.")


def _write(controller: Controller, parent: QWidget, path: Path, story: "Export", replacing: bool) -> None:
    from ebbtide.exchange.notes.notes_export import write_folder

    def written(outcome: str | Refusal) -> None:
        if isinstance(outcome, Unconfirmed):
            dialog, cause = Dialog(parent, "Replace these files?"), Label(outcome.cause, wrap=True)
            cause.setMinimumWidth(px(400))
            dialog.body.addWidget(cause)
            dialog.add_buttons("Replace them", partial(_write, controller, parent, path, story, replacing=True))
            dialog.open()
        elif isinstance(outcome, Refusal):
            tell(parent, "The notes were not exported", str(outcome))
        else:
            controller.tell(outcome)

    work = partial(write_folder, path, story, replacing)
    _Working(parent, "Writing the notes", work, written).open()


class _Working(Dialog):
    """It closes itself, and hands on what the work returned, or its refusal. Closing it sooner stops the work."""

    def __init__(self, parent: QWidget, title: str, work: Work, then: Callable[[Any], None]) -> None:
        super().__init__(parent, title)
        self._then, self._bar, self._task = then, QProgressBar(), Task(self)
        self._bar.setAccessibleName("Progress")
        self._bar.setMinimumWidth(px(320))
        self.body.addWidget(self._bar)
        self.add_buttons(close="Stop")
        self.rejected.connect(self._task.cancel)
        self._task.progressed.connect(self._progressed)
        self._task.ended.connect(self._ended)
        self._task.start(work)

    def _progressed(self, done: float) -> None:
        self._bar.setValue(round(100 * done))

    def _ended(self, outcome: object) -> None:
        self.accept()
        self._then(outcome)

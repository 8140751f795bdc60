"""The File menu's Restore, Check and Save a copy."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from ebbtide.session.recovery import Damaged, Summary, check_file
from ebbtide_gui.dialogs.recovery.destination import Destination
from ebbtide_gui.dialogs.recovery.restoring import RestoreDialog
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField
from ebbtide_gui.widgets.text import Label, restyle
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.waiting import wait_for_reading


def restore_backup(parent: QWidget | None, campaign_path: Path | None) -> Path | None:
    """Wait for the GM's choice, and return the new file for the window to open."""
    dialog = RestoreDialog(parent, campaign_path)
    dialog.exec()
    return dialog.restored


def check_campaign(controller: Controller, parent: QWidget | None) -> "CheckDialog":
    dialog = CheckDialog(controller, parent)
    dialog.open()
    return dialog


def save_a_copy(controller: Controller, parent: QWidget | None) -> "CopyDialog":
    dialog = CopyDialog(controller, parent)
    if open_file := getattr(dialog.parent(), "open_file", None):
        dialog.moved_on.connect(open_file)
    dialog.open()
    return dialog


class CheckDialog(Dialog):
    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        super().__init__(parent, "Check the campaign", "shield-check")
        campaign = controller.campaign
        self._name = campaign.path.name
        self._verdict = Label(f"Checking {self._name}…", "strong", wrap=True)
        self._verdict.setMinimumWidth(px(460))
        tested = "This tests every page of the file, the rules of the game, and each step of undo and redo."
        self._advice = Label(tested, "dim", wrap=True)
        self._progress = QProgressBar(minimum=0, maximum=0)
        self._progress.setAccessibleName("Checking")
        for part in (self._verdict, self._advice, self._progress):
            self.body.addWidget(part)
        self.add_buttons(close="Close")
        if campaign.displaced:
            self._say(f"{self._name} was moved or replaced.", "danger", "Save a copy to keep what is on screen.")
            return
        task = Task(self)
        task.ended.connect(self._ended)
        path = campaign.path
        task.start(lambda watch: check_file(path))

    def _ended(self, outcome: object) -> None:
        if isinstance(outcome, Summary):
            self._say(f"{self._name} is sound.", "accent", f"It holds {outcome}.")
        elif isinstance(outcome, Damaged):
            advice = "From the File menu, save a copy to keep what is on screen, or restore a backup to keep the log."
            self._say(f"{self._name} is damaged: {outcome.cause}.", "danger", advice)
        else:
            self._say(f"{self._name} could not be checked.", "danger", str(outcome))

    def _say(self, verdict: str, role: str, advice: str) -> None:
        self._progress.hide()
        self._verdict.setText(verdict)
        restyle(self._verdict, role)
        self._advice.setText(advice)
        self.adjustSize()


class CopyDialog(Dialog):
    # With the copy's path, when the open campaign takes no more moves and play should go on in the copy.
    moved_on = Signal(object)

    def __init__(self, controller: Controller, parent: QWidget | None) -> None:
        super().__init__(parent, "Save a copy", "content-save")
        self._controller, campaign = controller, controller.campaign
        displaced = campaign.displaced
        self._stranded = displaced or campaign.read_only
        if displaced:
            intro = f"{campaign.path.name} was moved or replaced. The copy keeps everything that is on screen."
        elif campaign.read_only:
            intro = f"{campaign.path.name} is open for reading only. You can play on in the copy."
        else:
            intro = "Every move is saved as you make it. A copy is for keeping elsewhere, or for giving away."
        self._history = CheckField("Include the log, with undo and redo")
        self._history.setChecked(True)
        self._destination = Destination(campaign.path, "copy")
        self._destination.setMinimumWidth(px(500))
        without = Label("The log remembers what was deleted. GM notes are in the copy either way.", "dim", wrap=True)
        for part in (
            Label(intro, "warning" if displaced else "", wrap=True),
            self._history,
            without,
            self._destination,
        ):
            self.body.addWidget(part)
        self.add_buttons("Save the copy", self._save).setFocus()
        self.accepted.connect(self._saved)

    def _save(self) -> None:
        self._path = path = self._destination.ready()
        campaign, wanted = self._controller.campaign, self._history.isChecked()
        self._with_history = wait_for_reading(
            self, "Saving the copy", campaign, lambda it, watch: it.save_copy(path, with_history=wanted), False
        )

    def _saved(self) -> None:
        lost = self._history.isChecked() and not self._with_history
        note = " The log could not be read, so it was left out." if lost else ""
        self._controller.tell(f"Saved a copy as {self._path.name}.{note}", refusal=lost)
        if self._stranded:
            self.moved_on.emit(self._path)

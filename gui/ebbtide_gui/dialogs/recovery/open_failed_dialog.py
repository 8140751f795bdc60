"""A campaign would not open: why, and the best ways forward."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ebbtide import Campaign, Refusal
from ebbtide.session.recovery import (
    Backup,
    Damaged,
    Foreign,
    InUse,
    Missing,
    Summary,
    Unwritable,
    backed_up_campaigns,
    newest_good,
    rescue,
    summarise,
)
from ebbtide_gui.dialogs.recovery.destination import Destination
from ebbtide_gui.dialogs.recovery.restoring import RestoreDialog, restore_to, when
from ebbtide_gui.dialogs.recovery.upgrading import opened
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.layout import card
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px
from ebbtide_gui.widgets.waiting import wait_for

_TITLES = {
    Damaged: "This campaign is damaged",
    InUse: "This campaign is already open",
    Missing: "This campaign is not there",
    Unwritable: "This campaign cannot be changed",
}


class OpenFailedDialog(Dialog):
    """`campaign` is what the GM opened in its place, if anything."""

    def __init__(self, parent: QWidget | None, path: Path, refusal: Refusal) -> None:
        super().__init__(parent, _TITLES.get(type(refusal), "This file cannot be opened"), "file-alert-outline")
        self.campaign: Campaign | None = None
        self._path = path
        message = Label(str(refusal), wrap=True)
        message.setMinimumWidth(px(520))
        self.body.addWidget(message)
        if isinstance(refusal, Damaged | Foreign | Missing):
            self._offer_backup(isinstance(refusal, Damaged))
        elif isinstance(refusal, InUse | Unwritable):
            advice = "Read-only, you can look, forecast, print and save a copy, but make no move."
            self.body.addWidget(Label(advice, "dim", wrap=True))
            self.footer.insertWidget(0, Button("Try again", lambda: self._close_after(self._open)))
            self.add_buttons("Open read-only", lambda: self._open(read_only=True)).setFocus()
        else:
            self.add_buttons(close="OK")

    def _offer_backup(self, damaged: bool) -> None:
        path = self._path

        def look(watch: object) -> tuple[Backup | None, Summary | None, bool]:
            backup = newest_good(path)
            return backup, summarise(backup.path) if backup else None, damaged and _is_readable(path)

        backup, summary, readable = wait_for(self, "Looking for a good backup", look, can_cancel=False)
        if backup and summary:
            self.body.addWidget(_backup_card(backup, summary))
        elif damaged:
            self.body.addWidget(Label("This computer has no good backup of it.", "warning"))
        # A file that was both moved and destroyed has its backups under its old name.
        if backup or backed_up_campaigns():
            self.footer.insertWidget(0, Button("Other backups…", self._choose_backup))
        if readable:
            advice = "The party, the bestiary and the fight can still be read. Rescuing keeps them, without the log."
            self.body.addWidget(Label(advice, "dim", wrap=True))
        if not backup and not readable:
            self.add_buttons(close="OK")
            return
        self._destination = Destination(self._path, "restored")
        self.body.addWidget(self._destination)
        if backup and readable:
            self.footer.insertWidget(1, Button("Rescue", lambda: self._close_after(self._rescue)))
        if backup:
            self.add_buttons("Restore and open", lambda: self._restore(backup)).setFocus()
        else:
            self.add_buttons("Rescue", self._rescue).setFocus()

    def _close_after(self, action: Callable[[], None]) -> None:
        if self.attempt(action):
            self.accept()

    def _open(self, read_only: bool = False) -> None:
        self.campaign = Campaign.open(self._path, read_only=True) if read_only else opened(self, self._path)

    def _restore(self, backup: Backup) -> None:
        restore_to(self, backup, target := self._destination.ready())
        self.campaign = opened(self, target)

    def _rescue(self) -> None:
        rescue(self._path, target := self._destination.ready())
        self.campaign = Campaign.open(target)

    def _choose_backup(self) -> None:
        dialog = RestoreDialog(self, self._path)
        dialog.exec()
        if restored := dialog.restored:
            self._path = restored
            self._close_after(self._open)


def _backup_card(backup: Backup, summary: Summary) -> QWidget:
    party = summary.state.party
    last = [Label(f"Last move: {shortened(summary.last_move, 80)}", "dim")] if summary.last_move else []
    headline = Label(f"{when(backup.at)} · game session {party.session}", "strong")
    return card("The newest good backup", headline, Label(str(summary), wrap=True), *last)


def _is_readable(path: Path) -> bool:
    with suppress(Refusal), Campaign.open(path, read_only=True):
        return True
    return False

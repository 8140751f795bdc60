"""The Restore dialog: every backup of a campaign, and what each holds."""

import os
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QLocale, QModelIndex, QPersistentModelIndex, Qt, QTime, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QHeaderView, QTreeView, QWidget

from ebbtide import Refusal
from ebbtide.model.names import listed
from ebbtide.model.tiers import with_group_tier
from ebbtide.session.recovery import (
    Backup,
    Reason,
    Registered,
    Summary,
    backed_up_campaigns,
    backups_in,
    look_up,
    restore,
    summarise,
)
from ebbtide_gui.dialogs.recovery.destination import Destination
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.layout import card, empty_screen, row
from ebbtide_gui.widgets.text import Elided, Label
from ebbtide_gui.widgets.theme import colour, px
from ebbtide_gui.widgets.waiting import wait_for

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_HEADINGS = ("When", "Session", "Moves", "Last move", "Kept")
_REASONS: dict[Reason, str] = {
    "routine": "",
    "undone": "With undone moves",
    "upgrade": "Before an upgrade",
    "rescue": "As its file was lost",
    "whole": "Before its log was damaged",
}


def when(at: datetime) -> str:
    """`Today 21:40`, or with the day for one that is older."""
    days = (datetime.now().astimezone().date() - at.date()).days
    day = {0: "Today", 1: "Yesterday"}.get(days) or f"{at:%a} {at.day} {at:%b %Y}"
    return f"{day} {QLocale().toString(QTime(at.hour, at.minute), QLocale.FormatType.ShortFormat)}"


def restore_to(parent: QWidget, backup: Backup, target: Path) -> None:
    wait_for(parent, "Checking and restoring the backup", lambda watch: restore(backup, target), can_cancel=False)


def _summary_of(backup: Backup) -> Summary | Refusal:
    try:
        return summarise(backup.path)
    except Refusal as refusal:
        return refusal


class BackupModel(QAbstractTableModel):
    """The backups are read one after another, on another thread, and their rows fill in."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.backups: list[Backup] = []
        self._read: dict[Backup, Summary | Refusal] = {}
        self._dialog, self.task = parent, Task(self)
        self.task.ended.connect(self.read_on)

    def show_campaign(self, campaign: Registered) -> None:
        self.beginResetModel()
        self.backups = backups_in(campaign.backup_folder)
        self.endResetModel()

    def summary(self, backup: Backup) -> Summary | Refusal:
        """It waits for one that has not been read yet."""
        if backup not in self._read:
            self.read_on(wait_for(self._dialog, "Reading the backup", lambda _: {backup: _summary_of(backup)}, False))
        return self._read[backup]

    def read_on(self, read: object = None) -> None:
        if isinstance(read, Refusal):
            return
        if isinstance(read, dict) and self.backups:
            self._read |= read
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.backups) - 1, len(_HEADINGS) - 1))
        unread = [backup for backup in self.backups if backup not in self._read][:3]
        if unread and not self.task.running:
            self.task.start(lambda watch: {backup: _summary_of(backup) for backup in unread})

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.backups)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        shown = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return _HEADINGS[section] if shown else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ForegroundRole):
            return None
        backup = self.backups[index.row()]
        summary = self._read.get(backup)
        if role == Qt.ItemDataRole.ForegroundRole:
            return colour("danger") if isinstance(summary, Refusal) else None
        if summary is None:
            holds = ("", "", "Reading…")
        elif isinstance(summary, Refusal):
            holds = ("", "", "This backup cannot be read")
        else:
            holds = (str(summary.state.party.session), f"{summary.moves:,}", summary.last_move or "None yet")
        return (when(backup.at), *holds, _REASONS[backup.reason])[index.column()]


class RestoreDialog(Dialog):
    """`restored` is the new file, if one was made. The backups of a campaign that was deleted are here too."""

    def __init__(self, parent: QWidget | None, campaign: Path | None) -> None:
        super().__init__(parent, "Restore a backup", "backup-restore")
        self.restored: Path | None = None
        campaigns = backed_up_campaigns()
        if not campaigns:
            advice = "Ebbtide makes one by itself every few minutes while you play, and when you close the campaign."
            self.body.addWidget(empty_screen("No backups yet", advice))
            self.add_buttons(close="Close")
            return
        if campaign:
            own = look_up(campaign)
            campaigns = [own, *(one for one in campaigns if one.key != own.key)]
        self._campaign = ChoiceField("Campaign", [(one, _named(one)) for one in campaigns])
        self._campaign.committed.connect(self._show_campaign)
        self.model = BackupModel(self)
        self._list = self._make_list()
        self._none = empty_screen("No backups of this campaign yet", "Those of other campaigns can be chosen above.")
        self._headline, self._details = Elided(role="strong"), [Elided(), Elided(), Elided(role="dim")]
        self._holds = card("This backup holds", self._headline, *self._details)
        self._destination = Destination(self._campaign.value().path, "restored")
        self.body.addLayout(row(Label("Campaign", "dim"), (self._campaign, 1)))
        for part, stretch in ((self._list, 1), (self._none, 1), (self._holds, 0), (self._destination, 0)):
            self.body.addWidget(part, stretch)
        self._folder = Button("Show the folder", self._show_folder, "quiet")
        self.footer.insertWidget(0, self._folder)
        self._restore_button = self.add_buttons("Restore and open", self._restore)
        self._show_campaign()
        self._list.setFocus()
        self.resize(px(780), min(px(580), self.screen().availableSize().height() - 60))

    def _make_list(self) -> QTreeView:
        view = QTreeView()
        view.setAccessibleName("Backups")
        view.setRootIsDecorated(False)
        view.setUniformRowHeights(True)
        view.setModel(self.model)
        view.header().setStretchLastSection(False)
        for column, width in enumerate((200, 70, 70, 0, 150)):
            view.setColumnWidth(column, px(width))
        view.header().setSectionResizeMode(_HEADINGS.index("Last move"), QHeaderView.ResizeMode.Stretch)
        view.selectionModel().currentRowChanged.connect(self._show_backup)
        return view

    def _show_campaign(self) -> None:
        self.model.show_campaign(self._campaign.value())
        self._destination.suggest(self._campaign.value().path, "restored")
        backups = self.model.backups
        for part in (self._list, self._holds, self._destination, self._folder):
            part.setVisible(bool(backups))
        self._none.setVisible(not backups)
        self._restore_button.bar("" if backups else "There is no backup to restore.")
        readable = (row for row, backup in enumerate(backups) if isinstance(self.model.summary(backup), Summary))
        self._list.setCurrentIndex(self.model.index(next(readable, 0), 0))
        self.model.read_on()

    def _show_backup(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        summary = self.model.summary(self.model.backups[index.row()])
        lines = (
            ("Nothing that can be read", "Choose another.", "", "") if isinstance(summary, Refusal) else _lines(summary)
        )
        for label, line in zip((self._headline, *self._details), lines, strict=True):
            label.setText(line)
        self._restore_button.bar(str(summary) if isinstance(summary, Refusal) else "")

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._campaign.value().backup_folder)))

    def _restore(self) -> None:
        restore_to(self, self.model.backups[self._list.currentIndex().row()], target := self._destination.ready())
        self.restored = target


def _named(campaign: Registered) -> str:
    path = campaign.path
    is_gone = campaign.replaced or not os.path.lexists(path)
    return f"{path.stem}  ·  {path.parent}{'  (no longer there)' if is_gone else ''}"


def _lines(summary: Summary) -> tuple[str, ...]:
    state, party = summary.state, summary.state.party
    return (
        f"{party.name} · {with_group_tier(party, f'game session {party.session}', f'scene {party.scene}')}",
        listed(character.name for character in state.roster) or "No characters",
        f"In a fight: {state.fight.name}, round {state.fight.round}" if state.fight else "Not in a fight",
        str(summary),
    )

"""Where a restored or rescued campaign will go."""

import os
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ebbtide import Refusal
from ebbtide.campaign import SUFFIX
from ebbtide.folders import campaigns_folder
from ebbtide.storage.atomic_copy import check_writable
from ebbtide.storage.backup_folder import is_backup
from ebbtide.storage.faults import plain_errors
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.text import Elided, Label, tooltip


def free_path(campaign: Path, word: str) -> Path:
    """A name that is not taken, such as `Tides (restored).ebbtide`: beside the campaign, if it can be written there."""
    folder = campaign.absolute().parent
    try:
        with plain_errors(campaign):
            check_writable(campaign, folder)
    except Refusal:
        folder = campaigns_folder()
    if is_backup(campaign):
        folder = campaigns_folder()
    notes = (word if number == 1 else f"{word} {number}" for number in count(1))
    paths = (folder / f"{campaign.stem[:50]} ({note}){SUFFIX}" for note in notes)
    return next(path for path in paths if not os.path.lexists(path))


class Destination(QWidget):
    """Starts with a name that will do, so that the GM need not think of one."""

    def __init__(self, campaign: Path, word: str) -> None:
        super().__init__()
        self._name, self._folder = Label(role="strong"), Elided(role="dim")
        change = Button("Change…", self._change, "quiet")
        self.setLayout(row(Label("New file", "dim"), self._name, (self._folder, 1), change))
        self.suggest(campaign, word)

    def suggest(self, campaign: Path, word: str) -> None:
        self._show(free_path(campaign, word))

    def ready(self) -> Path:
        """The path, once its folder is there."""
        with plain_errors(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        return self._path

    def _show(self, path: Path) -> None:
        self._path = path
        self._name.setText(path.name)
        self._folder.setText(f"in {path.parent.name or path.parent}")
        self.setToolTip(tooltip(str(path)))

    def _change(self) -> None:
        if path := files.ask_save(self, "Choose the new file", self._path.name, files.CAMPAIGNS):
            self._show(path)

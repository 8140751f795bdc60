"""Where a restored or rescued campaign will go."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ebbtide.session.recovery import free_path, make_folder_for
from ebbtide_gui.widgets import files
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row
from ebbtide_gui.widgets.text import Elided, Label, tooltip


class Destination(QWidget):
    """Starts with a name that will do, so that the GM need not think of one."""

    def __init__(self, campaign: Path, word: str) -> None:
        super().__init__()
        self._name, self._folder = Elided(role="strong"), Elided(role="dim")
        change = Button("Change…", self._change, "quiet")
        self.setLayout(row(Label("New file", "dim"), self._name, (self._folder, 1), change))
        self.suggest(campaign, word)

    def suggest(self, campaign: Path, word: str) -> None:
        self._show(free_path(campaign, word))

    def ready(self) -> Path:
        """The path, once its folder is there."""
        make_folder_for(self._path)
        return self._path

    def _show(self, path: Path) -> None:
        self._path = path
        self._name.setText(path.name)
        self._folder.setText(f"in {path.parent.name or path.parent}")
        self.setToolTip(tooltip(str(path)))

    def _change(self) -> None:
        if path := files.ask_save(self, "Choose the new file", self._path.name, files.CAMPAIGNS):
            self._show(path)

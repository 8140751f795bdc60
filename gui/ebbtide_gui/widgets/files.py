"""The system's file dialogs. Call these as `files.ask_open(...)`, so that tests can answer in their place."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from ebbtide.folders import file_name
from ebbtide_gui.services.preferences import Preferences

CAMPAIGNS = "Ebbtide campaigns (*.ebbtide)"


def ask_open(parent: QWidget | None, title: str, filters: str) -> Path | None:
    """`filters` is Qt's: `Pictures (*.png *.jpg);;All files (*)`."""
    return _remembered(QFileDialog.getOpenFileName(parent, title, str(_last_folder()), filters)[0])


def ask_save(parent: QWidget | None, title: str, name: str, filters: str) -> Path | None:
    """`name` is the file name to suggest. A name typed without an ending gets that of the chosen filter."""
    dialog = QFileDialog(parent, title, str(_last_folder() / file_name(name)), filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(name.rpartition(".")[2])
    dialog.filterSelected.connect(
        lambda chosen: dialog.setDefaultSuffix(chosen.partition("*.")[2].split(" ")[0].rstrip(")"))
    )
    chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _remembered(chosen)


def ask_folder(parent: QWidget | None, title: str) -> Path | None:
    return _remembered(QFileDialog.getExistingDirectory(parent, title, str(_last_folder())))


def _last_folder() -> Path:
    # Windows keeps the home folder out of sight, so a file that is saved there is hard to find again.
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(Preferences().text("folder") or (documents if Path(documents).is_dir() else Path.home()))


def _remembered(chosen: str) -> Path | None:
    if chosen:
        Preferences().keep("folder", str(Path(chosen).parent))
    return Path(chosen) if chosen else None

"""Opening a campaign for the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ebbtide import Campaign, Refusal
from ebbtide_gui.dialogs.recovery.upgrading import opened


def open_campaign(
    parent: QWidget | None, path: Path, on_upgraded: Callable[[], object] = lambda: None
) -> Campaign | None:
    """If it will not open, say why and wait for the GM's choice. What is returned may be a copy, or read-only."""
    try:
        return opened(parent, path, on_upgraded)
    except Refusal as refusal:
        from ebbtide_gui.dialogs.recovery.open_failed_dialog import OpenFailedDialog

        dialog = OpenFailedDialog(parent, path, refusal)
    dialog.exec()
    return dialog.campaign

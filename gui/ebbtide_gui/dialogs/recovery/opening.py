"""Opening a campaign for the window."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ebbtide import Campaign, Refusal
from ebbtide.session.recovery import needs_upgrade
from ebbtide_gui.widgets.waiting import wait_for


def opened(parent: QWidget | None, path: Path) -> Campaign:
    """`Campaign.open`, with any upgrade made on another thread."""
    if needs_upgrade(path):
        wait_for(parent, "Bringing the campaign up to date", lambda watch: Campaign.open(path).close(), False)
    return Campaign.open(path)


def open_campaign(parent: QWidget | None, path: Path) -> Campaign | None:
    """If it will not open, say why and wait for the GM's choice. What is returned may be a copy, or read-only."""
    try:
        return opened(parent, path)
    except Refusal as refusal:
        from ebbtide_gui.dialogs.recovery.open_failed_dialog import TroubleDialog

        dialog = TroubleDialog(parent, path, refusal)
    dialog.exec()
    return dialog.campaign

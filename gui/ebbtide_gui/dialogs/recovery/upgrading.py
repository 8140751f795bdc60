"""Opening a campaign that may be of an older format, without freezing the window."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ebbtide import Campaign
from ebbtide.session.recovery import needs_upgrade
from ebbtide_gui.widgets.waiting import wait_for


def opened(parent: QWidget | None, path: Path) -> Campaign:
    """`Campaign.open`, with any upgrade made on another thread."""
    if needs_upgrade(path):
        wait_for(parent, "Bringing the campaign up to date", lambda watch: Campaign.open(path).close(), False)
    return Campaign.open(path)

"""Opening a campaign that may be of an older format, without freezing the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ebbtide import Campaign
from ebbtide.session.recovery import needs_upgrade
from ebbtide_gui.widgets.waiting import wait_for


def opened(parent: QWidget | None, path: Path, on_upgraded: Callable[[], object] = lambda: None) -> Campaign:
    """`Campaign.open`, with any upgrade made on another thread."""
    if not needs_upgrade(path):
        return Campaign.open(path)
    wait_for(parent, "Bringing the campaign up to date", lambda watch: Campaign.open(path).close(), False)
    campaign = Campaign.open(path)
    on_upgraded()
    return campaign

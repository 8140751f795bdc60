"""Getting the screens ready while the window is idle, so that none holds it up when it is first opened."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from ebbtide_gui.panels.games.registry import workspaces_off
from ebbtide_gui.shell.campaign_view import CampaignView
from ebbtide_gui.shell.campaign_window import CampaignWindow
from ebbtide_gui.shell.screen_registry import SCREENS

# The wait after a campaign opens or the GM plays, and that between two pieces.
_AT_REST_MS, _BETWEEN_MS = 500, 10
# Pieces that are quicker than this are done several at a time.
_SLICE_SECONDS = 0.005


class IdleBuilder(QObject):
    """It follows the window from one campaign to the next."""

    finished = Signal()

    def __init__(self, window: CampaignWindow) -> None:
        super().__init__(window)
        self._window = window
        self._view: CampaignView | None = None
        self._pieces: Iterator[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        window.campaign_shown.connect(self._begin)
        self._begin()

    def _begin(self) -> None:
        if (view := self._window.view) is self._view:
            return
        self._view, self._pieces = view, _pieces(view) if view else None
        if view:
            for signal in (view.controller.changed, view.controller.asked, view.controller.selection_changed):
                signal.connect(self._wait)
            self._wait()

    def _wait(self) -> None:
        if self._pieces:
            self._timer.start(_AT_REST_MS)

    def _work(self) -> None:
        if self._pieces is None or self._window.view is not self._view:
            return
        until = time.monotonic() + _SLICE_SECONDS
        for _ in self._pieces:
            if time.monotonic() > until:
                self._timer.start(_BETWEEN_MS)
                return
        self._pieces = None
        self.finished.emit()


def _pieces(view: CampaignView) -> Iterator[None]:
    from ebbtide_gui.widgets.chart import load_in_pieces

    yield from load_in_pieces()
    for name in view.rail:
        if name not in view.workspaces and name not in workspaces_off(view.controller.state):
            SCREENS[name]()
            yield
            screen = view.workspace(name)
            yield
            yield from screen.prepare()

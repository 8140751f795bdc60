"""The players' phones as the window has them. Nothing of the server is imported until they are turned on."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from ebbtide.seats.keys import TELEVISION, Keys
from ebbtide_gui.services.controller import Controller

if TYPE_CHECKING:
    from ebbtide.seats.hosting import Hosting


class Phones(QObject):
    # They were turned on or off, or a seat, a connection or a waiting move may differ.
    changed = Signal()
    _posted = Signal(object)

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.hosting: Hosting | None = None
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    @cached_property
    def keys(self) -> Keys:
        return Keys(self.controller.campaign.path)

    @property
    def count(self) -> int:
        return len(self.hosting.connected - {TELEVISION}) if self.hosting else 0

    def turn_on(self, host: str, port: int) -> None:
        """May refuse. The address is remembered, since printed codes hold it."""
        from ebbtide.seats.hosting import Hosting

        self.turn_off()
        session, tell = self.controller.session, self.controller.tell
        self.hosting = Hosting(session, self.keys, host, port, self._posted.emit, tell, self.changed.emit)
        self.changed.emit()
        self.keys.remember(host, self.hosting.port)

    def turn_off(self) -> None:
        hosting, self.hosting = self.hosting, None
        if hosting:
            hosting.close()
            self.changed.emit()

    def _run(self, job: Callable[[], None]) -> None:
        job()

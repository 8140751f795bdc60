"""The players' phones as the window has them. Nothing of the seats is imported until they are asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ebbtide_gui.services.controller import Controller

if TYPE_CHECKING:
    from ebbtide.seats.hosting import Hosting
    from ebbtide.seats.keys import Keys

# The phones' views of a move in the window are made once it is drawn, and once for a run of quick moves.
_AFTER_THE_WINDOW_MS = 60


class Phones(QObject):
    # They were turned on or off, or a seat, a connection or a waiting move may differ.
    changed = Signal()
    _posted = Signal(object)

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.controller = controller
        self.hosting: Hosting | None = None
        # Whether what is happening now came from a phone, and so must leave the keys where they are.
        self.is_acting = False
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    @cached_property
    def keys(self) -> "Keys":
        from ebbtide.seats.keys import Keys

        return Keys(self.controller.campaign.path)

    @property
    def count(self) -> int:
        return len(self.hosting.connected & self.controller.state.characters.keys()) if self.hosting else 0

    def turn_on(self, host: str, port: int) -> None:
        """May refuse. The address is remembered, since printed codes hold it."""
        from ebbtide.seats.hosting import Hosting

        self.turn_off()
        session, tell = self.controller.session, self.controller.tell
        self.hosting = Hosting(
            session, self.keys, host, port, self._posted.emit, tell, self.changed.emit, self._later, self._failed
        )
        try:
            self.keys.remember(host, self.hosting.port)
        finally:
            self.changed.emit()

    def turn_off(self) -> None:
        hosting, self.hosting = self.hosting, None
        if hosting:
            dropped = hosting.unfinished()
            hosting.close()
            self.changed.emit()
            if dropped:
                self.controller.tell(f"Dropped with the phones: {'; '.join(dropped)}.")

    def _failed(self) -> None:
        from ebbtide.seats.hosting import FAILED

        self.turn_off()
        self.controller.tell(f"{FAILED} Turn them on again under Phones.", refusal=True)

    def _later(self, job: Callable[[], None]) -> None:
        QTimer.singleShot(_AFTER_THE_WINDOW_MS, self, job)

    def _run(self, job: Callable[[], None]) -> None:
        self.is_acting = True
        try:
            job()
        finally:
            self.is_acting = False


def phones_are_on(controller: Controller) -> bool:
    return any(phones.hosting for phones in controller.findChildren(Phones))

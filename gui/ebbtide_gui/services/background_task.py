"""Work on a campaign's file that goes on while the window answers."""

import threading
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from ebbtide import Refusal
from ebbtide_gui.services.threads import start_thread


class Errand(QObject):
    """`ended` brings what the work returned, or its `Refusal`. The work must touch no widget and no `Campaign`."""

    ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, work: Callable[[], object]) -> None:
        self._thread = start_thread(lambda: self._run(work), "errand")

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _run(self, work: Callable[[], object]) -> None:
        outcome: object = Refusal("Something unexpected stopped the work on the campaign's file. Nothing was changed.")
        try:
            outcome = work()
        except Refusal as refusal:
            outcome = refusal
        finally:
            with suppress(RuntimeError):  # Whoever was waiting has been closed.
                self.ended.emit(outcome)

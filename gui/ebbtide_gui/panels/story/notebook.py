"""The window's one index of the story, which is read a little at a time once something wants it."""

from PySide6.QtCore import QObject, QTimer, Signal

from ebbtide.session.story import Story
from ebbtide_gui.services.controller import Controller

# How many notes are read between one event and the next.
_AT_A_TIME = 8


class Notebook(QObject):
    # After `is_read` has said no.
    read = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.story = Story(controller.campaign)
        self._reading = QTimer(self)
        self._reading.timeout.connect(self._read_more)

    @classmethod
    def of(cls, controller: Controller) -> "Notebook":
        return controller.findChild(cls) or cls(controller)

    def is_read(self) -> bool:
        """Whether a question would be answered at once. If not, the reading goes on between events."""
        if not (done := self.story.index.catch_up(_AT_A_TIME)):
            self._reading.start()
        return done

    def _read_more(self) -> None:
        if self.is_read():
            self._reading.stop()
            self.read.emit()

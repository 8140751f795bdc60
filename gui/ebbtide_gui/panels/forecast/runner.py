"""Working something out off the GUI thread, only while it can be seen, and only for the latest question."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from ebbtide import Refusal
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row

# The window's forecasts all use this seed, so a figure moves only when something was changed.
SEED = 1
_SLOW_SECONDS = 0.3

Work = Callable[..., object]


class Runner(QObject):
    """`work` is called with `watch=`, and must hold values only, never a widget. `bar` shows a long run's progress."""

    finished = Signal(object)
    # What work that comes `in_parts` has so far.
    came = Signal(object)
    refused = Signal(str)
    stopped = Signal()
    # The run is taking a while, so what is on screen is out of date.
    slow = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._question: object = None
        self._work: Work | None = None
        self._began = 0.0
        self._parts: deque[object] = deque(maxlen=1)
        self._task = Task(self)
        self._task.progressed.connect(self._progressed)
        self._task.ended.connect(self._ended)
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Progress of the forecast")
        self.bar = QWidget(owner)
        self.bar.setLayout(row((self._progress, 1), Button("Stop", self.stop, "small")))
        self.bar.hide()
        owner.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def ask(self, question: object, work: Work, in_parts: bool = False) -> None:
        """`question` is all that the result depends on. The same one twice in a row is not worked out again.

        Work that comes `in_parts` is also called with `found=`, to tell of each.
        """
        if question != self._question:
            self.drop()
            self._question, self._work = question, partial(work, found=self._parts.append) if in_parts else work
            owner = self.parent()
            if isinstance(owner, QWidget) and owner.isVisible():
                self._start()

    def drop(self) -> None:
        self._question = self._work = None
        self._parts = deque(maxlen=1)
        self._task.cancel()
        self.bar.hide()

    def stop(self) -> None:
        self.drop()
        self.stopped.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._start()
        elif event.type() == QEvent.Type.Hide and hasattr(self, "_task"):
            # The owner may be half destroyed, so nothing of it is touched here.
            self._task.cancel()
        return False

    def _start(self) -> None:
        if (work := self._work) and not self._task.running:
            self._began = time.monotonic()
            self.bar.hide()
            self._task.start(lambda watch: work(watch=watch))

    def _progressed(self, done: float) -> None:
        self._progress.setValue(round(100 * done))
        if self._parts:
            self.came.emit(self._parts.pop())
        if self.bar.isHidden() and time.monotonic() - self._began > _SLOW_SECONDS:
            self.bar.show()
            self.slow.emit()

    def _ended(self, outcome: object) -> None:
        self._work = None
        self.bar.hide()
        if isinstance(outcome, Refusal):
            self.refused.emit(str(outcome))
        else:
            self.finished.emit(outcome)

"""Working something out off the GUI thread, only while it can be seen, and only for the latest question."""

import atexit
import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from ebbtide import Refusal
from ebbtide.forecast.progress import Cancelled, Watch
from ebbtide_gui.services.threads import start_thread
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import row

# The window's forecasts all use this seed, so a figure moves only when something was changed.
SEED = 1
_POLL_MS = 20
_SLOW_SECONDS = 0.3

Work = Callable[..., object]


class Job:
    """One thread. It touches nothing of Qt's: the runner reads these fields from the GUI thread."""

    running: "set[Job]" = set()  # noqa: RUF012

    def __init__(self, work: Work) -> None:
        self.began, self.done = time.monotonic(), 0.0
        self.cancelled = False
        self.result: object = None
        self.error: Exception | None = None
        self.running.add(self)
        self.thread = start_thread(lambda: self._run(work), "forecast")

    def _watch(self, done: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.done = max(self.done, done)

    def _run(self, work: Work) -> None:
        watch: Watch = self._watch
        try:
            self.result = work(watch=watch)
        except Cancelled:
            pass
        except Exception as error:
            self.error = error
        finally:
            self.running.discard(self)


@atexit.register
def stop_all() -> None:
    for job in tuple(Job.running):
        job.cancelled = True
        job.thread.join()


class Runner(QObject):
    """`work` is called with `watch=`, and must hold values only, never a widget. `bar` shows a long run's progress."""

    finished = Signal(object)
    refused = Signal(str)
    stopped = Signal()
    # The run is taking a while, so what is on screen is out of date.
    slow = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._question: object = None
        self._work: Work | None = None
        self._jobs: list[Job] = []
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Progress of the forecast")
        self.bar = QWidget(owner)
        self.bar.setLayout(row((self._progress, 1), Button("Stop", self.stop, "small")))
        self.bar.hide()
        owner.installEventFilter(self)
        jobs = self._jobs
        self.destroyed.connect(lambda: _cancel(jobs))

    @property
    def busy(self) -> bool:
        return self._work is not None

    def ask(self, question: object, work: Work) -> None:
        """`question` is all that the result depends on. The same one twice in a row is not worked out again."""
        if question != self._question:
            self.drop()
            self._question, self._work = question, work
            owner = self.parent()
            if isinstance(owner, QWidget) and owner.isVisible():
                self._start()

    def drop(self) -> None:
        self._question = self._work = None
        self._halt()

    def stop(self) -> None:
        self.drop()
        self.stopped.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._start()
        elif event.type() == QEvent.Type.Hide:
            # The owner may be half destroyed, so nothing of it is touched here.
            _cancel(getattr(self, "_jobs", []))
        return False

    def _start(self) -> None:
        if self._work and not self._jobs:
            self._jobs.append(Job(self._work))
            self._timer.start()

    def _halt(self) -> None:
        _cancel(self._jobs)
        self._timer.stop()
        self.bar.hide()

    def _poll(self) -> None:
        if not self._jobs:
            self._halt()
            return
        job = self._jobs[0]
        if job.thread.is_alive():
            self._progress.setValue(round(100 * job.done))
            if self.bar.isHidden() and time.monotonic() - job.began > _SLOW_SECONDS:
                self.bar.show()
                self.slow.emit()
            return
        self._work = None
        self._halt()
        if isinstance(job.error, Refusal):
            self.refused.emit(str(job.error))
        elif job.error:
            self.refused.emit("The forecast could not be worked out.")
            raise job.error
        else:
            self.finished.emit(job.result)


def _cancel(jobs: list[Job]) -> None:
    while jobs:
        jobs.pop().cancelled = True

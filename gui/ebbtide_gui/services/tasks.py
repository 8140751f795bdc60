"""All work that goes on while the window answers: forecasts, backups, and checks of a file.

The garbage collector may run on a task's thread. PySide hands the widgets that it frees to the GUI thread, but no other
`QObject`, so each of those must have a parent.
"""

import atexit
import sys
import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from ebbtide import Refusal
from ebbtide.forecast.progress import Cancelled, Watch

# It must hold values only: no widget, and no `Campaign`. Long work calls the watch, and so can be cancelled.
Work = Callable[[Watch], object]
_POLL_MS = 20
# The window gives up the interpreter at most calls into Qt. By default it would wait 5 ms each time to get it back.
_TURN_SECONDS = 0.0001


class Job:
    """One thread. It touches nothing of Qt's: its task reads these fields from the GUI thread."""

    running: "set[Job]" = set()  # noqa: RUF012

    def __init__(self, work: Work) -> None:
        self.done, self.cancelled = 0.0, False
        self.outcome: object = None
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self._run, args=(work,), name="task", daemon=True)
        self.running.add(self)
        sys.setswitchinterval(_TURN_SECONDS)
        self.thread.start()

    def _watch(self, done: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.done = max(self.done, done)

    def _run(self, work: Work) -> None:
        try:
            self.outcome = work(self._watch)
        except Cancelled:
            pass
        except Refusal as refusal:
            self.outcome = refusal
        except Exception as error:
            self.outcome, self.error = Refusal("Something unexpected stopped the work. Nothing was changed."), error
        finally:
            self.running.discard(self)


@atexit.register
def stop_all() -> None:
    for job in tuple(Job.running):
        job.cancelled = True
        job.thread.join()


class Task(QObject):
    """One piece of work at a time. `ended` brings what it returned, or its `Refusal`; cancelled work brings nothing."""

    ended = Signal(object)
    # The share that is done, often, for as long as it runs.
    progressed = Signal(float)

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        # A list, so that it can be emptied when this is already destroyed.
        self._jobs = jobs = list[Job]()
        self.destroyed.connect(lambda: _cancel(jobs))
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.poll)

    @property
    def running(self) -> bool:
        return bool(self._jobs)

    def start(self, work: Work) -> None:
        self.cancel()
        self._jobs.append(Job(work))
        self._timer.start()

    def cancel(self) -> None:
        """Touches nothing of Qt's, so it is safe while the parent is being destroyed."""
        _cancel(self._jobs)

    def wait(self, seconds: float | None = None) -> None:
        for job in self._jobs:
            job.thread.join(seconds)

    def poll(self) -> None:
        if self._jobs and self._jobs[0].thread.is_alive():
            self.progressed.emit(self._jobs[0].done)
            return
        self._timer.stop()
        if self._jobs:
            job = self._jobs.pop()
            self.ended.emit(job.outcome)
            if job.error:
                raise job.error


def _cancel(jobs: list[Job]) -> None:
    while jobs:
        jobs.pop().cancelled = True

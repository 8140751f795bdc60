"""Playing a long run in slices, so that the window never waits for it, and on every core."""

import os
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack
from functools import lru_cache
from time import thread_time
from typing import TYPE_CHECKING

from ebbtide import limits
from ebbtide.forecast.progress import Watch
from ebbtide.forecast.runner import Runner, Sums
from ebbtide.forecast.scenario import Scenario
from ebbtide.model.names import counted
from ebbtide.refusal import Refusal

if TYPE_CHECKING:
    from concurrent.futures import Executor

# In seconds. Compiled code holds the interpreter for a whole slice.
_SLICE = 0.002
# After so long, the pace says how long the whole run will take.
_TRIAL = 0.05
# The garbage collector may take so long within one slice, which says nothing of the pace.
_PAUSE = 1.0
# Another process takes about half a second to start, and is given so much work at a time.
_WORTH_SHARING, _SHARE = 1.5, 0.05
# On Windows, a larger pool is an error.
_MOST_PROCESSES = 61


def cores() -> int:
    present = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(present, _MOST_PROCESSES)


class Pace:
    """Hands out the numbers of a run, in slices that each take a moment. It refuses a run that would take too long."""

    def __init__(self, total: int, what: str, noun: str = "fight") -> None:
        self.total, self.given = total, 0
        # The seconds that each takes, once that is known.
        self.each = 0.0
        self._what, self._noun = what, noun

    def take(self, count: int) -> tuple[int, int]:
        """Return the first number and the count of the next so many."""
        first, self.given = self.given, min(self.total, self.given + count)
        return first, self.given - first

    def slices(self, play: Callable[[int, int], object], workers: int = 1) -> Iterator[int]:
        """Play all that nobody else takes, and yield the count of each slice."""
        size, played, spent, slowest = 1, 0, 0.0, 0.0
        while self.given < self.total:
            first, count = self.take(size)
            began = thread_time()
            play(first, count)
            took = thread_time() - began
            played, spent, slowest = played + count, spent + took, max(slowest, took)
            # The clock may tick more slowly than a slice, so the size grows by steps.
            size = max(1, min(2 * size, int(_SLICE * played / spent))) if spent else 2 * size
            steady = spent - min(slowest, _PAUSE)
            if not self.each and steady > _TRIAL:
                self.each = steady / played
                self._check_size(workers)
            yield count

    def _check_size(self, workers: int) -> None:
        fitting = int(limits.FORECAST_SECONDS * workers / self.each)
        if fitting < self.total:
            # The pace is only an estimate, so the advice leaves room.
            fitting = int(float(f"{fitting * 0.7:.1g}"))
            advice = f"About {counted(fitting, self._noun)} would fit" if fitting else "Not even one would fit"
            raise Refusal(
                f"{counted(self.total, self._noun)} of {self._what} would take over a minute. "
                f"{advice}; or use fewer enemies or dice."
            )


def play_run(scenario: Scenario, total: int, seed: int, watch: Watch, workers: int | None = None) -> Sums:
    """Play so many fights and return their sums, which are the same however many processes share them."""
    workers = workers or cores()
    runner, pace = Runner(scenario, seed), Pace(total, scenario.encounter.name)
    sums, done, crew = Sums(), 0, None
    with ExitStack() as cleanup:
        for count in pace.slices(runner.play, workers):
            if crew is None and workers > 1 and (total - pace.given) * pace.each > _WORTH_SHARING:
                crew = _Crew(scenario, seed, workers - 1, cleanup)
            done += count + (crew.keep_busy(pace, runner, sums) if crew else 0)
            watch(done / total)
        while crew and crew.shares:
            wait(crew.shares, _SHARE)
            done += crew.keep_busy(pace, runner, sums)
            watch(done / total)
    sums.update(runner.take_sums())
    return sums


class _Crew:
    """Other processes that each play shares of a run. If they cannot, this one plays it all."""

    def __init__(self, scenario: Scenario, seed: int, size: int, cleanup: ExitStack) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        self.shares: dict[Future[Sums], tuple[int, int]] = {}
        self._job, self._most = pickle.dumps((scenario, seed)), 2 * size
        # A fork would copy the window's threads in mid-step.
        self._pool: Executor = ProcessPoolExecutor(size, get_context("spawn"))
        cleanup.callback(self._pool.shutdown, wait=False, cancel_futures=True)

    def keep_busy(self, pace: Pace, runner: Runner, sums: Sums) -> int:
        """Add up the shares that are done, and hand out more. Return how many fights those had."""
        finished = 0
        for future in [future for future in self.shares if future.done()]:
            first, count = self.shares.pop(future)
            finished += count
            if future.exception():
                self._most = 0
                runner.play(first, count)
            else:
                sums.update(future.result())
        while len(self.shares) < self._most and pace.given < pace.total:
            share = pace.take(max(1, int(_SHARE / pace.each)))
            try:
                self.shares[self._pool.submit(_play_share, self._job, *share)] = share
            except (OSError, RuntimeError):
                self._most, pace.given = 0, share[0]
        return finished


@lru_cache(maxsize=1)
def _runner_for(job: bytes) -> Runner:
    return Runner(*pickle.loads(job))


def _play_share(job: bytes, first: int, count: int) -> Sums:
    runner = _runner_for(job)
    runner.play(first, count)
    return runner.take_sums()

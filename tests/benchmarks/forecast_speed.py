"""The forecast's speed against release 1.1 and a plain loop, its gain from a second core, and its memory.

Times are taken in turn, each the best of several. They are CPU times on one core, but for that gain. Only Linux lets
a process choose its cores.
"""

import json
import random
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple

import psutil

from tests.benchmarks.baselines import plain_fights
from tests.releases.unpacking import unpacked

ROOT = Path(__file__).parents[2]
TIMED = Path(__file__).parent / "baselines" / "timed_forecasts.py"


def measure() -> dict[str, float]:
    with (
        TemporaryDirectory() as folder,
        _Timer.of(Path(folder, "sample.ebbtide"), folder, unpacked("1.1", folder)) as earlier,
        _Timer.of(Path(folder, "sample.ebbtide"), ROOT, None) as this,
    ):
        crabs, plain = _best(10, lambda: this.rate("crabs"), _plain)
        raid, earlier_raid = _best(5, lambda: this.rate("raid"), lambda: earlier.rate("raid"))
        mapped, unmapped = _best(5, lambda: this.rate("mapped", 5_000), lambda: this.rate("unmapped", 5_000))
        tune, earlier_tune = (min(one.run("tune").worked for _ in range(3)) for one in (this, earlier))
        tenth = max(this.rate("crabs", 100_000) for _ in range(3))
        with this.weighed() as megabytes:
            runs = [[this.run("crabs", 1_000_000, cores) for cores in (1, 2)] for _ in range(2)]
    one_core, two_cores = (min(column) for column in zip(*runs, strict=True))
    return {
        "plain": plain,
        "crabs": crabs,
        "raid": raid,
        "earlier_raid": earlier_raid,
        "mapped": mapped,
        "unmapped": unmapped,
        "linearity": tenth / (one_core.rounds / one_core.worked),
        "one_core_seconds": one_core.waited,
        "two_cores_seconds": two_cores.waited,
        "million_fights_mb": max(megabytes),
        "tune_seconds": tune,
        "earlier_tune_seconds": earlier_tune,
    }


class _Run(NamedTuple):
    waited: float
    worked: float
    rounds: float


class _Timer:
    """One release, in a process of its own. A rate is rounds a second."""

    def __init__(self, child):
        self._child = child

    @classmethod
    @contextmanager
    def of(cls, sample, root, env):
        command = [sys.executable, "-c", TIMED.read_text(encoding="utf-8"), sample]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=root, env=env
        ) as child:
            child.stdout.readline()
            yield cls(child)

    def run(self, job, fights=0, cores=1):
        print(job, fights, cores, file=self._child.stdin, flush=True)
        worked, waited, rounds = map(float, self._child.stdout.readline().split())
        return _Run(waited, worked, rounds)

    def rate(self, job, fights=10_000):
        run = self.run(job, fights)
        return run.rounds / run.worked

    @contextmanager
    def weighed(self):
        """Yield a list that gains the megabytes of the process and its workers together, four times a second."""
        process, megabytes, over = psutil.Process(self._child.pid), [], Event()

        def weigh():
            while not over.wait(0.25):
                with suppress(psutil.NoSuchProcess):
                    megabytes.append(sum(one.memory_info().rss for one in (process, *process.children())) / 2**20)

        Thread(target=weigh).start()
        try:
            yield megabytes
        finally:
            over.set()


def _best(tries, *rates):
    return map(max, zip(*([rate() for rate in rates] for _ in range(tries)), strict=True))


def _plain():
    generator, start = random.Random(1), time.process_time()
    return sum(plain_fights.fight(generator) for _ in range(plain_fights.FIGHTS)) / (time.process_time() - start)


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))

"""The forecast's speed against the first release and a plain loop, how its time grows, and its memory.

Times are CPU times, taken in turn, each the best of several.
"""

import json
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.baselines import plain_fights
from tests.releases.unpacking import unpacked

ROOT = Path(__file__).parents[2]
TIMED = Path(__file__).parent / "baselines" / "timed_forecasts.py"


def measure() -> dict[str, float]:
    with (
        TemporaryDirectory() as folder,
        _Timer.of("first", folder, unpacked("1.0", folder)) as first,
        _Timer.of("this", ROOT, None) as this,
    ):
        crabs, first_crabs = _best(30, lambda: this.rate("crabs"), lambda: first.rate("crabs"))
        plain, raid = _best(3, _plain, lambda: this.rate("raid"))
        tenth, million = _best(3, lambda: this.rate("crabs", 100_000), lambda: this.rate("crabs", 1_000_000))
        mb = this.peak_mb()
        tune, first_tune = (min(one.run("tune")[0] for _ in range(2)) for one in (this, first))
    return {
        "plain": plain,
        "crabs": crabs,
        "first_crabs": first_crabs,
        "raid": raid,
        "linearity": tenth / million,
        "million_fights_mb": mb,
        "tune_seconds": tune,
        "first_tune_seconds": first_tune,
    }


class _Timer:
    """One release, in a process of its own. A rate is rounds a second."""

    def __init__(self, child):
        self._child = child

    @classmethod
    @contextmanager
    def of(cls, release, root, env):
        command = [sys.executable, "-c", TIMED.read_text(encoding="utf-8"), release]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=root, env=env
        ) as child:
            yield cls(child)

    def run(self, job, fights=0):
        print(job, fights, file=self._child.stdin, flush=True)
        return [*map(float, self._child.stdout.readline().split())]

    def rate(self, job, fights=10_000):
        seconds, rounds = self.run(job, fights)
        return rounds / seconds

    def peak_mb(self):
        """Linux keeps the peak. Elsewhere it is what the process still holds."""
        status = Path(f"/proc/{self._child.pid}/status")
        if status.exists():
            return next(int(line.split()[1]) for line in status.read_text().splitlines() if "VmHWM" in line) / 1024
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._child.pid)])) / 1024


def _best(tries, *rates):
    return map(max, zip(*([rate() for rate in rates] for _ in range(tries)), strict=True))


def _plain():
    generator, start = random.Random(1), time.process_time()
    return sum(plain_fights.fight(generator) for _ in range(plain_fights.FIGHTS)) / (time.process_time() - start)


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))

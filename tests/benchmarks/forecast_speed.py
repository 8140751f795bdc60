"""The forecast's speed against a plain loop, how its time grows, and its memory. Run with `python -m`.

Times are CPU times from one run, each the best of several, so that a busy machine changes the ratios little.
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

from ebbtide.forecast.run import forecast_encounter
from tests.benchmarks.baselines import plain_fights
from tests.party import party_state
from tests.playing import Playing

ROOT = Path(__file__).parents[2]
TRIES = 5


def measure() -> dict[str, float]:
    """`speedup` must be 8 or more, `linearity` near 1, and `million_fights_mb` under 500."""
    _forecast_rounds(100)
    rates = [(_per_second(_plain_rounds), _per_second(_forecast_rounds, 10_000)) for _ in range(TRIES)]
    plain, forecast = map(max, zip(*rates, strict=True))
    tenth = max(_per_second(_forecast_rounds, 100_000) for _ in range(2))
    child = [sys.executable, "-m", "tests.benchmarks.forecast_speed", "million"]
    million = json.loads(subprocess.run(child, cwd=ROOT, capture_output=True, check=True).stdout)
    return {
        "speedup": forecast / plain,
        "speedup_at_100_000": tenth / plain,
        "seconds_for_10_000": _forecast_rounds(10_000) / forecast,
        # The time for each fight among 1,000,000, over that among 100,000.
        "linearity": tenth / million["rate"],
        "million_fights_mb": million["mb"],
    }


def _plain_rounds():
    generator = random.Random(1)
    return sum(plain_fights.fight(generator) for _ in range(plain_fights.FIGHTS))


def _forecast_rounds(fights):
    table = Playing(party_state())
    table.do('encounter Crabs add 6 "Reef Crab"')
    return fights * forecast_encounter(table.state, table["Crabs"].id, fights=fights, seed=1).mean_rounds


def _per_second(play, *arguments):
    start = time.process_time()
    return play(*arguments) / (time.process_time() - start)


def _peak_mb():
    """Linux's `ru_maxrss` starts from the parent's peak, so there the kernel's own figure is read."""
    status = Path("/proc/self/status")
    if status.exists():
        return next(int(line.split()[1]) for line in status.read_text().splitlines() if line.startswith("VmHWM")) / 1024
    if sys.platform == "win32":
        return float("nan")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2


if __name__ == "__main__":
    if sys.argv[1:] == ["million"]:
        print(json.dumps({"rate": _per_second(_forecast_rounds, 1_000_000), "mb": _peak_mb()}))
    else:
        print(json.dumps(measure(), indent=2))

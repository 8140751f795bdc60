"""Time and peak memory from starting a process to its first paint and exit.

It imports little, because a child's peak memory starts from its parent's.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
ROUNDS = 21


def measure(usual, large):
    commands = {
        "bare": [HERE / "baselines" / "bare_window.py"],
        "usual": [HERE / "first_paint.py", usual],
        "large": [HERE / "first_paint.py", large],
    }
    # An installed Ebbtide has its bytecode, as the baseline's libraries do.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # In turn, so that a busy moment falls on all alike. The first round only warms the caches.
    rounds = [{name: _run(command) for name, command in commands.items()} for _ in range(ROUNDS + 1)][1:]
    return {
        f"{name}_{what}": median(one[name][index] for one in rounds)
        for name in commands
        for index, what in enumerate(("seconds", "mb"))
    }


def _run(command):
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *command], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command[0].name} ended with status {process.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:])))

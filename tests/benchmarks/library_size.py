"""Moves in the window's raid, with a usual library and with one ten times its size."""

import json
import sys
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from ebbtide import Campaign
from ebbtide.exchange.catalogue import adding, entries
from ebbtide.exchange.sample import sample_state
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import COLLECTIONS
from ebbtide.rules.registry import attempt
from tests.benchmarks.at_the_table import activate, key, open_window, play_and_undo, timed

ROUNDS = 30
USUAL = {Power: 60, Condition: 30}
# Each looks something up in the library: a power, a condition, a damage type.
LINES = ("Di cast Breaker on Old Undertow", "Bo condition Poisoned for 2 rounds", "Old Undertow damage 7 lightning")


def make_campaign(path, times):
    state = sample_state()
    state = attempt(state, adding(state, *entries(state))).table.state
    for kind, size in USUAL.items():
        had = getattr(state, COLLECTIONS[kind])
        keys = range(state.last_id + 1, state.last_id + 1 + size * times - len(had))
        copies = {
            key: replace(one, id=key, name=f"Old {one.name} {key}x") for key, one in zip(keys, cycle(had.values()))
        }
        state = replace(state, **{COLLECTIONS[kind]: had | copies}, last_id=state.last_id + len(copies))
    path.unlink(missing_ok=True)
    with Campaign.create_from(path, state) as campaign:
        for line in ("Fen, Gil and Hana present", "start Undertow"):
            campaign.do(line, dice=Random(1))
    return path


def measure(folder):
    sizes = {"usual": 1, "large": 10}
    windows = {name: open_window(make_campaign(folder / f"{name} library.ebbtide", sizes[name])) for name in sizes}
    seconds = {f"{name}_{what}": [] for name in windows for what in ("move", "power")}
    for _ in range(ROUNDS):
        for name, window in windows.items():
            activate(window)
            seconds[f"{name}_move"] += play_and_undo(window)[0]
            for line in LINES:
                seconds[f"{name}_power"].append(timed(window.controller.apply, _doing(line)))
                timed(key, "U")
    for window in windows.values():
        window.close()
    return {name: median(times) for name, times in seconds.items()}


def _doing(line):
    return lambda campaign: campaign.do(line, dice=Random(5))


if __name__ == "__main__":
    application = QApplication([])
    print(json.dumps(measure(Path(sys.argv[1]))))

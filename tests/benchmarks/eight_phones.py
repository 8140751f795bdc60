"""The GM's moves with the phones off and with eight connected, and how soon one phone's tap reaches the other seven.

A GM's move is timed from its key until it is drawn. The phones' views are made just after, and `views` is how long
that takes. The phones are in a process of their own, on loopback.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtCore import QEventLoop, QSocketNotifier
from PySide6.QtWidgets import QApplication

from tests.benchmarks.at_the_table import key, open_window, play_and_undo, timed

BLOCKS, ROUNDS = 6, 3


def measure(usual):
    window = open_window(usual)
    phones, party = window.view.phones, window.controller.state.present
    assert len(party) == 8
    seconds = {"off": [], "on": [], "tap": [], "views": []}
    command = [sys.executable, "-m", "tests.benchmarks.handsets"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as handsets:
        play_and_undo(window)
        for _ in range(BLOCKS):
            seconds["off"] += _moves(window)
            phones.turn_on("127.0.0.1", 0)
            _have(handsets, "join", [phones.hosting.link(one.id) for one in party])
            seconds["on"] += _moves(window)
            assert phones.count == 8
            for at, one in [*enumerate(party)] * 2:
                seconds["tap"].append(_have(handsets, "tap", at, f'"{one.name}" shield'))
                timed(key, "U")
                seconds["views"].append(timed(phones.hosting.refresh))
            phones.turn_off()
    window.close()
    middles = {name: median(times) for name, times in seconds.items()}
    return middles | {f"{name}_95": quantiles(times, n=20)[-1] for name, times in seconds.items()}


def _moves(window):
    return [seconds for _ in range(ROUNDS) for seconds in play_and_undo(window)[0]]


def _have(handsets, *order):
    """The window's event loop runs until they reply, as it does at the table."""
    loop, ready = QEventLoop(), QSocketNotifier(handsets.stdout.fileno(), QSocketNotifier.Type.Read)
    ready.activated.connect(loop.quit)
    print(json.dumps(order), file=handsets.stdin, flush=True)
    loop.exec()
    ready.setEnabled(False)
    return json.loads(handsets.stdout.readline())


if __name__ == "__main__":
    application = QApplication([])
    print(json.dumps(measure(Path(sys.argv[1]))))

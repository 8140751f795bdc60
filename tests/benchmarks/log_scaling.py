"""The log at ten times the size: `python -m tests.benchmarks.log_scaling USUAL.ebbtide LARGE.ebbtide`, in ms."""

import json
import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

from ebbtide import Campaign
from ebbtide_gui.controller import Controller
from ebbtide_gui.log.workspace import LogWorkspace
from ebbtide_gui.theme import apply_theme

ROUNDS = 15


def timed(action, *arguments):
    start = perf_counter()
    action(*arguments)
    QApplication.processEvents()
    return (perf_counter() - start) * 1000


def one_round(controller):
    log = LogWorkspace(controller)
    log.resize(1280, 640)
    yield "open", timed(log.show)
    yield "page", timed(log.view.scrollToBottom)
    yield "move", timed(controller.run_line, "note A line")
    yield "search", timed(log.search.setText, "aims")
    log.search.clear()
    yield "fight", timed(log.chapters.setCurrentIndex, log.chapters.items.index(3))
    log.close()
    controller.changed.disconnect()


def measure(usual, large):
    apply_theme("dark")
    times = defaultdict(list)
    with TemporaryDirectory() as folder:
        os.environ["EBBTIDE_HOME"] = folder
        copies = (shutil.copyfile(path, Path(folder, f"{n}.ebbtide")) for n, path in enumerate((usual, large)))
        controllers = dict(zip(("usual", "large"), (Controller(Campaign.open(copy)) for copy in copies), strict=True))
        for _ in range(ROUNDS):
            for name, controller in controllers.items():
                for what, spent in one_round(controller):
                    times[f"{what}_{name}"].append(spent)
        for controller in controllers.values():
            controller.campaign.close()
    return {name: round(median(spent), 1) for name, spent in sorted(times.items())}


if __name__ == "__main__":
    application = QApplication([])
    print(json.dumps(measure(*sys.argv[1:]), indent=2))

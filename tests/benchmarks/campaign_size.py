"""Typing a line, opening the file and its Log, and undoing nearly all of it: in the usual campaign and the large."""

import json
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ebbtide.storage.history import LogQuery
from tests.benchmarks.at_the_table import activate, open_window, settle, timed

ROUNDS = 9
# A move on a character, one aimed at a foe, one that picks from the bestiary, a name to find, and a slip.
LINES = ("bo damage 9 shrug", "ana attack undertow", "add 2 reef crab", "eel pit", "bo dmage 3")
EARLY = 10


def typing(window):
    """Seconds a letter, from its key press until the suggestions and the preview are painted."""
    bar, seconds = window.view.command_bar, []
    for line in LINES:
        bar.setFocus()
        seconds += [timed(QTest.keyClick, bar, letter) for letter in line]
        if not bar.panel.isVisible():
            raise SystemExit(f"Nothing was offered for '{line}'.")
        bar.clear()
    window.go("Play")
    return sum(seconds) / len(seconds)


def opening(window, path):
    """From the welcome screen until the fight, and then the Log, are painted."""
    window.close_campaign()
    settle()
    return timed(window.open_file, path) + timed(window.go, "Log")


def undoing(window):
    """Seconds an entry, from pressing the Log's button until it shows them all undone."""
    campaign, log = window.controller.campaign, window.go("Log")
    [early] = campaign.log(LogQuery(before=EARLY + 1, limit=1))
    entries = campaign.next_undo().id - early.id + 1
    settle()
    log.card.show_entry(early)
    seconds = timed(log.card.undo.click)
    if campaign.next_redo().id != early.id:
        raise SystemExit("The entries were not undone.")
    return seconds / entries


def measure(paths, folder):
    windows = {name: open_window(path) for name, path in paths.items()}
    seconds = {f"{name}_{what}": [] for name in paths for what in ("typing", "opening", "undoing")}
    for _ in range(ROUNDS):
        for name, window in windows.items():
            activate(window)
            seconds[f"{name}_opening"].append(opening(window, paths[name]))
            window.go("Play")
            seconds[f"{name}_typing"].append(typing(window))
    for number in range(ROUNDS // 3):
        for name, window in windows.items():
            activate(window)
            window.open_file(shutil.copyfile(paths[name], folder / f"{name} {number}.ebbtide"))
            seconds[f"{name}_undoing"].append(undoing(window))
    for window in windows.values():
        window.close()
    return {name: median(times) for name, times in seconds.items()}


if __name__ == "__main__":
    application = QApplication([])
    with TemporaryDirectory() as scratch:
        print(json.dumps(measure(dict(zip(("usual", "large"), map(Path, sys.argv[1:]), strict=True)), Path(scratch))))

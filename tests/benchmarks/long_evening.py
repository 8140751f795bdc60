"""Memory after 500 moves and 20 dialogs, and again after 5,000 and 200 more."""

import gc
import json
import os
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog

from ebbtide_gui.dialogs import openers
from tests.benchmarks.at_the_table import MOVES, activate, leave_idle, open_window, play_and_undo, settle

DIALOGS = (openers.loot, openers.rest, openers.new_session, openers.stash, openers.dice_tray, openers.print_pages)


def measure(path):
    window = open_window(path)
    leave_idle(window)
    figures = {}
    for name, moves, opened in (("early_mb", 500, 20), ("late_mb", 5_000, 200)):
        for _ in range(-(-moves // len(MOVES))):
            play_and_undo(window)
        for show in islice(cycle(DIALOGS), opened):
            show(window.controller, window)
            settle()
            for dialog in window.findChildren(QDialog):
                dialog.reject()
            activate(window)
        gc.collect()
        figures[name] = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1024
    window.close()
    return figures


if __name__ == "__main__":
    application = QApplication([])
    print(json.dumps(measure(Path(sys.argv[1]))))

"""The longest that the window goes without answering, during each long piece of work on the large campaign."""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QDialog

from ebbtide import Refusal
from ebbtide.forecast.run import forecast_fight
from ebbtide.storage.backups import back_up
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.recovery.actions import save_a_copy
from ebbtide_gui.dialogs.recovery.restoring import RestoreDialog
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets import files
from tests.benchmarks.at_the_table import leave_idle, longest_stall, open_window, settle
from tests.benchmarks.campaign_size import undoing
from tests.gui.driving import find


def visit(window, screen):
    window.go(screen)
    settle()


def long_forecast(window):
    """Play 100,000 raids as a task of the window, on every core."""
    state, task, loop = window.controller.campaign.state, Task(window), QEventLoop()
    outcomes = []
    task.ended.connect(outcomes.append)
    task.ended.connect(loop.quit)
    task.start(lambda watch: forecast_fight(state, fights=100_000, watch=watch))
    loop.exec()
    if isinstance(outcomes[0], Refusal):
        raise SystemExit(str(outcomes[0]))


def measure(usual, large, folder):
    window = open_window(shutil.copyfile(large, folder / large.name))
    unseen = [name for name in window.view.rail if name not in window.view.workspaces]
    seconds = {"building the screens while idle": longest_stall(leave_idle, window)}
    seconds["a screen's first opening"] = max(longest_stall(visit, window, name) for name in unseen)
    controller, log, made = window.controller, window.go("Log"), [folder / "log.md", folder / "all.json"]
    back_up(controller.campaign.path)
    chosen = iter(made)
    files.ask_save = lambda *arguments: next(chosen)
    seconds["exporting the log"] = longest_stall(log.export_button.click)
    seconds["a screen's later opening"] = max(longest_stall(visit, window, name) for name in unseen)
    seconds["a long forecast"] = longest_stall(long_forecast, window)
    window.go("Log")
    dialogs = {
        "saving a copy": (lambda: save_a_copy(controller, window), "Save the copy"),
        "restoring a backup": (lambda: RestoreDialog(window, controller.campaign.path), "Restore and open"),
    }
    for what, (make, button) in dialogs.items():
        dialog = make()
        dialog.show()
        settle()
        results = []
        dialog.finished.connect(results.append)
        seconds[what] = longest_stall(find(dialog, button).click)
        if results != [QDialog.DialogCode.Accepted]:
            raise SystemExit(f"{what.capitalize()} failed.")
    seconds["undoing nearly all"] = longest_stall(undoing, window)
    seconds["closing, with its backup"] = longest_stall(window.close)
    window = open_window(shutil.copyfile(usual, folder / usual.name))
    seconds["exporting the usual campaign"] = longest_stall(exchange.export_campaign, window.controller, window)
    window.close()
    if not all(path.exists() for path in made):
        raise SystemExit("An export failed.")
    return seconds


if __name__ == "__main__":
    application = QApplication([])
    with TemporaryDirectory() as scratch:
        print(json.dumps(measure(*map(Path, sys.argv[1:]), Path(scratch))))

"""Clicks and types at random in the real window, to find what no planned test does.

    python -m tests.gui.wanderer 3000 [--seed N] [--picture OUT.png]

It exits with 1 at the first uncaught error, or if the campaign's history is unsound afterwards, and prints its last
steps. Background work ends when it will, so a seed usually takes the same way, but not always.
"""

import argparse
import faulthandler
import os
import shutil
import sys
import threading
import traceback
from collections import deque
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QPoint, Qt, QThread, QTimer
from PySide6.QtGui import QDesktopServices, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QMenu,
    QMenuBar,
    QTabBar,
    QWidget,
)

from ebbtide import Refusal
from ebbtide.session.transfer import create_sample
from ebbtide.storage.inspection import check_file
from ebbtide_gui.printing import printer
from ebbtide_gui.services.event_guard import guard_overrides
from ebbtide_gui.services.phones import Phones
from ebbtide_gui.shell.window import Window
from ebbtide_gui.widgets import files
from tests.formats.shapes import folder_of
from tests.gui.inspecting import called
from tests.party import DATA

KEYS = (
    *("Return", "Return", "Return", "Escape", "Tab", "Shift+Tab", "Space", "Up", "Down", "Left", "Right"),
    *("Delete", "Backspace", "Home", "End", "PgDown", "F2", "F3", "Ctrl+A", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+N"),
    *"1234589ADHCFYNUBSVE-",
)
WORDS = ("7", "14", "20", "1", "0", "-3", "999999", "2d6+1", "1d", "Bo", "reef", "Zed", " ", "<b>&x", "[[", "a;b")
LINES = (
    *("start Reef Ambush", "start Undertow's Wake", "next", "next", "next", "end", "pause", "resume", "undo", "redo"),
    *("Bo damage 9", "Di damage 30", "Ana attack", "Ana cast Breaker", "Bo condition Prone for 1 round", "party check"),
    *("add 1d4 Reef Crab", "add new Eel hp 12", "short rest", "long rest", "Ana forge", "Cy absent", "Cy present"),
)
_SIZES = ((1000, 600), (1366, 768), (1100, 700))
_TO_OPEN = ("party.csv", "enemies.csv", "party.xls", "powers.json", "eel-pit.json", "sheets/names-across.csv")


class Wanderer:
    def __init__(self, window, path, seed):
        self.window, self.path, self.random = window, path, Random(seed)
        self.trail, self.errors = deque(maxlen=25), []
        self._left, self._levels, self._loop = 0, [], QEventLoop()

    def wander(self, steps):
        def caught(kind, error, trace):
            self.errors.append("".join(traceback.format_exception(kind, error, trace)))

        self._left = steps
        with (
            patch.object(sys, "excepthook", caught),
            patch.object(threading, "excepthook", lambda error: caught(*error[:3])),
        ):
            QTimer.singleShot(0, self._step)
            self._loop.exec()

    def _step(self):
        """From a timer, since a click may open a dialog that runs a loop of its own until a later step closes it."""
        level = QThread.currentThread().loopLevel()
        is_over = self._left <= 0 or self.errors
        if is_over and not self._levels:
            self._loop.quit()
            return
        QTimer.singleShot(self.random.choice((1, 1, 5, 30)), self._step)
        if self._levels and level <= self._levels[-1]:
            return
        self._levels.append(level)
        self._left -= 1
        try:
            top = self._top()
            top.close() if is_over else self._act(top)
        finally:
            self._levels.pop()

    def _top(self):
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        dialogs = [one for one in self.window.findChildren(QDialog) if one.isVisible()]
        return top or (dialogs[-1] if dialogs else self.window)

    def _act(self, top):
        luck = self.random.random()
        if isinstance(top, QMenu):
            self._pick(top, top.actions())
        elif top is not QApplication.activePopupWidget() and not top.isActiveWindow():
            top.activateWindow()
        elif top is not self.window and luck < 0.04:
            self._note("close", top)
            top.close()
        elif top is self.window and self.window.view is None:
            self.window.open_file(self.path)
        elif top is self.window and luck < 0.08:
            self.window.view.command_bar.setFocus()
            self._type(top, self.random.choice(LINES))
            self._press(top, "Return")
        elif top is self.window and luck < 0.09:
            top.resize(*self.random.choice(_SIZES))
        elif luck < 0.6:
            self._click(top)
        elif luck < 0.7:
            self._type(top, self.random.choice(WORDS))
        else:
            self._press(top, self.random.choice(KEYS))

    def _click(self, top):
        shown = [one for one in top.findChildren(QWidget) if one.window() is top and not one.visibleRegion().isEmpty()]
        widgets = [one for one in shown if one.isEnabled() and _takes_clicks(one)]
        if not widgets:
            return
        [widget] = self.random.choices(widgets, [4 if isinstance(one, QAbstractItemView) else 1 for one in widgets])
        if isinstance(widget, QMenuBar):
            self._pick(widget, widget.actions())
            return
        area = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        spot = QPoint(*(self.random.randrange(max(1, side)) for side in (area.width(), area.height())))
        twice = self.random.random() < 0.08
        self._note(f"{'double-' * twice}click at {spot.toTuple()}", widget)
        # Through the window, so that the click finds whatever is there by then, as a real one does.
        click = QTest.mouseDClick if twice else QTest.mouseClick
        click(top.windowHandle(), Qt.MouseButton.LeftButton, pos=area.mapTo(top, spot))

    def _pick(self, menu, actions):
        actions = [one for one in actions if one.text() and one.isEnabled() and one.isVisible()]
        if not actions or (action := self.random.choice(actions)).menuRole() == action.MenuRole.QuitRole:
            self._press(menu, "Escape")
            return
        self._note(f"pick {action.text()!r}", menu)
        if isinstance(menu, QMenu):
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
        else:
            QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())

    def _type(self, top, text):
        self._note(f"type {text!r}", top.focusWidget() or top)
        handle = top.windowHandle()
        for letter in text:
            if self._top() is top:
                QTest.keyClick(handle, letter)

    def _press(self, top, key):
        self._note(f"press {key}", top.focusWidget() or top)
        combination = QKeySequence(key)[0]
        QTest.keyClick(top.windowHandle() or top, combination.key(), combination.keyboardModifiers())

    def _note(self, what, widget):
        self.trail.append(f"{what} in {called(widget)}")


def _takes_clicks(widget):
    return isinstance(widget, QAbstractButton | QMenuBar | QTabBar) or widget.focusPolicy() & Qt.FocusPolicy.ClickFocus


@contextmanager
def shut_in(folder, random):
    """No socket, printer or other program is reached, and no file is written outside the folder."""
    stand_ins = {
        (files, "ask_open"): lambda *asked: DATA / random.choice(_TO_OPEN),
        (files, "ask_save"): lambda parent, title, name, filters: folder / f"saved{Path(name).suffix}",
        (files, "ask_folder"): lambda *asked: folder / "notes",
        (printer, "ask_printer"): lambda *asked: None,
        (QDesktopServices, "openUrl"): lambda url: True,
        (Phones, "turn_on"): _stay_off,
    }
    (folder / "notes").mkdir()
    with ExitStack() as patches:
        patches.enter_context(patch.dict(os.environ, EBBTIDE_HOME=str(folder / "home")))
        for (owner, name), stand_in in stand_ins.items():
            patches.enter_context(patch.object(owner, name, stand_in))
        yield


def _stay_off(phones, host, port):
    raise Refusal("The phones stay off here.")


def begin(path, seed):
    """The sample under each choice of games, and then a campaign of the first release."""
    if seed % 4 == 3:
        shutil.copyfile(folder_of(1) / "campaign.ebbtide", path)
    else:
        create_sample(path, rules=("both", "tidal", "dwindle")[seed % 4]).close()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--picture", help="where to save the window as it was left")
    options = parser.parse_args()
    faulthandler.enable()
    application = QApplication([])
    application.setQuitOnLastWindowClosed(False)
    guard_overrides()
    with TemporaryDirectory() as scratch, shut_in(Path(scratch), Random(options.seed)):
        begin(path := Path(scratch) / "Wander.ebbtide", options.seed)
        window = Window()
        window.start(path)
        window.show()
        wanderer = Wanderer(window, path, options.seed)
        wanderer.wander(options.steps)
        if options.picture:
            window.grab().save(options.picture)
        window.close()
        if wanderer.errors:
            sys.exit("\n".join([*wanderer.trail, wanderer.errors[0]]))
        print(check_file(path))


if __name__ == "__main__":
    main()

"""Driving the real window in an eight-player raid."""

import time
from itertools import pairwise

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ebbtide_gui.services import garbage
from ebbtide_gui.shell.idle_building import IdleBuilder
from ebbtide_gui.shell.window import Window
from ebbtide_gui.startup.application import start_sweeping

# Bo aims and takes 1; the turn passes; Ed shields; Bo heals. Each list ends in the key that commits a move.
MOVES = (["2", "F"], ["2", "D", "1", "\n"], [" "], ["5", "B"], ["2", "H", "1", "\n"], ["3", "-", "1"])


def open_window(path):
    garbage.collect_seldom()
    window = Window()
    window.resize(1366, 768)
    window.start(path)
    window.show()
    activate(window)
    start_sweeping(window)
    return window


def leave_idle(window):
    """Let the window build its screens, as it does in the seconds after a real launch."""
    builder, loop = IdleBuilder(window), QEventLoop()
    builder.finished.connect(loop.quit)
    loop.exec()
    garbage.keep_all()


def activate(window):
    window.activateWindow()
    if not QTest.qWaitForWindowActive(window):
        raise SystemExit("The window never got the keyboard.")
    settle()


def settle():
    """Run all that is waiting: layout, painting, and deleting what was closed."""
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    settle()
    return time.perf_counter() - start


def longest_stall(action, *arguments):
    """The most seconds between two ticks of a timer: those that the window's thread worked, and those by the clock."""
    beats, timer = [], QTimer(interval=2)

    def beat():
        beats.append((time.thread_time(), time.perf_counter()))

    timer.timeout.connect(beat)
    timer.start()
    beat()
    action(*arguments)
    beat()
    timer.stop()
    settle()
    return [max(later - earlier for earlier, later in pairwise(clock)) for clock in zip(*beats, strict=True)]


def key(letter):
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return if letter == "\n" else letter.lower())


class _Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def timed_move(window, letter):
    """Return the seconds from a move's last key until its result is painted, and until all is settled."""
    paints = _Paints()
    window.view.workspaces["Play"].latest.result.installEventFilter(paints)
    start = time.perf_counter()
    key(letter)
    # Layout and painting, without the timers that follow them.
    for _ in range(2):
        QApplication.sendPostedEvents()
    painted = time.perf_counter() - start
    if not paints.count:
        raise SystemExit(f"The key {letter!r} painted no result: {window.view.notice.text()}")
    settle()
    return painted, time.perf_counter() - start


def play_and_undo(window):
    """Play each move and undo it, so that the raid can go on for ever.

    Returns the seconds until the moves were settled, those of the undos, and those until the moves were painted.
    """
    campaign, moves, undos, paints = window.controller.campaign, [], [], []
    for *leading, last in MOVES:
        for letter in leading:
            timed(key, letter)
        revision = campaign.revision
        painted, settled = timed_move(window, last)
        if campaign.revision == revision:
            raise SystemExit(f"The keys {[*leading, last]} made no move: {window.view.notice.text()}")
        paints.append(painted)
        moves.append(settled)
        undos.append(timed(key, "U"))
    return moves, undos, paints

"""The Qt application, with its one main window."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from ebbtide import __version__
from ebbtide_gui.dialogs import unexpected_error
from ebbtide_gui.services import garbage
from ebbtide_gui.shell.idle_building import IdleBuilder
from ebbtide_gui.shell.window import Window
from ebbtide_resources import resource


def start_sweeping(window: Window) -> None:
    """Collect garbage between events from here on, leaving alone all that the launch has made."""
    garbage.keep_all()
    timer, sweeper = QTimer(window, interval=garbage.SWEEP_MS), garbage.Sweeper()
    # The lambda holds the sweeper, which Qt would not.
    timer.timeout.connect(lambda: sweeper.sweep())
    timer.start()


class Application(QApplication):
    def __init__(self) -> None:
        self.window: Window | None = None
        super().__init__(sys.argv[:1])
        self.setApplicationName("Ebbtide")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("ebbtide")
        self.setWindowIcon(QIcon(str(resource("icon.png"))))

    def run(self, path: Path | None) -> int:
        unexpected_error.install()
        # Every move is already saved, so Ctrl+C in a terminal may simply end the process.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        self.window = Window()
        self.window.start(path)
        self.window.appear()
        start_sweeping(self.window)
        IdleBuilder(self.window).finished.connect(garbage.keep_all, Qt.ConnectionType.SingleShotConnection)
        return self.exec()

    def event(self, event: QEvent) -> bool:
        # This is how macOS hands over a file from Finder.
        if isinstance(event, QFileOpenEvent) and self.window:
            self.window.open_file(Path(event.file()))
            return True
        return super().event(event)

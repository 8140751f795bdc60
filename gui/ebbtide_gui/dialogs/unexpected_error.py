"""An error that nothing caught: it is written to a log, the GM is told calmly, and the window carries on."""

import logging
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import cache
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from ebbtide import Refusal
from ebbtide.error_log import log_path, write_log
from ebbtide_gui.services.event_guard import guard_overrides
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog, tell
from ebbtide_gui.widgets.text import Label, shortened

# An error in painting comes back with every frame, and would bring its dialog back as soon as it was closed.
_QUIET_SECONDS = 60


def install() -> None:
    """Call it on the GUI thread. Errors on other threads are caught too."""
    guard_overrides()
    messenger = _messenger()
    sys.excepthook = messenger.caught
    threading.excepthook = lambda error: messenger.caught(error.exc_type, error.exc_value, error.exc_traceback)
    logging.getLogger("ebbtide").addHandler(_WARNINGS)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        write_log(record.getMessage())


_WARNINGS = _Warnings(logging.WARNING)


class _Messenger(QObject):
    _arrived = Signal(str, str, bool)

    def __init__(self) -> None:
        super().__init__()
        self._seen: dict[object, float] = {}
        # Queued, since the error may come from another thread, or from the middle of a paint.
        self._arrived.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def caught(self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None) -> None:
        if issubclass(kind, KeyboardInterrupt):
            QApplication.quit()
            return
        if issubclass(kind, SystemExit):
            return
        place = (kind, *((frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace)))
        now = time.monotonic()
        if place in self._seen and now - self._seen[place] < _QUIET_SECONDS:
            return
        self._seen[place] = now
        details = "".join(traceback.format_exception(kind, error, trace))
        logged = write_log(details)
        if QApplication.instance() is None:
            with suppress(OSError):
                print(f"Ebbtide met an unexpected error. The details are in {log_path()}.", file=sys.stderr)
        self._arrived.emit(str(error) if isinstance(error, Refusal) else "", details, logged)

    def _show(self, refusal: str, details: str, logged: bool) -> None:
        if any(isinstance(one, UnexpectedDialog) and one.isVisible() for one in QApplication.topLevelWidgets()):
            return
        parent = QApplication.activeModalWidget() or QApplication.activeWindow()
        # With no window to own it, the dialog lives only as long as it is held.
        self._dialog = (
            tell(parent, "That was not done", refusal) if refusal else UnexpectedDialog(parent, details, logged)
        )
        self._dialog.open()


@cache
def _messenger() -> _Messenger:
    return _Messenger()


class UnexpectedDialog(Dialog):
    def __init__(self, parent: QWidget | None, details: str, logged: bool) -> None:
        super().__init__(parent, "Something went wrong", "alert-circle-outline")
        self._details = details
        calm = "Your campaign is safe: every move in its log is saved. You can carry on."
        where = f"The details are in {shortened(str(log_path()), 200)}" if logged else "The log could not be written."
        self.body.addWidget(Label(f"Ebbtide could not finish what it was doing. {calm}", wrap=True))
        self.body.addWidget(Label(f"If it happens again, please report it. {where}", "dim", wrap=True))
        self.footer.insertWidget(0, Button("Copy the details", self._copy))
        if logged:
            self.footer.insertWidget(1, Button("Open the log", self._open_log))
        self.add_buttons(close="Carry on").setFocus()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._details)

    def _open_log(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(log_path())))

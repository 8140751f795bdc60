"""Starting Qt, with a plain message where it cannot: left alone, it aborts the program and blames the wrong library."""

import builtins
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ebbtide import Refusal
from ebbtide_gui.startup.system_packages import HINT

_HINT = f" {HINT}" if sys.platform == "linux" else ""
_NO_WINDOW = (
    "The window cannot open: there is no display, or Qt lacks a library for it. "
    f"The commands that --help lists need no display.{_HINT}"
)


@contextmanager
def starting_qt() -> Iterator[None]:
    """Make the application inside this, and import QtGui no earlier. With no display, the process ends with 1."""
    try:
        from PySide6 import QtWidgets  # noqa: F401
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    except ImportError as error:
        raise Refusal(f"Qt could not be loaded: {error}.{_HINT}") from None
    # PySide reads and keeps the source of each module that is imported after it, to see if it wants snake_case names.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

    def hear(kind: QtMsgType, context: object, remark: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(_NO_WINDOW, file=sys.stderr, flush=True)
            # Qt aborts as soon as this returns, and no exception gets past it.
            os._exit(1)

    qInstallMessageHandler(hear)
    try:
        yield
    finally:
        qInstallMessageHandler(None)

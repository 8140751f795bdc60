"""`ebbtide --self-test`: use every part once, in a temporary folder. A build that lacks one would still start."""

import faulthandler
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ebbtide import __version__
from ebbtide_gui.startup.qt_start import starting_qt

_PATIENCE_SECONDS = 240


def self_test() -> int:
    """Return 0 if all is well, and 1 if not. Without a display, the window is drawn off screen."""
    if sys.platform == "linux" and not os.environ.get("QT_QPA_PLATFORM"):
        # Qt takes the first that works.
        os.environ["QT_QPA_PLATFORM"] = "wayland;" * ("WAYLAND_DISPLAY" in os.environ) + "xcb;offscreen"
    with starting_qt():
        from PySide6.QtCore import qInstallMessageHandler

        from ebbtide_gui.startup.application import Application
        from ebbtide_gui.startup.self_test_steps import SelfTestSteps

        application = Application()
    qInstallMessageHandler(lambda kind, context, remark: _pass_on(remark))
    failed = []
    with _own_home() as folder, _stray_errors() as errors, _deadline():
        print(f"Ebbtide {__version__} self-test, on Qt's {application.platformName()} platform", flush=True)
        for name, step in SelfTestSteps(folder).steps():
            if not _passes(name, step, errors):
                failed.append(name)
        # Settings wait for the event loop to write them, and would otherwise bring the folder back as we exit.
        application.processEvents()
    print(f"The self-test failed: {', '.join(failed)}." if failed else "The self-test passed.")
    return 1 if failed else 0


def _passes(name: str, step: Callable[[], None], errors: list[str]) -> bool:
    try:
        step()
    except Exception:
        errors.append(traceback.format_exc())
    passed = not errors
    print(f"{'ok' if passed else 'FAILED':<7}{name}", flush=True)
    for error in dict.fromkeys(errors):
        print(error, file=sys.stderr)
    errors.clear()
    return passed


def _pass_on(remark: str) -> None:
    # Off screen, Qt says this of every window.
    if not remark.startswith("This plugin does not support"):
        print(remark, file=sys.stderr)


@contextmanager
def _own_home() -> Iterator[Path]:
    with TemporaryDirectory(prefix="ebbtide-", ignore_cleanup_errors=True) as folder:
        # Never put back: whatever is saved as the process ends must not reach the GM's own settings.
        os.environ["EBBTIDE_HOME"] = folder
        yield Path(folder)


@contextmanager
def _stray_errors() -> Iterator[list[str]]:
    """Collect what is raised in a slot, on another thread or in a finaliser, where no caller would see it."""
    errors: list[str] = []

    def note(error: BaseException | None) -> None:
        errors.append("".join(traceback.format_exception(error)))

    hooks = sys.excepthook, threading.excepthook, sys.unraisablehook
    sys.excepthook = lambda kind, error, trace: note(error)
    threading.excepthook = lambda raised: note(raised.exc_value)
    sys.unraisablehook = lambda raised: note(raised.exc_value)
    try:
        yield errors
    finally:
        sys.excepthook, threading.excepthook, sys.unraisablehook = hooks


@contextmanager
def _deadline() -> Iterator[None]:
    """A dialog that waits for a click would otherwise hold up a build for ever."""
    # A windowed program on Windows has no standard error to report to.
    with suppress(RuntimeError, OSError):
        faulthandler.dump_traceback_later(_PATIENCE_SECONDS, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()

"""Whether a window can open. Qt aborts the whole program when it cannot, so we ask first, without Qt."""

import ctypes
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ebbtide import Refusal
from ebbtide.cli.commands import COMMANDS
from ebbtide_gui.startup.system_libraries import DRAWING, WAYLAND, X11, Library, advice, missing


def check_display() -> None:
    """Refuse unless Qt can start. Call it before importing QtGui, which needs system libraries of its own."""
    if sys.platform != "linux":
        return
    chosen = [name.partition(":")[0].lower() for name in os.environ.get("QT_QPA_PLATFORM", "").split(";") if name]
    refusals = []
    # Qt takes the first platform that works.
    for platform in chosen or _usual_platforms():
        try:
            _check_platform(platform)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[0]


def check_libraries(more: Sequence[Library] = ()) -> None:
    """Refuse unless Qt can draw, which printing needs even with no display."""
    if lacking := missing([*DRAWING, *more]):
        raise Refusal(advice(lacking))


def _usual_platforms() -> list[str]:
    return ["wayland", "xcb"] if os.environ.get("WAYLAND_DISPLAY") else ["xcb"]


def _check_platform(platform: str) -> None:
    if platform == "xcb":
        display = os.environ.get("DISPLAY")
        if not display:
            raise _no_window("There is no display")
        check_libraries(X11)
        if not _x_server_answers():
            raise _no_window(f"The display '{display}' does not answer")
    elif platform.startswith("wayland"):
        display = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
        if "WAYLAND_SOCKET" not in os.environ and not Path(os.environ.get("XDG_RUNTIME_DIR", "/"), display).exists():
            raise _no_window(f"The display '{display}' does not answer")
        check_libraries(WAYLAND)
    else:
        check_libraries()


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server that loses its only client restarts, and would turn Qt away while it does.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _no_window(cause: str) -> Refusal:
    return Refusal(
        f"{cause}, so the window cannot open. These commands work without one: {', '.join(COMMANDS)}, print "
        "and --self-test. See --help."
    )

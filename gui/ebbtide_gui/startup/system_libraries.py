"""The Linux libraries that Qt needs and does not bring with it, and the command that installs them.

Qt aborts when one is missing, and often blames another. `run.py` reads this module before anything is installed, so it
uses only the standard library.
"""

import ctypes
import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from typing import NamedTuple


class Library(NamedTuple):
    file: str
    debian: str
    arch: str


# Even with no display: for tests, and for printing.
DRAWING = (
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libgthread-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libzstd.so.1", "libzstd1", "zstd"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Library("libEGL.so.1", "libegl1", "libglvnd"),
    Library("libGL.so.1", "libgl1", "libglvnd"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype2"),
    Library("libX11.so.6", "libx11-6", "libx11"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
)
X11 = (
    Library("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Library("libxcb.so.1", "libxcb1", "libxcb"),
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
WAYLAND = (
    Library("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Library("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)


def missing(libraries: Sequence[Library]) -> list[Library]:
    return [library for library in libraries if not _loads(library.file)] if sys.platform == "linux" else []


def install_command(libraries: Sequence[Library]) -> list[str] | None:
    """For this system's package manager, to be run as root. None if it is not one that we know."""
    provided = [f"{library.file}()(64bit)" for library in libraries]
    commands = (
        (["apt-get", "install", "-y", "--no-install-recommends"], [library.debian for library in libraries]),
        (["dnf", "install", "-y"], provided),
        (["zypper", "install", "-y"], provided),
        (["pacman", "-S", "--needed", "--noconfirm"], [library.arch for library in libraries]),
    )
    return next(([*start, *dict.fromkeys(names)] for start, names in commands if shutil.which(start[0])), None)


def advice(libraries: Sequence[Library]) -> str:
    lack = f"Ebbtide needs system libraries that are missing: {', '.join(library.file for library in libraries)}."
    if command := install_command(libraries):
        return f"{lack} Install them with: {'sudo ' * (not is_root())}{shlex.join(command)}"
    return f"{lack} Install them with your system's package manager."


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _loads(file: str) -> bool:
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True

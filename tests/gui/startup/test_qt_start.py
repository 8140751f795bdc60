"""Each run is its own process, since Qt starts only once in one."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from ebbtide_gui.startup.system_packages import DEBIAN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


@pytest.fixture(autouse=True)
def no_display(themed, monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("dead", [None, "DISPLAY", "WAYLAND_DISPLAY"])
def test_with_no_display_the_window_is_refused_in_one_line(monkeypatch, tmp_path, dead):
    if dead:
        monkeypatch.setenv(dead, str(tmp_path / "gone"))
    ran = python("-m", "ebbtide_gui")
    assert ran.returncode == 1
    assert re.fullmatch(r"The window cannot open: there is no display.*--help.*apt-get install .*\n", ran.stderr)


def test_a_platform_that_needs_no_display_is_respected(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland;xcb;offscreen")
    code = """
from ebbtide_gui.startup.qt_start import starting_qt
with starting_qt():
    from PySide6.QtGui import QGuiApplication
    print(QGuiApplication([]).platformName())
"""
    assert python("-c", code).stdout == "offscreen\n"


@pytest.mark.parametrize("command", ["window", "print"])
def test_a_library_that_will_not_load_is_named_with_the_hint(campaign, monkeypatch, tmp_path, command):
    (tmp_path / "libEGL.so.1").touch()
    monkeypatch.setenv("LD_LIBRARY_PATH", os.pathsep.join([str(tmp_path), os.environ.get("LD_LIBRARY_PATH", "")]))
    ran = python("-m", "ebbtide_gui", *["print", campaign.path, tmp_path / "a.pdf"] * (command == "print"))
    assert ran.returncode == 1
    assert re.fullmatch(r"Qt could not be loaded: .*libEGL\.so\.1.*apt-get install .*libegl1.*\n", ran.stderr)


@pytest.mark.skipif(not (shutil.which("objdump") and shutil.which("dpkg-query")), reason="needs Debian and binutils")
def test_the_packages_bring_every_library_that_this_qt_links_to():
    def query(*arguments):
        return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout

    listing = query("--show", "--showformat=${db:Status-Status}\t${Package}\t${Provides}\t${Depends}\n")
    installed = {}
    for status, package, provides, depends in (line.split("\t") for line in listing.splitlines()):
        for name in (package, *re.findall(r"(?:^|, )([\w.+-]+)", provides)) if status == "installed" else ():
            installed[name] = package, re.findall(r"(?:^|, )([\w.+-]+)", depends)
    if absent := set(DEBIAN) - set(installed):
        pytest.skip(f"needs {absent}")
    brought, waiting = set(), list(DEBIAN)
    while waiting:
        package, depends = installed.get(waiting.pop(), ("", []))
        if package and package not in brought:
            brought.add(package)
            waiting += depends
    qt = Path(PySide6.__file__).parent / "Qt"
    parts = ("Core", "Gui", "Widgets", "DBus", "OpenGL", "PrintSupport", "Svg", "XcbQpa", "WaylandClient")
    files = [qt / f"lib/libQt6{part}.so.6" for part in parts] + [qt / "plugins/platforms/libqxcb.so"]
    linked = set(re.findall(r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", *files], text=True)))
    foreign = {name for name in linked if not (qt / "lib" / name).exists()}
    assert "libxcb-icccm.so.4" in foreign
    assert foreign <= {Path(line).name for line in query("--listfiles", *brought).splitlines()}

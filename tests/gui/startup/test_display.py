import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from ebbtide import Refusal
from ebbtide_gui.startup import display, system_libraries
from ebbtide_gui.startup.display import check_display
from ebbtide_gui.startup.system_libraries import DRAWING, WAYLAND, X11, Library

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
ABSENT = Library("libabsent.so.9", "libabsent9", "absent")


@pytest.fixture(autouse=True)
def no_display(themed, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(display, "X11", ())
    monkeypatch.setattr(display, "WAYLAND", ())


def test_with_no_display_it_names_the_commands_that_need_none():
    with pytest.raises(Refusal, match=r"There is no display.*new, import, export, do, show, .*print"):
        check_display()


@pytest.mark.parametrize("platform", ["offscreen", "offscreen:size=800x600", "wayland;xcb;offscreen"])
def test_a_platform_that_needs_no_display_is_respected(monkeypatch, tmp_path, platform):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    check_display()
    monkeypatch.setenv("QT_QPA_PLATFORM", platform.replace("offscreen", "xcb"))
    with pytest.raises(Refusal, match="the window cannot open"):
        check_display()


@pytest.mark.parametrize("variable", ["DISPLAY", "WAYLAND_DISPLAY"])
def test_a_dead_display_is_named(monkeypatch, tmp_path, variable):
    monkeypatch.setenv(variable, str(tmp_path / "gone"))
    with pytest.raises(Refusal, match="gone' does not answer"):
        check_display()


def test_a_missing_library_is_named_with_the_command_that_installs_it(monkeypatch, tmp_path):
    monkeypatch.setenv("DISPLAY", str(tmp_path / "gone"))
    monkeypatch.setattr(display, "X11", (ABSENT,))
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    with pytest.raises(Refusal, match=r"missing: libabsent\.so\.9\. .*apt-get install .* libabsent9$"):
        check_display()


@pytest.mark.parametrize(
    ("installer", "ending"),
    [("dnf", "dnf install -y 'libabsent.so.9()(64bit)'"), ("pacman", " absent"), ("other", "package manager.")],
)
def test_the_advice_suits_the_system(monkeypatch, installer, ending):
    monkeypatch.setattr(shutil, "which", lambda name: name == installer)
    assert system_libraries.advice([ABSENT]).endswith(ending)


def test_the_check_does_not_load_qt():
    code = "import sys, ebbtide_gui.startup.display; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.skipif(not shutil.which("objdump"), reason="needs binutils")
def test_the_list_has_every_library_that_this_qt_links_to():
    qt = Path(PySide6.__file__).parent / "Qt"
    parts = ("Core", "Gui", "Widgets", "DBus", "OpenGL", "PrintSupport", "Svg", "XcbQpa", "WaylandClient")
    files = [qt / f"lib/libQt6{part}.so.6" for part in parts] + [qt / "plugins/platforms/libqxcb.so"]
    linked = set(re.findall(r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", *files], text=True)))
    everywhere = re.compile(r"ld-linux|lib(c|m|z|dl|rt|pthread|gcc_s|stdc\+\+)\.so")
    foreign = {name for name in linked if not (qt / "lib" / name).exists() and not everywhere.match(name)}
    assert "libxcb-icccm.so.4" in foreign
    assert foreign <= {library.file for library in DRAWING + X11 + WAYLAND}

"""Each run is its own process, since the self-test makes the application."""

import os
import subprocess
import sys

import pytest

# Not `-X importtime`: on Windows, its lines are mixed letter by letter with those of the forecast's processes.
LISTING_MODULES = """
import atexit, runpy, sys
atexit.register(lambda: print(*sys.modules))
runpy.run_module("ebbtide_gui", run_name="__main__", alter_sys=True)
"""
# Two steps stand in for the rest, so that only the first test pays for them all.
BROKEN = """
import sys, threading
from PySide6.QtCore import QCoreApplication, QTimer
from ebbtide_gui.startup.main import main
from ebbtide_gui.startup.self_test_steps import SelfTestSteps

def fail(): raise ValueError("the cause")
def in_a_slot(): QTimer.singleShot(0, fail); QCoreApplication.processEvents()
def on_a_thread(): thread = threading.Thread(target=fail); thread.start(); thread.join()

SelfTestSteps.steps = lambda self: [("broken", {step}), ("sound", lambda: None)]
sys.exit(main(["--self-test"]))
"""


@pytest.fixture
def python(tmp_path):
    """Runs Python with no display, and with a folder that stands for both the current and the temporary one."""
    folder = tmp_path / "folder"
    folder.mkdir()
    # Only on Linux does the self-test choose to draw off screen. Other systems always have a desktop, but Wine may not.
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM") if sys.platform == "linux" else ()
    environment = {name: value for name, value in os.environ.items() if name not in unset} | {"TMPDIR": str(folder)}
    return lambda *arguments: subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )


def test_it_passes_with_no_display_uses_each_late_library_and_leaves_nothing(python, tmp_path):
    ran = python("-c", LISTING_MODULES, "--self-test")
    assert ran.returncode == 0, ran.stderr
    *_, verdict, imported = ran.stdout.splitlines()
    assert verdict == "The self-test passed."
    late = {"PIL", "alembic", "chardet", "icepool", "imagesize", "numpy", "openpyxl", "pyqtgraph", "python_calamine"}
    assert late <= set(imported.split())
    assert [path.name for path in tmp_path.rglob("*")] == ["folder"]


@pytest.mark.parametrize("step", ["fail", "in_a_slot", "on_a_thread"])
def test_an_error_anywhere_fails_it_and_the_other_steps_still_run(python, step):
    ran = python("-c", BROKEN.format(step=step))
    assert ran.returncode == 1
    assert ran.stdout.splitlines()[1:] == ["FAILED broken", "ok     sound", "The self-test failed: broken."]
    assert "ValueError: the cause" in ran.stderr

"""Each run is its own process, since the self-test makes the application."""

import os
import subprocess
import sys

import pytest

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
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset} | {"TMPDIR": str(folder)}
    return lambda *arguments: subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )


def test_it_passes_with_no_display_uses_each_late_library_and_leaves_nothing(python, tmp_path):
    ran = python("-X", "importtime", "-m", "ebbtide_gui", "--self-test")
    remarks = [line for line in ran.stderr.splitlines() if not line.startswith("import time:")]
    assert ran.returncode == 0, "\n".join(remarks)
    assert ran.stdout.endswith("The self-test passed.\n")
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    late = {"PIL", "alembic", "chardet", "icepool", "imagesize", "numpy", "openpyxl", "pyqtgraph", "python_calamine"}
    assert late <= imported
    assert [path.name for path in tmp_path.rglob("*")] == ["folder"]


@pytest.mark.parametrize("step", ["fail", "in_a_slot", "on_a_thread"])
def test_an_error_anywhere_fails_it_and_the_other_steps_still_run(python, step):
    ran = python("-c", BROKEN.format(step=step))
    assert ran.returncode == 1
    assert ran.stdout.splitlines()[1:] == ["FAILED broken", "ok     sound", "The self-test failed: broken."]
    assert "ValueError: the cause" in ran.stderr

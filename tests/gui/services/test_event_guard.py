import subprocess
import sys

FAULTY_SCREEN = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from ebbtide.session.transfer import create_sample
from ebbtide_gui.dialogs import unexpected_error
from ebbtide_gui.shell.window import Window

application = QApplication([])
unexpected_error.install()
window = Window()
window.show_campaign(create_sample(sys.argv[1]))
window.show()

from ebbtide_gui.screens.log.workspace import LogWorkspace
from ebbtide_gui.widgets.text import Elided

LogWorkspace.refresh = lambda workspace: [][1]


class Late(Elided):
    __module__ = "ebbtide_gui.late"

    def showEvent(self, event):
        1 / 0


late = Late()
heal = lambda: window.controller.run_line("Bo heal 1")
for step in (lambda: window.go("Log"), lambda: late.show(), heal, application.exit):
    QTimer.singleShot(0, step)
application.exec()
print(window.controller.state.characters[2].hp, unexpected_error.log_path().read_text(encoding="utf-8"))
"""


def test_an_error_inside_a_qt_event_is_logged_and_play_goes_on(tmp_path):
    """In a process of its own, because without the guard it dies."""
    ran = subprocess.run([sys.executable, "-c", FAULTY_SCREEN, tmp_path / "S.ebbtide"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.startswith("23 ")
    assert "IndexError" in ran.stdout
    assert "ZeroDivisionError" in ran.stdout

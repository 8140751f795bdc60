import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication


@pytest.fixture
def answer():
    """`answer(act)` runs `act(dialog)` on the next dialog that waits for the GM, and closes it if that did not."""

    def when_open(act):
        def now():
            dialog = QApplication.activeModalWidget()
            try:
                act(dialog)
            finally:
                if QApplication.activeModalWidget() is dialog:
                    dialog.reject()

        QTimer.singleShot(0, now)

    return when_open

"""The real launch, which quits at the first paint of the fight just as the baseline does at its own."""

import sys
from contextlib import contextmanager

from ebbtide_gui.startup import main

starting_qt = main.starting_qt


@contextmanager
def starting_and_watching():
    """The window's modules are imported where a real launch imports them, and no sooner."""
    with starting_qt():
        yield
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from ebbtide_gui.screens.fight.order import OrderView

    def paint_and_quit(view, event):
        paint(view, event)
        QTimer.singleShot(0, QApplication.quit)

    paint, OrderView.paintEvent = OrderView.paintEvent, paint_and_quit


main.starting_qt = starting_and_watching
sys.exit(main.main())

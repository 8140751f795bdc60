"""The real launch, which quits at the first paint of the fight just as the baseline does at its own."""

import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ebbtide_gui.screens.fight.order import OrderView
from ebbtide_gui.startup.main import main

paint = OrderView.paintEvent


def paint_and_quit(view, event):
    paint(view, event)
    QTimer.singleShot(0, QApplication.quit)


OrderView.paintEvent = paint_and_quit
sys.exit(main())

"""Turning the phones on in the real window, on loopback, and waiting on a phone while the window goes on working."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtWidgets import QApplication

from tests.gui.driving import choose, click, click_row, fill, open_dialog
from tests.phoning import LOOPBACK, Phone

_ASIDE = ThreadPoolExecutor(1)


def aside(work, *arguments, **more):
    """Always on the same other thread, as Playwright needs."""
    future = _ASIDE.submit(work, *arguments, **more)
    until(lambda: wait([future], 0.002).done)
    until(lambda: True)
    return future.result()


def until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        if holds():
            return
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(0.001)


def open_panel(window):
    click(window, "Phones")
    return open_dialog(window)


def close_panel(window, panel):
    click(panel, "Close")
    window.activateWindow()
    until(window.isActiveWindow)


def turn_on(window, port=0):
    """Returns the panel, still open."""
    with socket.create_server((LOOPBACK, 0)) as free:
        port = port or free.getsockname()[1]
    panel = open_panel(window)
    choose(panel, "This computer's address", LOOPBACK)
    fill(panel, "Port", port)
    assert panel.address.value() == LOOPBACK
    click(panel, "Turn on")
    return panel


def seats(panel):
    """What each row says, by its name."""
    QApplication.processEvents()
    items = [panel.list.topLevelItem(at) for at in range(panel.list.topLevelItemCount())]
    return {item.text(0): (item.text(1), item.text(2)) for item in items}


def scan(panel, name):
    """Click a seat, and return the link that its code holds."""
    click_row(panel.list, next(at for at, one in enumerate(seats(panel)) if one.startswith(name)))
    return panel.code.link


class PhoneAside(Phone):
    def request(self, *arguments):
        return aside(super().request, *arguments)

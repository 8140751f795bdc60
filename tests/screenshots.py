"""Makes the manual's pictures by playing the sample in the real window: `python -m tests.screenshots`."""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QScrollArea

from ebbtide.model.library import library_of
from ebbtide_gui.dialogs import openers
from ebbtide_gui.panels.map.editor import MapEditor
from ebbtide_gui.screens.player.window import PlayerScreen
from ebbtide_gui.shell.window import Window
from tests.gui.driving import click, open_dialog, press, texts, type_text
from tests.gui.fighting import do
from tests.gui.inspecting import finish_work

RAID = (
    "Fen, Gil and Hana present",
    "start Undertow level medium rolled 19 16 11 12 11 8 5 3 18 13 7 2 9 5",
    "Ana attack Old Undertow rolled 15 6",
    "Ana insight Old Undertow",
    "next",
    "Old Undertow drain Pull rolled 3 4 6 17 15 3 9 18 5",
    "next",
    "Bo damage 11 shrug block 1 rolled 4",
    "Bo prone",
    "Barnacle Hound 2 damage 14",
    "next",
    "Ed shield",
    "Hana raid boost Gil Fen",
    "Di help Cy enhanced",
)


def save_small(image, path):
    """256 colours take a third of the room. Without `kmeans`, the backgrounds would change their tint."""
    image = image.convertToFormat(QImage.Format.Format_RGB888)
    whole = Image.frombytes("RGB", image.size().toTuple(), image.constBits(), "raw", "RGB", image.bytesPerLine())
    whole.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=100_000).save(path)


def scroll_to(card):
    page = card.parentWidget()
    while not isinstance(page, QScrollArea):
        page = page.parentWidget()
    page.verticalScrollBar().setValue(card.mapTo(page.widget(), card.rect().topLeft()).y() - 60)


def take_screenshots(folder):
    window = Window()
    window.resize(1366, 768)
    window.start()
    window.show()
    window.activateWindow()
    click(window, "Open the sample")
    click(window, "Skip the guide")
    window.controller.dice.seed(1)

    def shoot(name, widget=window, showing=""):
        """A forecast arrives later, and layouts settle over a few turns of the event loop."""
        deadline = time.monotonic() + 60
        while showing not in texts(widget):
            assert time.monotonic() < deadline, f"'{showing}' never showed for {name}"
            time.sleep(0.02)
        finish_work(widget)
        for _ in range(20):
            QApplication.processEvents()
        save_small(widget.grab().toImage(), folder / f"{name}.png")

    def shoot_dialog(name):
        dialog = open_dialog(window)
        shoot(name, dialog)
        dialog.reject()
        window.activateWindow()

    window.go("Roster")
    shoot("roster")
    window.go("Prep", window.controller.state.encounters[202])
    shoot("prep", showing="land in it")
    scroll_to(window.findChild(MapEditor))
    shoot("prep-map")
    window.go("Library", library_of(window.controller.state).power("Breaker"))
    shoot("library", showing="mean damage")
    window.go("Story")
    shoot("story")
    window.go("Forge")
    shoot("forge")
    window.go("Dwindle")
    shoot("dwindle")
    window.go("Play")
    openers.print_pages(window.controller, window, "evening")
    shoot_dialog("packet")
    openers.shop(window.controller, window)
    shoot_dialog("shop")
    do(window, "new scene On the quay", "clock The tide returns 6 each round shown", "tick tide 2")
    do(window, "challenge Haul the boat 4 before 3", "Ana check 12 for Haul rolled 14")
    shoot("scene")
    do(window, "challenge Haul remove", *RAID)
    shoot("map")
    click(window, "Table")
    press("3", "F", "A", "Return")
    type_text("719")
    shoot("fight")
    press("Return", "N", "6", "Return")
    television = PlayerScreen(window.controller)
    television.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    television.resize(1366, 768)
    television.show()
    shoot("player", television)
    television.close()
    window.activateWindow()
    do(window, "end", "start First Landing", "resolve")
    press("L")
    dialog = open_dialog(window)
    type_text("16")
    press("R")
    shoot("loot", dialog)
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication(sys.argv)
    with TemporaryDirectory() as home:
        os.environ["EBBTIDE_HOME"] = home
        take_screenshots(Path(__file__).parent.parent / "docs" / "pictures")

"""The screens with a side column, in the smallest window and with the largest text."""

from PySide6.QtWidgets import QAbstractScrollArea

from ebbtide_gui.widgets.theme import apply_theme
from tests.gui.driving import find, shown_window
from tests.gui.fighting import do

PROMPTS = {
    "Dwindle": ("Ana skill d6 backgrounds 2 advantage", "party check 15 advantage", "Ana buy 7", "Ana upgrade"),
    "Forge": ("Ana forge", "Ana forge rolled 1"),
}


def test_no_prompt_scrolls_sideways_or_widens_the_window(qtbot, campaign):
    window = shown_window(qtbot)
    apply_theme("light", 150)
    window.show_campaign(campaign)
    window.resize(1000, 600)
    do(window, "preset heritage on", "stash set prism 9", "Ana xp 1")
    for name, lines in PROMPTS.items():
        do(window, "game tidal off" if name == "Dwindle" else "game tidal on")
        screen = window.go(name)
        for line in lines:
            window.controller.run_line(line)
            qtbot.wait(10)
            assert find(screen.side, "The move in progress").width() < screen.side.width()
            areas = [area for area in screen.findChildren(QAbstractScrollArea) if area.isVisible()]
            assert [area.horizontalScrollBar().maximum() for area in areas] == [0] * len(areas), line
            window.controller.cancel()
    assert window.size().toTuple() == (1000, 600)
    window.close()

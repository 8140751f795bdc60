import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication

from ebbtide_gui.shell.keyboards import us_key
from tests.gui.driving import pick, press, type_text
from tests.gui.fighting import start_ambush, who

Modifier = Qt.KeyboardModifier
# What a key types, with its code on X11, Windows and macOS.
CODES = {
    "&": (10, 0x02, 0x12),
    "é": (11, 0x03, 0x13),
    "-": (15, 0x07, 0x16),
    "ç": (18, 0x0A, 0x19),
    "à": (19, 0x0B, 0x1D),
    "ф": (38, 0x1E, 0x00),
    "в": (40, 0x20, 0x02),
    "к": (27, 0x13, 0x0F),
    "г": (30, 0x16, 0x20),
    "ь": (58, 0x32, 0x2E),
    "л": (45, 0x25, 0x28),
    "q": (38, 0x1E, 0x00),
}


def event(letter, held=Modifier.NoModifier, platform=sys.platform, kind=QEvent.Type.KeyPress):
    x11, windows, mac = CODES[letter]
    scan, virtual = {"win32": (windows, 0), "darwin": (0, mac)}.get(platform, (x11, 0))
    return QKeyEvent(kind, ord(letter.upper()), held, scan, virtual, 0, letter)


def strike(letters, held=Modifier.NoModifier):
    for letter in letters:
        QApplication.processEvents()
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            QApplication.sendEvent(QApplication.focusWindow(), event(letter, held, kind=kind))
    QApplication.processEvents()


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_a_key_is_read_by_its_place_unless_it_gives_a_latin_letter(platform):
    assert [us_key(event(letter, platform=platform), platform) for letter in CODES] == [*"12690ADRUMK", ""]


def test_azertys_top_row_selects_and_goes_to_screens(window):
    start_ambush(window)
    strike("é")
    assert window.controller.selection == (who(window, "Bo").id,)
    strike("ç")
    assert len(window.controller.selection) == 5
    strike("-")
    assert window.controller.pending is None
    strike("é", Modifier.ControlModifier)
    assert window.view.current == "Roster"


def test_russian_letters_make_moves_and_answer_the_prompt(window):
    start_ambush(window, crabs=1)
    strike("ф")
    assert window.controller.pending.call.move == "attack"
    while window.controller.pending:
        strike("к") if window.view.prompt.roll.isVisible() else press("Return")
    assert window.controller.campaign.next_undo().move == "attack"
    strike("г")
    assert window.controller.campaign.next_undo().move == "start"


def test_typing_stays_as_it_was_typed(window):
    start_ambush(window)
    strike("л", Modifier.ControlModifier)
    strike("фвé-")
    assert window.view.command_bar.text() == "фвé-"


def test_cut_copy_and_paste_from_the_menu(window):
    bar = window.view.command_bar
    bar.setFocus()
    type_text("zzz")

    def edit(item):
        pick(window.menuBar(), "Edit", item)
        window.activateWindow()
        QApplication.processEvents()

    bar.selectAll()
    edit("Cut")
    assert (bar.text(), QApplication.clipboard().text()) == ("", "zzz")
    edit("Paste")
    press("Ctrl+V")
    assert bar.text() == "zzzzzz"
    bar.selectAll()
    edit("Copy")
    assert QApplication.clipboard().text() == bar.text() == "zzzzzz"


def test_macos_takes_no_other_item_for_one_of_its_own(window):
    items = [one for menu in window.menuBar().actions() for one in menu.menu().actions()]
    roles = {one.text(): one.menuRole() for one in items if one.text() not in ("", "Moves") and not one.menu()}
    assert "Keys…" in roles
    special = {text for text, role in roles.items() if role != QAction.MenuRole.NoRole}
    assert special == {"Quit", "About Ebbtide", "Cut", "Copy", "Paste", "Select All"}

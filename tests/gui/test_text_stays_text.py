"""Whatever a name holds, every screen shows it as it is and loads nothing."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QHelpEvent, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTabWidget, QTextEdit, QToolTip, QWidget

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.model.item import Holding
from ebbtide_gui.dialogs import openers
from ebbtide_gui.shell.screen_registry import SCREENS
from tests.gui.driving import open_dialog, press, type_text
from tests.gui.fighting import do, spot

NAMES = ['<img src="x.png">', "<b>{{7*7}}</b>", "Tom & Jo", "'; DROP TABLE characters; --"]


def as_shown(markup):
    document = QTextDocument()
    document.setHtml(markup)
    return document.toPlainText()


def check_widgets(root, name):
    """Return how many labels show the name."""
    QApplication.processEvents()
    showing = 0
    for widget in root.findChildren(QWidget):
        if isinstance(widget, QLabel) and name in widget.text():
            assert widget.textFormat() == Qt.TextFormat.PlainText, widget.text()
            showing += 1
        if isinstance(widget, QAbstractButton):
            assert " & " not in widget.text()
        if isinstance(widget, QTextEdit):
            assert "<img" not in widget.toHtml()
    for holder in (*root.findChildren(QWidget), *root.findChildren(QAction)):
        # A tooltip is read as HTML, so the name must be escaped in it.
        if "<" in name and holder.toolTip():
            assert name not in holder.toolTip()
    return showing


@pytest.fixture(params=NAMES)
def name(request, window, tmp_path):
    name, state = request.param, sample_state()
    ana, boss, bell, pell = state.characters[1], state.enemies[119], state.encounters[203], state.contacts[251]
    weapons = (replace(ana.weapons[0], name=name),)
    ana = replace(ana, name=name, species=name, notes=name, items=(*weapons, *ana.gear))
    state = replace(
        state,
        party=replace(state.party, name=name, items=(Holding(name),)),
        characters=state.characters | {1: ana},
        enemies=state.enemies | {119: replace(boss, name=f"{name}!", vulnerabilities=(name,), notes=name)},
        encounters=state.encounters
        | {203: replace(bell, name=name, notes=name, objectives=(replace(bell.objectives[0], name=name),))},
        contacts=state.contacts | {251: replace(pell, name=name, place=name)},
    )
    window.show_campaign(Campaign.create_from(tmp_path / "Odd.ebbtide", state))
    typed = name.replace('"', '""')
    do(window, f'start "{typed}"', f'"{typed}" condition "{typed}"', f'"{typed}" aim')
    return name


def test_in_every_workspace_and_on_the_player_screen(window, name):
    for workspace in SCREENS:
        shown = window.go(workspace)
        for tabs in shown.findChildren(QTabWidget):
            for index in range(tabs.count()):
                tabs.setCurrentIndex(index)
                QApplication.processEvents()
    window.view.show_player_screen()
    assert check_widgets(window, name) > 3
    check_widgets(window.view.player_screen, name)
    assert window.windowTitle() == f"{name} — Ebbtide"


def test_in_dialogs_the_prompt_and_a_rows_tooltip(window, name):
    fight = window.go("Play")
    press("1", "A", "Return")
    assert check_widgets(window.view.prompt, name)
    press("Esc", "Ctrl+K")
    type_text("party heal 1")
    assert check_widgets(window.view.command_bar.panel, name)
    point = spot(fight, name)
    QApplication.sendEvent(fight.order.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, fight.mapToGlobal(point)))
    assert as_shown(QToolTip.text()).startswith(f"{name}: 20 of 20 HP")
    QToolTip.hideText()
    for show in (openers.loot, openers.rest, openers.new_session, openers.stash, openers.print_pages):
        show(window.controller, window)
        check_widgets(dialog := open_dialog(window), name)
        dialog.reject()

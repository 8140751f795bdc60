from itertools import combinations

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QMenu, QScrollArea, QWidget

from ebbtide.session.transfer import create_sample
from ebbtide_gui.widgets.theme import apply_theme
from tests.gui.driving import click, find, open_dialog, pick, press, texts, type_text
from tests.gui.fighting import do, start_ambush, who

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit)
# Each opens a kind of prompt: targets, a roll with options, a name with many options, offers in a crowd.
PROMPTS = (
    ["4", "F2"],
    ["4", "A", "Return"],
    ["2", "C"],
    ["9", "D", "6", "Return"],
    ["2", "D", "9", "Return"],
    ["2", "J", "Return"],
)


def test_the_header_says_who_is_up_and_who_is_next(window):
    fight = start_ambush(window)
    do(window, "next", "next", "Di stun", "Ed damage 99")
    assert texts(fight.header) == "Cy is up\nRound 1 · next: Reef Crab ×2, then Ana Marín"


def test_the_result_card_has_the_sum_and_undoes_the_move(window):
    fight = start_ambush(window)
    do(window, "Cy attack Reef Crab 1 rolled 15 4")
    said = find(fight, "The last move").accessibleDescription()
    assert said.startswith("Cy hits Reef Crab 1 for 4 −4 HP\nHP 10 → 6 · 1d8+1: 4 · 5 − 1")
    click(fight, "Undo the last move")
    assert who(window, "Reef Crab 1").hp == 10


def test_sheet_edits_stay_out_of_the_log_until_asked_for(window):
    fight = start_ambush(window)
    do(window, "Cy aim", "new character Fen")
    assert (fight.latest.result.result.headline, fight.latest.result.undo.isVisible()) == (
        "Cy uses Aim Carefully: Advantage on the next attack",
        False,
    )
    click(fight, "More")
    pick(fight.header.findChild(QMenu), "Show sheet edits in the log")
    assert (fight.latest.result.result.headline, fight.latest.result.undo.isVisible()) == ("New character: Fen", True)


def test_the_bright_button_is_the_one_that_enter_presses(window):
    fight = start_ambush(window)

    def bright():
        texts(window)
        return [
            one.text()
            for one in fight.findChildren(QAbstractButton)
            if one.isVisible() and one.property("role") == "primary"
        ]

    assert bright() == []
    press("2", "D")
    assert bright() == ["OK"]
    type_text("9\n")
    # Shrug It Off and Armor share a card.
    assert bright() == ["OK"]
    press("Esc")
    do(window, "Bo set armor rank 0")
    press("2", "D")
    type_text("9\n")
    assert bright() == ["No"]


def test_the_moves_menu_and_the_keys_dialog_leave_the_screen_alone(window):
    window.go("Log")
    pick(window.menuBar(), "Moves")
    press("Esc", "Esc")
    pick(window.menuBar(), "Edit", "Keys…")
    assert find(open_dialog(window), "Key for Cast power 1").keySequence().toString() == "F2"
    assert window.view.current == "Log"


def faults(screen):
    """What scrolls sideways, sticks out, lies over a neighbour, or has no name."""
    QTest.qWait(1)
    shown = [one for one in screen.findChildren(QWidget) if one.isVisible() and not one.isWindow()]
    found = [f"{one} scrolls" for one in shown if isinstance(one, QScrollArea) and one.horizontalScrollBar().maximum()]
    controls = [one for one in shown if isinstance(one, CONTROLS)]
    found += [f"{one} has no name" for one in controls if not (one.accessibleName() or getattr(one, "text", str)())]
    found += [f"{one} sticks out" for one in controls if not one.parentWidget().rect().contains(one.geometry())]
    pairs = combinations(controls, 2)
    return found + [
        f"{a} is over {b}" for a, b in pairs if a.parent() is b.parent() and a.geometry().intersects(b.geometry())
    ]


@pytest.mark.parametrize(("text", "theme"), [(100, "dark"), (125, "light"), (150, "dark")])
def test_the_screen_and_its_prompts_fit_at_every_size(window, tmp_path, text, theme):
    apply_theme(theme, text)
    window.show_campaign(create_sample(tmp_path / "Raid.ebbtide"))
    do(window, "Fen, Gil, Hana present")
    do(window, "clock The ship sinks 6 each round", "challenge Rooftop chase 4 before 3")
    fight = window.go("Play")
    window.resize(1000, 600)
    assert faults(fight) == []
    do(window, "start Undertow", "Bo prone", "Bo aim")
    for size in ((1000, 600), (1366, 768), (1920, 1080)):
        window.resize(*size)
        for keys in PROMPTS:
            press(*keys)
            assert window.controller.pending
            assert (faults(fight), window.size().toTuple()) == ([], size), keys
            buttons = (one for one in window.view.prompt.children() if isinstance(one, QAbstractButton))
            assert all(one.visibleRegion().boundingRect() == one.rect() for one in buttons if one.isVisible()), keys
            press("Esc")
        press("Shift+V")
        assert faults(fight) == []
        press("Shift+V")
        assert fight.order.columns.cells[-1][2] <= fight.order.viewport().width()
        assert find(fight, "The encounter's notes").height() >= fight.fontMetrics().height()
        press("Shift+V")
        assert fight.stage.map.isVisible()
    window.resize(1000, 600)
    do(window, "end")
    assert faults(fight) == []

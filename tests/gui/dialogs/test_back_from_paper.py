import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.model.holdings import counts_of
from ebbtide.session.paper import draft_path
from ebbtide_gui.dialogs.paper.cells import CellField
from tests.gui.driving import click, find, open_dialog, pick, press, shown_window, texts, type_text

# Two and a half keys a second is 30 words a minute, and a third of the time is left for reading the sheets.
KEYS_IN_TWO_MINUTES = 200
TYPIST = """
import sys
from PySide6.QtWidgets import QApplication, QWidget
from ebbtide import Campaign
from ebbtide.session.paper import draft_path
from ebbtide_gui.dialogs.paper.dialog import PaperDialog
from ebbtide_gui.services.controller import Controller
from PySide6.QtTest import QTest
from tests.gui.driving import open_dialog, type_text

app, campaign = QApplication([]), Campaign.open(sys.argv[1])
window = QWidget()
PaperDialog(Controller(campaign, window), window).open()
open_dialog(window)
type_text("-3\\t+1")
for _ in range(500):
    if draft_path(campaign).exists() and b"+1" in draft_path(campaign).read_bytes():
        break
    QTest.qWait(20)
print("typed", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path):
    Campaign.create_from(tmp_path / "Sample.ebbtide", sample_state()).close()
    return tmp_path / "Sample.ebbtide"


@pytest.fixture
def window(qtbot, path):
    window = shown_window(qtbot)
    window.show_campaign(Campaign.open(path))
    yield window
    window.close()


def grid(window):
    pick(window.menuBar(), "File", "Back from paper…")
    return open_dialog(window)


def test_five_characters_take_under_two_minutes_and_one_undo(window):
    before, keys = window.controller.state, 0
    grid(window)
    # Each has new HP, four pools, a rank, XP, an item and coins. One has a Trauma and a debt too.
    for place in range(5):
        trauma, debt = ("+4", "\t+2 Zed") if place == 0 else ("", "")
        sheet = f"-3\t1\t2\t3\t4\td4\t\t\t\t\t{trauma}\t\t+2\t+Oar\t+3 c{debt}\n"
        type_text(sheet)
        keys += len(sheet)
    press("Ctrl+Return")
    assert keys + 1 <= KEYS_IN_TWO_MINUTES
    for was, one in zip(before.roster[:5], window.controller.state.roster, strict=False):
        assert (one.hp, one.dwindle.xp, one.rank("class", 3)) == (was.hp - 3, was.dwindle.xp + 2, 1)
        assert [pool.now for pool in one.tidal.pools.values()] == [1, 2, 3, 4]
        assert (counts_of(one.gear)["Oar"], one.purse["Common"]) == (1, was.purse.get("Common", 0) + 3)
    assert not draft_path(window.controller.campaign).exists()
    window.controller.undo()
    assert window.controller.state == before


def test_a_bad_cell_is_marked_with_its_cause_and_holds_the_move_up(window):
    before, dialog = window.controller.state, grid(window)
    type_text("99\t-2\t")
    assert "Ana Marín has 7 Spirit. 9 → 7" in find(dialog, "What changes").toPlainText()
    press("Ctrl+Return")
    field = find(dialog, "Ana Marín's HP")
    assert field.property("invalid") and field.hasFocus()
    assert "It must be from 0 to 20." in texts(dialog)
    assert window.controller.state == before
    type_text("9")
    # Past eight characters and the party, to the button.
    press(*["Return"] * 9)
    assert find(dialog, "Apply 2 changes").hasFocus()
    press("Return")
    assert window.controller.state.roster[0].hp == 9


def test_the_right_arrow_completes_a_name(window):
    window.controller.run_line("new item Kelp Tonic: Used up.")
    dialog = grid(window)
    (field := find(dialog, "Ana Marín's Items")).setFocus()
    type_text("-tid")
    assert "completes it: Tide tables" in texts(dialog)
    press("Right")
    type_text(", +2 kelp t")
    press("Right")
    assert field.text() == "-Tide tables, +2 Kelp Tonic"


def test_a_half_filled_grid_survives_a_kill_and_says_what_changed_since(qtbot, path):
    command, root = [sys.executable, "-c", TYPIST, str(path)], Path(__file__).parents[3]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as typist:
        said = typist.stdout.readline()
        typist.kill()
    assert said == "typed\n"
    campaign = Campaign.open(path)
    campaign.do("Ana set hp 12")
    window = shown_window(qtbot)
    window.show_campaign(campaign)
    qtbot.waitUntil(lambda: "half typed in" in texts(window))
    dialog = grid(window)
    assert [find(dialog, f"Ana Marín's {label}").text() for label in ("HP", "Spirit")] == ["-3", "+1"]
    assert "HP was 20/20 and is now 12/20" in texts(dialog)
    click(dialog, "Clear")
    assert not draft_path(campaign).exists()
    assert find(dialog, "Ana Marín's HP").text() == ""
    window.close()


def test_it_is_reached_from_printing_and_from_a_new_game_session(window):
    pick(window.menuBar(), "File", "Print…")
    click(open_dialog(window), "Back from paper…")
    click(open_dialog(window), "Begin game session 5 first")
    assert "goes into game session 5" in texts(open_dialog(window))
    click(open_dialog(window), "Later")
    pick(window.menuBar(), "Campaign", "New game session…")
    click(open_dialog(window), "It was played on paper: type it in next")
    click(open_dialog(window), "Begin")
    assert "goes into game session 6" in texts(open_dialog(window))


def test_eight_characters_fit_the_smallest_window_in_large_text(window):
    window.change_look("text_size", "150")
    window.resize(1000, 600)
    dialog = grid(window)
    assert dialog.width() <= 1000 and dialog.height() <= 600
    assert not any(page.horizontalScrollBar().maximum() for page in dialog.findChildren(QScrollArea))
    for field in dialog.findChildren(CellField):
        field.setFocus()
        QApplication.processEvents()
        assert field.visibleRegion().boundingRect() == field.rect()
        assert field.cell.names or field.width() > field.fontMetrics().horizontalAdvance(field.placeholderText())


def test_the_list_of_changes_takes_the_room_that_the_cells_leave(window):
    window.controller.run_line("game dwindle off")
    window.resize(1300, 900)
    dialog = grid(window)
    type_text("-1\t0\t0\t0\n" * 3 + "lots\t")
    QApplication.processEvents()
    changes = find(dialog, "What changes")
    assert changes.blockCount() >= 10 and not changes.verticalScrollBar().maximum()
    assert not any(page.verticalScrollBar().maximum() for page in dialog.findChildren(QScrollArea))

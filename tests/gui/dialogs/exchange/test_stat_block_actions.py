import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ebbtide import Campaign, Refusal
from ebbtide.model.enemy import Attack
from ebbtide.model.note import Note
from ebbtide.moves.editing import editing
from ebbtide.moves.move import call
from ebbtide.storage import file as campaign_file
from ebbtide_gui.dialogs.exchange import actions
from tests.gui.driving import click, find, open_dialog, pick, texts
from tests.party import DATA
from tests.playing import named

HOUND = "Silt Hound\nArmor Class 12\nHit Points 4 (1d8)\nBite. +4 to hit, 3 (1d4 + 1) piercing damage."


@pytest.fixture
def bestiary(window):
    window.controller.show("Prep", next(iter(window.controller.state.enemies.values())))
    return window


def test_a_pasted_stat_block_is_previewed_and_then_shown(bestiary):
    QApplication.clipboard().setText(HOUND)
    QTest.keyClick(find(bestiary, "Enemies"), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    dialog = open_dialog(bestiary)
    assert "HP: 4 · Armor: 0 · Evasion: 12 · Accuracy: 4" in find(dialog, "As it will come in").toPlainText()
    click(dialog, "Import 1 enemy")
    assert named(bestiary.controller.state, "Silt Hound").attacks == (Attack("Bite", "1d4+1", "piercing"),)
    assert find(bestiary, "Enemies").currentIndex().data() == "Silt Hound"


def test_it_can_be_scaled_as_it_comes_in_and_undo_gives_it_as_written(qtbot, bestiary):
    controller = bestiary.controller
    QApplication.clipboard().setText(HOUND)
    click(bestiary, "Paste a stat block")
    click(open_dialog(bestiary), "Import and scale…")
    dialog = open_dialog(bestiary)
    qtbot.waitUntil(lambda: "Scaled" in texts(dialog))
    click(dialog, "Scale it")
    assert named(controller.state, "Silt Hound").hp > 4
    controller.undo()
    assert named(controller.state, "Silt Hound").hp == 4


def test_a_copied_stat_block_pastes_back(bestiary):
    controller = bestiary.controller
    before = named(controller.state, find(bestiary, "Enemies").currentIndex().data())
    click(bestiary, "Import, export, share…")
    pick(QApplication.activePopupWidget(), "Copy this stat block as text")
    controller.play(editing(before, replace(before, hp=999, tags=("changed",))))
    assert controller.state.enemies[before.id] != before
    click(bestiary, "Paste a stat block")
    click(open_dialog(bestiary), "Import 1 enemy")
    assert controller.state.enemies[before.id] == before


def test_a_notes_statblock_block_is_added_by_its_button(qtbot, window):
    controller = window.controller
    controller.play(call("save", entity=Note(0, "Silt Hound", text="It digs.\n\n```statblock\nhp: 14\nac: 12\n```")))
    controller.show("Story", controller.state.notes[controller.state.last_id])
    view = find(window, "The note")
    cursor = view.document().find("bestiary")
    cursor.movePosition(QTextCursor.MoveOperation.Left, n=3)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect(cursor).center())
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    click(open_dialog(window), "Import 1 enemy")
    assert [(one.hp, one.evasion) for one in controller.state.enemies.values() if one.name == "Silt Hound"] == [
        (14, 12)
    ]


def test_dropped_json_that_is_not_ours_is_read_as_stat_blocks(window):
    actions.open_dropped(window.controller, window, DATA / "stat-blocks/service.json")
    click(open_dialog(window), "Import 2 enemies")
    assert named(window.controller.state, "Grey Heron").evasion == 13


def test_an_odd_cell_is_marked_and_does_not_block(window):
    actions.import_text(window.controller, window, "cells", "Name\tDamage\nEel\t1d8\nShifter\tspecial", "enemies")
    dialog = open_dialog(window)
    assert "go to the notes" in find(dialog, "Preview").model().index(1, 2).data(Qt.ItemDataRole.ToolTipRole)
    click(dialog, "Import 2 enemies")
    assert named(window.controller.state, "Shifter").notes == "Damage: special"


def test_the_window_goes_on_while_many_rows_are_stored_and_no_move_slips_in(window, monkeypatch):
    controller, write_rows = window.controller, campaign_file.write_rows
    writing, tried, met = threading.Event(), threading.Event(), []

    def held(*arguments):
        writing.set()
        assert tried.wait(60)
        return write_rows(*arguments)

    def meanwhile():
        if writing.is_set() and not tried.is_set():
            try:
                controller.campaign.do("Bo damage 1")
            except Refusal as refusal:
                met.extend((str(refusal), controller.campaign.displaced))
            tried.set()

    monkeypatch.setattr(campaign_file, "write_rows", held)
    timer = QTimer(window, interval=5)
    timer.timeout.connect(meanwhile)
    timer.start()
    before = controller.state
    actions.import_text(
        controller, window, "cells", "Name\tHP\n" + "".join(f"E{n}\t3\n" for n in range(600)), "enemies"
    )
    click(open_dialog(window), "Import 600 enemies")
    assert met == ["An import is being stored. Try again in a moment.", False]
    with Campaign.open(controller.campaign.path, read_only=True) as stored:
        assert len(stored.state.enemies) == len(before.enemies) + 600
    controller.undo()
    assert controller.state.enemies == before.enemies


@pytest.mark.parametrize(
    "pasted",
    [f"{HOUND}\nClaw. +2 to hit, 2 (1d4) slashing damage.", "Name\tHP\tAC\tTo Hit\nSilt Hound\t4\t12 (hide)\t+4"],
)
def test_with_dwindle_alone_the_preview_has_no_evasion_or_accuracy(bestiary, pasted):
    controller = bestiary.controller
    pick(bestiary.menuBar(), "Campaign", "Games", "Tidal Blades")
    bestiary.go("Prep").tab("Bestiary")
    QApplication.clipboard().setText(pasted)
    click(bestiary, "Paste a stat block")
    dialog = open_dialog(bestiary)
    choices = [field.currentText() for field in dialog.columns.fields]
    said = " ".join([*dialog.plan.remarks, *dialog.table.cells.titles, *choices, dialog.result_text.toPlainText()])
    assert [word for word in ("HP", "Evasion", "Accuracy") if word in said] == ["HP"]
    click(dialog, "Import 1 enemy")
    assert named(controller.state, "Silt Hound").evasion == 12

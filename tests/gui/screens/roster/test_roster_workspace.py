import csv

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driving import click, click_row, fill, find, open_dialog, pick, press, texts, type_text
from tests.playing import named


def listed(roster):
    model = roster.list.model
    return [model.index(row).data() for row in range(model.rowCount())]


def tick(roster, row):
    view = roster.list.view
    middle = view.visualRect(view.model().index(row)).center().y()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(16, middle))


def test_a_new_character_is_named_by_typing_straight_away(roster, controller):
    fill(roster, "Search characters", "bo")
    click(roster, "New character")
    type_text("Fen\n")
    assert controller.state.roster[-1].name == "Fen"
    assert roster.chosen().name == "Fen"


def test_the_model_stays_sound_through_copying_retiring_and_deleting(roster, controller, qtmodeltester):
    qtmodeltester.check(roster.list.model)
    click_row(roster.list.view, 1)
    click(roster, "Duplicate")
    assert roster.chosen().name == "Bo 2"
    assert roster.chosen().tidal == named(controller.state, "Bo").tidal
    click_row(roster.list.view, 0)
    click(roster, "Retire")
    assert listed(roster)[-1] == "Ana Marín, retired"
    click(roster, "Bring back")
    assert listed(roster)[0] == "Ana Marín, present"
    click(roster, "Delete")
    assert len(listed(roster)) == 5
    qtmodeltester.check(roster.list.model)


def test_undo_brings_a_deleted_character_back_into_view(roster, controller):
    cy = named(controller.state, "Cy")
    roster.reveal(cy)
    click(roster, "Delete")
    assert controller.notices == ["Cy is deleted. Undo brings them back."]
    assert roster.chosen().name == "Di"
    controller.undo()
    assert roster.chosen() == cy


def test_attendance_is_a_tick_each_or_one_click_for_all(roster, controller):
    click(roster, "All absent")
    tick(roster, 1)
    tick(roster, 3)
    assert [one.name for one in controller.state.present] == ["Bo", "Di"]
    click_row(roster.list.view, 4)
    assert "2 of 5 present" in texts(roster)
    press("Space")
    assert [one.name for one in controller.state.present] == ["Bo", "Di", "Ed"]
    controller.run_line("Cy retire")
    click(roster, "All present")
    assert [one.name for one in controller.state.present] == ["Ana Marín", "Bo", "Di", "Ed"]


def test_search_reads_species_and_ignores_accents(roster):
    fill(roster, "Search characters", "shellback")
    assert listed(roster) == ["Bo, present", "Ed, present"]
    fill(roster, "Search characters", "marin")
    assert listed(roster) == ["Ana Marín, present"]
    fill(roster, "Search characters", "zzz")
    assert "Nobody matches" in texts(roster)


def test_an_empty_roster_says_what_to_do(roster, controller):
    for _ in range(5):
        click(roster, "Delete")
    assert "No characters yet" in texts(roster)
    assert find(roster, "Import…").isEnabled()
    click(roster, "New character")
    type_text("Ana\n")
    assert listed(roster) == ["Ana, present"]


def test_export_writes_the_characters(roster, choose_file, tmp_path, qtbot):
    choose_file(path := tmp_path / "party.csv")
    click(roster, "Export…")
    pick(QApplication.activePopupWidget(), "For me, with everything…")
    qtbot.waitUntil(path.exists)
    rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    assert [row["Name"] for row in rows] == ["Ana Marín", "Bo", "Cy", "Di", "Ed"]


def test_print_opens_the_print_dialog(roster):
    click(roster, "Print…")
    assert "Print" in open_dialog(roster).windowTitle()

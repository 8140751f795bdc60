import json
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from ebbtide import Campaign
from ebbtide.exchange.spreadsheets import table_import
from ebbtide.model.character import Rank
from ebbtide.moves.move import call
from ebbtide_gui.dialogs.exchange import actions
from ebbtide_gui.widgets import waiting
from tests.exchanging import workbook
from tests.gui.driving import choose, click, find, open_dialog, press, texts, type_text
from tests.party import DATA, party_state
from tests.playing import changing, named


@pytest.fixture
def parent(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    widget.show()
    return widget


@pytest.fixture
def paste(controller, parent, qtmodeltester):
    def paste(text, kind="characters"):
        QApplication.clipboard().setText(text)
        actions.paste_table(controller, parent, kind)
        dialog = open_dialog(parent)
        qtmodeltester.check(find(dialog, "Preview").model())
        return dialog

    return paste


def fates(dialog):
    model = find(dialog, "Preview").model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def problems(dialog, name="Problems"):
    listed = find(dialog, name)
    return [listed.item(row).text() for row in range(listed.count())]


def guesses(dialog):
    return " ".join(problems(dialog, "What was guessed"))


def test_the_preview_shows_each_rows_fate_and_the_import_is_one_undo(controller, paste):
    dialog = paste("Name\tHit Points\nFen\t12\nbo\t15\nCy\t18\n")
    assert fates(dialog) == ["New", "Updated", "Unchanged"]
    assert "Was 22" in find(dialog, "Preview").model().index(1, 2).data(Qt.ItemDataRole.ToolTipRole)
    assert controller.state == party_state()
    click(dialog, "Import 2 characters")
    assert (named(controller.state, "Fen").max_hp, named(controller.state, "Bo").hp) == (12, 15)
    assert controller.notices == ["Imported 2 characters from the clipboard. One undo takes it back."]
    controller.undo()
    assert controller.state.characters == party_state().characters


def test_columns_can_be_mapped_by_hand(controller, paste):
    dialog = paste("Wer\tKraft\tForce\tNotiz\nFen\t12\t3\tprivate\n")
    assert "'Wer' as Name" in guesses(dialog)
    choose(dialog, "Column Wer", "Leave out")
    assert "no Name column" in problems(dialog)[0]
    assert not find(dialog, "Import").isEnabled()
    for heading, meaning in (("Wer", "Name"), ("Kraft", "HP"), ("Force", "Stat: Force"), ("Notiz", "Leave out")):
        choose(dialog, f"Column {heading}", meaning)
    assert "'Notiz'" in guesses(dialog)
    click(dialog, "Import 1 character")
    fen = named(controller.state, "Fen")
    assert (fen.hp, fen.stats, fen.notes) == (12, {"Force": 3}, "")


def test_each_liberty_is_shown_on_its_cell(paste):
    dialog = paste("Name\tHP\nEel\t9 hp\n", "enemies")
    assert "Read as 9" in find(dialog, "Preview").model().index(0, 2).data(Qt.ItemDataRole.ToolTipRole)
    assert "Read '9 hp' as 9 (row 2, HP)" in guesses(dialog)


def test_a_table_can_be_turned_on_its_side_and_back(controller, paste):
    dialog = paste("Wer\tFen\tGil\nLeben\t12\t9\n")
    for _ in range(3):
        click(dialog, "Names run across the top")
    choose(dialog, "Column Wer", "Name")
    choose(dialog, "Column Leben", "HP")
    click(dialog, "Import 2 characters")
    assert [named(controller.state, name).hp for name in ("Fen", "Gil")] == [12, 9]


def test_another_encoding_can_be_chosen(controller, parent, tmp_path):
    (path := tmp_path / "party.csv").write_bytes("Name,HP\nMarín,3\n".encode("cp850"))
    actions.import_table(controller, parent, "characters", path)
    dialog = open_dialog(parent)
    choose(dialog, "Encoding", "Unicode (UTF-8)")
    assert "line 2: this is not utf-8" in texts(dialog)
    choose(dialog, "Encoding", "Western (CP850)")
    click(dialog, "Import 1 character")
    assert "Marín" in [one.name for one in controller.state.roster]


@pytest.mark.parametrize(
    ("encoding", "name"), [("Western (WINDOWS-1252)", "Peña"), ("Central European (WINDOWS-1250)", "Peńa")]
)
def test_an_encoding_in_doubt_must_be_chosen(controller, parent, tmp_path, encoding, name):
    (path := tmp_path / "party.csv").write_bytes("Name,HP\nPeña,9\nJosé,8\n".encode("cp1252"))
    actions.import_table(controller, parent, "characters", path)
    dialog = open_dialog(parent)
    problem = find(dialog, "Problems").item(0).text()
    assert ("Peña" in problem, "Peńa" in problem, dialog.go.isEnabled()) == (True, True, False)
    choose(dialog, "Encoding", encoding)
    click(dialog, "Import 2 characters")
    assert name in [one.name for one in controller.state.roster]


def test_the_window_tells_an_encoding_by_the_campaigns_names(controller, parent, tmp_path):
    controller.run_line("new character Peña")
    (path := tmp_path / "party.csv").write_bytes("Name,HP\nPeña,9\nJosé,8\n".encode("cp1252"))
    actions.import_table(controller, parent, "characters", path)
    click(open_dialog(parent), "Import 2 characters")
    assert named(controller.state, "Peña").hp == 9


def test_a_long_sheet_shows_its_progress_and_can_be_cancelled(controller, parent, monkeypatch):
    cancelled, seen = threading.Event(), []

    def slowly(self, row):
        if row.number == 150:
            cancelled.wait(60)
        return plan(self, row)

    def cancel_half_way():
        dialog = QApplication.activeModalWidget()
        if dialog and find(dialog, "Progress").value() == 50:
            seen.append(dialog.windowTitle())
            click(dialog, "Cancel")
            timer.stop()
            cancelled.set()

    plan = table_import._Planner.plan
    monkeypatch.setattr(table_import._Planner, "plan", slowly)
    monkeypatch.setattr(waiting, "_AT_ONCE_SECONDS", 0)
    QApplication.clipboard().setText("Name\n" + "".join(f"Fen {number}\n" for number in range(200)))
    (timer := QTimer(parent, interval=10, timeout=cancel_half_way)).start()
    actions.paste_table(controller, parent, "characters")
    assert seen == ["Reading the sheet"]
    assert not [dialog for dialog in parent.findChildren(QDialog) if dialog.isVisible()]
    assert controller.state == party_state()


def test_cells_without_headings(controller, paste):
    dialog = paste("Eel\t12\nRay\t9\n", "enemies")
    choose(dialog, "Headings", "None")
    choose(dialog, "Column A", "Name")
    choose(dialog, "Column B", "HP")
    click(dialog, "Import 2 enemies")
    assert named(controller.state, "Eel").hp == 12


def test_a_problem_is_mended_in_place_from_the_keyboard(controller, paste):
    dialog = paste("Name\tFocus\nFen\t11-Jul\n")
    assert problems(dialog)[0].startswith("Row 2, Focus: '11-Jul' looks like a date")
    press("Down", "Return")
    type_text("7/11\n")
    assert fates(dialog) == ["New"]
    press("Return")
    assert named(controller.state, "Fen").tidal.pools["focus"].most == 11


def test_a_cell_that_is_still_being_typed_in_counts(controller, paste):
    dialog = paste("Name\tHP\nFen\t3\n")
    table = find(dialog, "Preview")
    spot = table.visualRect(table.model().index(0, 2)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    type_text("14")
    click(dialog, "Import 1 character")
    assert named(controller.state, "Fen").hp == 14


@pytest.mark.parametrize(("raised", "tier"), [(True, 5), (False, 3)])
def test_high_ranks_offer_to_raise_the_tier(controller, paste, raised, tier):
    dialog = paste("Name\tWealth\nFen\td12\n")
    if not raised:
        click(dialog, "Raise the group's Tier from 3 to 5")
    click(dialog, "Import 1 character")
    assert controller.state.party.tier == tier
    assert named(controller.state, "Fen").dwindle.ranks["wealth"] == Rank(tier, 5)


def test_a_game_that_is_off_offers_no_columns(controller, paste):
    controller.run_line("game dwindle off")
    offered = [title for _, title in find(paste("Name\tLuck\nFen\t3\n"), "Column Luck").options]
    assert "Focus" in offered
    assert not [title for title in offered if "Rank" in title or "Skill" in title]


def test_text_stays_text(paste):
    model = find(paste("Name\n<img src=x>\n"), "Preview").model()
    assert model.index(0, 1).data() == "<img src=x>"
    assert "&lt;img src=x&gt;" in model.index(0, 1).data(Qt.ItemDataRole.ToolTipRole)


def test_a_dropped_workbook_is_known_by_its_headings_and_can_be_told_otherwise(controller, parent, tmp_path):
    path = tmp_path / "prep.xlsx"
    path.write_bytes(workbook([["Name", "Role", "Actions"], ["Eel", "Boss", 2]], [["Name"], ["Fen"], ["Gil"]]))
    actions.open_dropped(controller, parent, path, "characters")
    dialog = open_dialog(parent)
    assert find(dialog, "Import as").currentText() == "Enemies"
    choose(dialog, "Sheet", "Tab 2")
    choose(dialog, "Import as", "Characters")
    click(dialog, "Import 2 characters")
    assert (len(controller.state.characters), len(controller.state.enemies)) == (7, 4)


@pytest.mark.parametrize("name", ["out.xlsx", "out.csv"])
def test_an_export_imports_back_as_unchanged(controller, parent, choose_file, tmp_path, name):
    choose_file(tmp_path / name)
    actions.export_table(controller, parent, "characters")
    assert controller.notices == [f"Exported 5 characters to {name}."]
    choose_file(tmp_path / name)
    actions.import_table(controller, parent, "characters")
    dialog = open_dialog(parent)
    assert fates(dialog) == ["Unchanged"] * 5
    assert not find(dialog, "Import").isEnabled()


def test_what_cannot_be_done_is_explained(controller, parent, choose_file, tmp_path):
    QApplication.clipboard().setText(" ")
    choose_file(tmp_path / "nowhere" / "out.csv")
    (tmp_path / "odd.json").write_text("[1]")
    for act, message in (
        (lambda: actions.paste_table(controller, parent, "enemies"), "holds no cells"),
        (lambda: actions.export_table(controller, parent, "enemies"), "could not be written"),
        (lambda: actions.open_dropped(controller, parent, tmp_path / "odd.json"), "not a file that Ebbtide shared"),
        (lambda: actions.share(controller, parent, "house rules"), "no house rules"),
        (lambda: actions.import_campaign(parent, DATA / "eel-pit.json"), "only part of a campaign"),
    ):
        act()
        dialog = open_dialog(parent)
        assert message in texts(dialog)
        click(dialog, "OK")
        assert QApplication.overrideCursor() is None


@pytest.mark.parametrize("included", [False, True])
def test_secrets_are_shared_only_when_ticked(controller, parent, choose_file, tmp_path, included):
    controller.play(changing(named(controller.state, "Bo"), secrets="A spy"))
    actions.share(controller, parent, named(controller.state, "Bo"))
    dialog = open_dialog(parent)
    if included:
        click(dialog, "Include my secrets")
    choose_file(path := tmp_path / "bo.json")
    click(dialog, "Save…")
    assert json.loads(path.read_bytes())["character"]["secrets"] == ("A spy" if included else "")


@pytest.mark.parametrize(("choice", "crabs"), [("Keep both", [99, 10]), ("Replace mine", [10])])
def test_a_shared_bestiary_asks_about_taken_names(controller, parent, choose_file, tmp_path, choice, crabs):
    choose_file(path := tmp_path / "bestiary.json")
    actions.share(controller, parent, "bestiary")
    controller.play(changing(named(controller.state, "Reef Crab"), hp=99))
    choose_file(path)
    actions.bring_in(controller, parent)
    choose(dialog := open_dialog(parent), "Where a name is taken", choice)
    click(dialog, "Bring in")
    assert [one.hp for one in controller.state.enemies.values() if "Crab" in one.name] == crabs


def test_shared_house_rules_are_previewed_in_words(controller, parent, choose_file, tmp_path):
    controller.play(call("house rules", house_rules={"tidal.spends.aim.cost": 2}))
    choose_file(path := tmp_path / "rules.json")
    actions.share(controller, parent, "house rules")
    controller.undo()
    actions.open_dropped(controller, parent, path)
    dialog = open_dialog(parent)
    assert "Aim Carefully" in find(dialog, "What is brought in").topLevelItem(0).text(0)
    click(dialog, "Bring in")
    assert controller.state.rules.tidal.spends["aim"].cost == 2


def test_a_file_dropped_on_the_window_is_previewed(window, tmp_path):
    (path := tmp_path / "foes.csv").write_text("Monster;Weaknesses\nEel;Salt\n")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(400, 300), *how))
    click(open_dialog(window), "Import 1 enemy")
    assert named(window.controller.state, "Eel").vulnerabilities == ("Salt",)


def test_a_whole_campaign_goes_out_and_comes_back(controller, parent, choose_file, tmp_path):
    controller.run_line("Ana aim")
    for path in ("all.json", "all.json", "Again.ebbtide"):
        choose_file(tmp_path / path)
    actions.export_campaign(controller, parent)
    with Campaign.open(actions.import_campaign(parent)) as again:
        assert again.state == controller.state
        again.undo()
        assert again.state == party_state()


def test_enter_on_a_problem_of_the_whole_sheet_edits_no_cell(paste):
    dialog = paste("2d6\t12\n")
    QTest.keyClick(dialog.problems, Qt.Key.Key_Down)
    QTest.keyClick(dialog.problems, Qt.Key.Key_Return)
    assert dialog.problems.count() == 1
    assert dialog.table.state() == dialog.table.State.NoState

from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ebbtide.rules.registry import chance_of_success, read_line
from ebbtide.views.rulebook.book import rule_for_move
from ebbtide_gui.screens.rules.workspace import RulesWorkspace
from tests.gui.driving import choose, click, click_row, fill, find, press, shown, texts, type_text
from tests.playing import named


@pytest.fixture
def rules(qtbot, controller):
    return shown(qtbot, RulesWorkspace(controller))


def topic(rules, name):
    bar = rules.tabs.tabBar()
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(1).center())
    topics = find(rules, "Topics")
    click_row(topics, topics.items.index_of(name).row())


def contents(rules):
    return [item.name for item in rules.book.contents.items.rows]


def test_a_search_narrows_the_book_and_shows_the_best_rule(rules, qtmodeltester):
    qtmodeltester.check(rules.book.contents.items)
    fill(rules, "Search the rules", "shrug")
    assert contents(rules)[0] == "Shrug It Off"
    assert "Swarms" not in contents(rules)
    assert "Costs 1 Resilience." in rules.book.page.toPlainText()
    fill(rules, "Search the rules", "zzz")
    assert "No rule matches" in texts(rules)
    click(rules, "Show every rule")
    assert "Swarms" in contents(rules)


def test_a_revealed_rule_is_in_sight_whatever_was_shown(rules, controller):
    fill(rules, "Search the rules", "loot")
    topic(rules, "Loot")
    rules.reveal(rule_for_move(controller.state, "precision"))
    page = find(rules, "Rule text")
    title = page.cursorRect(page.document().find("Precision Strike"))
    assert page.verticalScrollBar().value() > 0
    assert 0 <= title.top() < 40


def test_an_edit_reaches_play_and_the_book_and_is_undone(rules, controller):
    topic(rules, "Spends")
    fill(rules, "Aim Carefully: cost", 3)
    assert find(rules, "Reset Aim Carefully: cost").text() == "↺ 1"
    focus = named(controller.state, "Cy").tidal.pools["focus"].now
    controller.run_line("Cy aim")
    assert named(controller.state, "Cy").tidal.pools["focus"].now == focus - 3
    rules.tabs.setCurrentIndex(0)
    choose(rules, "Standing", "House rule")
    assert contents(rules) == ["Aim Carefully", "Standard Attack"]
    assert "Costs 3 Focus." in rules.book.page.toPlainText()
    controller.undo()
    controller.undo()
    topic(rules, "Spends")
    assert find(rules, "Aim Carefully: cost").value() == 1
    with pytest.raises(LookupError):
        find(rules, "Reset Aim Carefully: cost")


def test_an_edit_reaches_the_odds(rules, controller):
    controller.run_line("stash set prism 3")
    forge = read_line(controller.state, "Ana forge")
    before = chance_of_success(controller.state, forge)
    topic(rules, "Forge")
    fill(rules, "The Forge's target number", 12)
    assert chance_of_success(controller.state, forge) - before == Fraction(3, 20)


def test_resetting_one_value_a_table_and_everything(rules, controller):
    topic(rules, "Switches")
    assert not find(rules, "Reset all").isEnabled()
    click(rules, "An attack that equals Evasion hits")
    assert "•  An attack that equals Evasion hits." in texts(rules)
    topic(rules, "Pools, rests and fruit")
    for name in ("Short Rest: Synergy", "Short Rest: Focus", "Long Rest: Focus"):
        fill(rules, name, "3")
    click(rules, "Reset Short Rest: Synergy")
    assert find(rules, "Short Rest: Synergy").text() == "2"
    assert "3 house rules" in texts(rules)
    click(rules, "Reset Rests")
    assert controller.state.party.house_rules == {"tidal.attack_meets_evasion": True}
    click(rules, "Reset all")
    assert controller.state.party.house_rules == {}


def test_a_table_keeps_whole_and_a_refused_edit_goes_back(rules, controller):
    topic(rules, "Forge")
    fill(rules, "Failure Matrix, row 1: to", 30)
    assert find(rules, "Failure Matrix, row 2: from").value() == 31
    fill(rules, "Failure Matrix, row 1: to", 90)
    assert "runs backwards" in texts(rules)
    assert find(rules, "Failure Matrix, row 1: to").value() == 30
    click(rules, "Add a row to Failure Matrix")
    click(rules, "Remove row 5 of Failure Matrix")
    assert [(row.low, row.high) for row in controller.state.rules.tidal.forge.matrix] == [
        (1, 30),
        (31, 55),
        (56, 80),
        (81, 100),
    ]


def test_a_custom_spend_is_added_played_and_removed(rules, controller):
    name = "Mend <b>&amp;"
    topic(rules, "Spends")
    find(rules, "Name of a new spend").setFocus()
    type_text(f"{name}\n")
    assert find(rules, f"{name}: pool").hasFocus()
    find(rules, f"{name}: effect").setFocus()
    choose(rules, f"{name}: effect", "Healing")
    assert find(rules, f"{name}: effect").hasFocus()
    press("Tab")
    type_text("2d4\n")
    controller.run_line(f"Di {name} rolled 1 2")
    assert named(controller.state, "Di").hp == 9 + 1 + 2 + 3
    rules.reveal(rule_for_move(controller.state, "mend b amp"))
    assert name in rules.book.page.toPlainText()
    topic(rules, "Spends")
    click(rules, f"Remove {name}")
    assert controller.state.party.house_rules == {}


def test_a_game_that_is_turned_off_leaves_both_tabs(rules, controller):
    topic(rules, "Forge")
    controller.run_line("game tidal off")
    assert "Forge" not in [item.name for item in rules.house.topics.items.rows]
    assert "Evasion" not in texts(rules)
    rules.tabs.setCurrentIndex(0)
    assert "The four pools" not in contents(rules)


def test_every_topic_fits_a_small_screen(rules):
    for item in topic(rules, "Switches") or rules.house.topics.items.rows:
        topic(rules, item.id)
        assert rules.house.area.horizontalScrollBar().maximum() == 0, item.name


def test_house_rules_are_shared_as_a_file(rules, choose_file, tmp_path):
    topic(rules, "Spends")
    fill(rules, "Aim Carefully: cost", 3)
    choose_file(tmp_path / "ours.json")
    click(rules, "Share…")
    assert "tidal.spends.aim.cost" in (tmp_path / "ours.json").read_text(encoding="utf-8")


def test_an_optional_rule_is_ticked_on_and_brings_its_powers(rules, controller):
    topic(rules, "Optional rules")
    click(rules, "Convergence")
    assert controller.state.rules.tidal.convergence.on
    assert "Living Reef" in [power.name for power in controller.state.powers.values()]


@pytest.mark.parametrize("button", ["Remove row 1 of Loot table", "Add a row to Loot table"])
def test_rows_can_change_while_a_refused_text_waits_in_one(rules, controller, button):
    topic(rules, "Loot")
    rows = len(controller.state.rules.tidal.loot)
    fill(rules, "Loot table, row 2: recovery", "nonsense")
    find(rules, "Loot table, row 2: recovery").setFocus()
    click(rules, button)
    assert len(controller.state.rules.tidal.loot) == rows + (1 if "Add" in button else -1)
    assert find(rules, "Loot table, row 2: recovery").text() != "nonsense"

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ebbtide.session.transfer import create_sample
from ebbtide_gui.panels.games.tidal.gauge import DrainGauge
from tests.gui.driving import click, click_row, pick, press, texts, type_text
from tests.gui.fighting import click_on, do, move_line, order_of, points, spot, start_ambush, who, whose_turn

LEFT = Qt.MouseButton.LeftButton


def test_the_model_stays_sound_through_a_fight(window, qtmodeltester):
    fight = start_ambush(window)
    qtmodeltester.check(fight.order.rows)
    do(window, "add Leviathan", "next", "Bo leave", "Leviathan damage 999", "Cy after Ed", "undo", "undo", "end")
    assert order_of(fight) == ["Ana Marín", "Bo", "Cy", "Di", "Ed"]


def test_a_move_repaints_only_its_own_row(window):
    fight = start_ambush(window)
    changed = []
    fight.order.rows.dataChanged.connect(lambda first, last: changed.append((first.row(), last.row())))
    do(window, "Cy aim")
    assert changed == [(2, 2)]


def test_a_row_is_dragged_to_a_new_place_and_nobody_loses_a_turn(window):
    fight = start_ambush(window)
    press("Space")
    view, above_ana = fight.order.viewport(), spot(fight, "Ana Marín") - QPoint(0, 12)
    QTest.mousePress(view, LEFT, pos=spot(fight, "Ed"))
    QTest.mouseMove(view, above_ana)
    QTest.mouseRelease(view, LEFT, pos=above_ana)
    assert order_of(fight)[:3] == ["Ed", "Ana Marín", "Bo"]
    assert whose_turn(window) == "Bo"
    press("Space")
    assert whose_turn(window) == "Ed"


def test_alt_and_an_arrow_moves_a_row(window):
    fight = start_ambush(window)
    press("3", "Alt+Up")
    assert order_of(fight)[:3] == ["Ana Marín", "Cy", "Bo"]


def test_a_click_on_a_die_uses_it_and_a_double_click_sets_a_pool(window):
    fight = start_ambush(window)
    QTest.mouseClick(fight.order.viewport(), LEFT, pos=spot(fight, "Cy", "Class"))
    type_text("2\n")
    assert who(window, "Cy").dwindle.ranks["class"].now == 2
    QTest.mouseDClick(fight.order.viewport(), LEFT, pos=spot(fight, "Cy", "Focus"))
    type_text("4\n")
    assert points(window, "Cy", "focus") == 4


def test_a_click_on_a_row_names_the_target_of_an_attack(window):
    fight = start_ambush(window)
    press("A")
    QTest.mouseClick(fight.order.viewport(), LEFT, pos=spot(fight, "Reef Crab 2"))
    assert "Ana Marín attacks Reef Crab 2" in texts(window.view.prompt)
    assert fight.order.aimed == who(window, "Reef Crab 2").id


def test_several_rows_take_one_hit(window):
    fight = start_ambush(window)
    click_on(fight, "Reef Crab 1")
    click_on(fight, "Reef Crab 2", Qt.KeyboardModifier.ControlModifier)
    press("D", "4", "Return")
    assert [foe.hp for foe in window.controller.state.foes] == [7, 7]


def test_a_spend_shows_what_it_would_buy(window):
    fight = start_ambush(window)
    do(window, "Reef Crab 1 set evasion 14")
    assert move_line(fight, "Attack").note == "50% on Reef Crab 1"
    assert (move_line(fight, "Aim Carefully").note, move_line(fight, "Aim Carefully").price) == ("50% → 75%", "1 Focus")
    click_row(fight.moves, fight.moves.lines.rows.index(move_line(fight, "Aim Carefully")))
    assert move_line(fight, "Attack").note == "75% on Reef Crab 1"


def test_every_other_move_is_in_the_menu(window):
    start_ambush(window)
    pick(window.menuBar(), "Moves", "Spends", "Unbreakable · no Stun or Prone · 5 Resilience")
    assert points(window, "Ana", "resilience") == 3


def test_the_gauge_shows_drain_against_the_band(window):
    fight = start_ambush(window)
    do(window, "Ana infusion", "Cy precision", "Bo set focus 0")
    # 6 of the party's 150 points.
    assert "Drain\n4%\n20–35% · now Depleted" in texts(fight.findChild(DrainGauge))
    assert "now Depleted" in texts(gauge := fight.findChild(DrainGauge))
    assert gauge.target.width() >= gauge.target.sizeHint().width()
    assert gauge.bar.width() >= 50
    assert "Focus is empty" in gauge.target.toolTip()


@pytest.fixture
def raid(window, tmp_path):
    window.show_campaign(create_sample(tmp_path / "Raid.ebbtide"))
    do(window, "Fen, Gil, Hana present", "start Undertow")
    return window.go("Play")


def test_a_raid_of_eight_fits_without_scrolling(window, raid):
    press("1", "A", "Return")
    QTest.qWait(20)
    assert len(set(order_of(raid))) == 8 + 4
    assert (window.width(), window.height()) == (1366, 768)
    assert raid.order.verticalScrollBar().maximum() == 0
    roll = window.view.prompt.roll
    assert roll.width() >= roll.sizeHint().width()
    assert raid.order.columns.effects < raid.order.width() - 100


def test_one_click_awards_an_objective(window, raid):
    click(raid, "Award: Cut the old harpoon free")
    assert window.controller.state.party.stash["Glimmer"] == 2
    assert points(window, "Bo", "spirit") == 8


def test_dwindle_alone_shows_its_five_dice_and_no_pools(window):
    do(window, "game tidal off", 'encounter "Reef Ambush" add "Reef Crab"', 'start "Reef Ambush"')
    fight = window.go("Play")
    press("1")
    headings = [cell.heading for cell, _, _ in fight.order.columns.cells]
    assert headings == ["HP", "Class", "Armor", "Contacts", "Preparation", "Wealth", "Trauma"]
    shown = texts(window) + " ".join(f"{line.title} {line.price}" for line in fight.moves.lines.rows)
    assert not any(word in shown for word in ("Focus", "Spirit", "Drain", "Evasion", "Medium"))
    assert not window.view.rail["Forge"].isVisible()

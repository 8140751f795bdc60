from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.driving import click_row, press
from tests.gui.fighting import click_on, do, order_of, row_of, start_ambush, who


def names(fight):
    return [row.name for row in fight.order.rows.rows][5:]


def click_fold(fight, name):
    view = fight.order
    rect = view.visualRect(view.rows.index_of(row_of(fight, name).id)).toRectF()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.columns.fold_button(rect).center().toPoint())


def test_like_enemies_share_a_row_with_their_fallen(window):
    fight = start_ambush(window, crabs=4)
    do(window, "Reef Crab 1 damage 99", "Reef Crab 3 damage 4", "Reef Crab 4 prone")
    row = row_of(fight, "Reef Crab 1")
    assert (names(fight), row.shown.hp, row.shown.max_hp) == (["Reef Crab ×3"], 27, 30)
    assert [remark.text for remark in row.remarks] == ["1", "11", "10", "7", "10", "Prone on #4", "and 1 defeated"]


def test_each_of_them_can_be_selected_by_click_or_by_arrow(window):
    fight = start_ambush(window, crabs=3)
    do(window, "Reef Crab 1 damage 99")
    click_on(fight, "Reef Crab 3")
    press("D", "3", "Return", "Right", "H", "1", "Return")
    assert [foe.hp for foe in window.controller.state.foes] == [1, 10, 8]


def test_with_other_rows_a_folded_row_means_all_who_stand(window):
    fight = start_ambush(window, crabs=3)
    do(window, "Reef Crab 2 damage 99")
    click_row(fight.order, 4)
    click_row(fight.order, 5, Qt.KeyboardModifier.ControlModifier)
    assert window.controller.selection == tuple(who(window, name).id for name in ("Ed", "Reef Crab 1", "Reef Crab 3"))


def test_the_fallen_of_every_kind_share_the_last_row_which_opens(window):
    fight = start_ambush(window)
    do(window, "add Brine Stalker initiative 30", "Reef Crab 1, Reef Crab 2, Brine Stalker damage 99")
    assert names(fight) == ["Defeated: Brine Stalker, Reef Crab 1 and Reef Crab 2"]
    click_fold(fight, "Reef Crab 2")
    assert names(fight) == ["Brine Stalker", "Reef Crab 1", "Reef Crab 2"]
    click_fold(fight, "Brine Stalker")
    assert len(names(fight)) == 1


def test_a_folded_row_moves_as_one(window):
    fight = start_ambush(window)
    press("0", "Alt+Up")
    assert order_of(fight)[3:] == ["Di", "Reef Crab 1", "Reef Crab 2", "Ed"]
    press("U")
    assert order_of(fight)[3:] == ["Di", "Ed", "Reef Crab 1", "Reef Crab 2"]

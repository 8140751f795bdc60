from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ebbtide.model.character import Ability, Rank
from ebbtide.model.item import Holding
from ebbtide.moves.move import call
from tests.gui.driving import click, click_row, fill, find, pick, press, texts, type_text
from tests.playing import named, writing


def ranks(screen, resource):
    return screen.chosen().dwindle.ranks[resource]


def test_a_use_takes_a_face_or_an_outcome_and_shows_the_new_odds(screen):
    assert "33% to dwindle\nabout 5 uses left" in texts(screen)
    click(screen, "Use Wealth")
    type_text("2\n")
    assert ranks(screen, "wealth") == Rank(1, 2)
    assert find(screen, "Wealth ladder").accessibleDescription() == "Rank 1, d4; 2 bought; capped at 3"
    assert "33% to dwindle" not in texts(screen)
    click(screen, "Use Wealth")
    click(screen, "Dwindled")
    assert "Spent\nno uses left" in texts(screen)
    assert not find(screen, "Use Wealth").isEnabled()
    assert "Wealth is spent" in find(screen, "Use Wealth").toolTip()


def test_the_ladder_is_used_by_its_current_die_and_set_by_its_menu(screen):
    ladder = find(screen, "Class ladder")
    QTest.mouseClick(ladder, Qt.MouseButton.LeftButton, pos=ladder.place(1).center().toPoint())
    assert screen.controller.pending is None
    QTest.mouseClick(ladder, Qt.MouseButton.LeftButton, pos=ladder.place(3).center().toPoint())
    type_text("1\n")
    assert ranks(screen, "class").now == 2
    spot = ladder.rect().center()
    QApplication.sendEvent(ladder, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, ladder.mapToGlobal(spot)))
    pick(QApplication.activePopupWidget(), "Set to rank 1 (d4)")
    assert ranks(screen, "class").now == 1


def test_an_ability_works_and_is_greyed_once_class_is_spent(screen):
    controller = screen.controller
    controller.play(writing(screen.chosen(), ("dwindle", "abilities"), (Ability("Vines", "healing", 2),)))
    controller.run_line("set class 1")
    click(screen, "Use Vines")
    press("Return")
    type_text("1\n")
    assert screen.chosen().dwindle.healing == 2
    assert "Class is spent" in find(screen, "Use Vines").toolTip()


def test_armor_is_repaired_for_loot(screen):
    screen.controller.run_line("Ana set armor rank 0")
    assert "costs 2 Loot" in find(screen, "Repair Armor").toolTip()
    screen.controller.run_line("stash set loot 3")
    click(screen, "Repair Armor")
    assert (ranks(screen, "armor").now, screen.controller.state.party.stash) == (1, {"Loot": 1})


def test_xp_buys_ranks_and_then_a_tier(screen):
    assert not find(screen, "Buy a rank of Wealth").isEnabled()
    click(screen, "XP for all…")
    type_text("3\n")
    click(screen, "Buy a rank of Wealth")
    assert (ranks(screen, "wealth"), screen.chosen().dwindle.xp) == (Rank(3, 3), 2)
    assert named(screen.controller.state, "Ed").dwindle.xp == 3
    fill(screen, "Team XP", 18)
    assert not find(screen, "Buy Tier 4").isEnabled()
    click(screen, "Give XP to the team…")
    type_text("2\n")
    click(screen, "Buy Tier 4")
    assert "0 of 25 team XP for Tier 5" in texts(screen)


def test_a_lowered_tier_caps_the_party_and_erases_no_purchase(screen, qtmodeltester):
    qtmodeltester.check(screen.party.model)
    fill(screen, "Group Tier", 1)
    assert (
        screen.party.model.index(2).data()
        == "Cy: Class d4, Armor not bought, Contacts d4, Preparation d4, Wealth not bought"
    )
    click_row(screen.party.view, 2)
    assert find(screen, "Preparation ladder").accessibleDescription() == "Rank 1, d4; 3 bought; capped at 1"


def test_a_prepared_item_is_kept_or_goes_with_the_scene(screen):
    for item in ("Rope", "Lamp"):
        click(screen, "Declare an item…")
        type_text(f"{item}\n4\n")
    assert "1 of 6 slots" in texts(screen)
    click(screen, "Keep Lamp")
    assert "2 of 6 slots" in texts(screen)
    click(screen, "End the scene")
    press("Return")
    assert screen.chosen().gear == (Holding("Lamp"),)


def test_no_tab_scrolls_or_speaks_of_the_other_game(screen, window):
    screen.controller.run_line("game tidal off")
    for index in range(screen.tabs.count()):
        screen.tabs.setCurrentIndex(index)
        assert not [word for word in ("Spirit", "Shell", "Forge", "pool") if word in texts(screen)]
        page = screen.tabs.currentWidget()
        assert page.verticalScrollBar().maximum() == page.horizontalScrollBar().maximum() == 0
    assert window.size().toTuple() == (1366, 768)


def test_with_nobody_it_points_to_the_roster(screen, window):
    for character in screen.controller.state.roster:
        screen.controller.play(call("delete", who=character.id))
    click(screen, "Go to the Roster")
    assert "No characters yet" in texts(window)

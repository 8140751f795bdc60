"""Items on the combatant's card, in the loot dialog and in a shop."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ebbtide.model.item import Holding
from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide_gui.panels.story.links import go_to
from tests.gui.driving import click, click_row, fill, find, open_dialog, pick, press, texts, type_text
from tests.gui.fighting import do, start_ambush, who
from tests.outfitting import carried


def shop_dialog(window):
    go_to(window.controller, next(iter(window.controller.state.shops.values())))
    return open_dialog(window)


def test_the_card_has_a_key_for_each_thing_carried(stocked):
    do(stocked, "Di gets Pearl Ring", "Di gets 2 Kelp Tonic")
    start_ambush(stocked)
    fight = stocked.go("Play")
    stocked.controller.select((who(stocked, "Di").id,))
    lines = find(fight, "Carries").lines.rows
    assert [(one.key, one.title) for one in lines] == [("F2", "Kelp Tonic ×2"), ("F3", "Pearl Ring")]
    assert lines[1].note == "+1 Evasion"
    assert "+1 Pearl Ring" in str(fight.side.card.stats.block)
    press("F3")
    assert Holding("Pearl Ring", stowed=True) in who(stocked, "Di").items
    press("F2")
    type_text("4\n")
    assert who(stocked, "Di").hp == 15
    click_row(find(fight, "Carries"), 1)
    pick(QApplication.activePopupWidget(), "Give to", "Bo")
    assert carried(who(stocked, "Bo")) == {"Pearl Ring": 1}
    do(stocked, "Cy set hp 0")
    click_row(find(fight, "Carries"), 0)
    pick(QApplication.activePopupWidget(), "Use on", "Cy")
    stocked.activateWindow()
    type_text("1\n")
    assert (who(stocked, "Cy").hp, carried(who(stocked, "Di"))) == (3, {})


def test_treasure_is_keyed_and_dragged_to_its_takers_in_one_move(stocked):
    table = "| d2 | Find |\n|---|---|\n| 1 | Weed |\n| 2 | [[Eel Wand]] |\n"
    stocked.controller.play(call("save", entity=Note(0, "Wreck", text=table)))
    finds = "2d6 Glimmer", "Kelp Tonic", "Pearl Ring"
    do(stocked, *(f"treasure add {one} to Reef Crab" for one in finds), "treasure add Wreck to Reef Crab table")
    start_ambush(stocked)
    do(stocked, "Reef Crab 1 damage 99", "end")
    before = stocked.controller.state
    press("Ctrl+L")
    dialog = open_dialog(stocked)
    type_text("2")
    fill(dialog, "How many (Glimmer)", 11)
    fill(dialog, "Find", 2)
    things = find(dialog, "Treasure")
    assert [one.title for one in things.lines.rows] == ["Eel Wand", "Kelp Tonic", "Pearl Ring"]
    click_row(things, 1)
    things.setFocus()
    press("2")
    viewport, cy = things.viewport(), find(dialog, "To Cy")
    QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=things.visualRect(things.lines.index(0)).center())
    over = viewport.mapFromGlobal(cy.mapToGlobal(cy.rect().center()))
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=over)
    assert [one.price for one in things.lines.rows] == ["→ Cy", "→ Bo", "→ Stash"]
    press("R")
    assert stocked.controller.state is before
    press("Return")
    goods = stocked.controller.state.party.goods
    assert (goods["Glimmer"], goods["Pearl Ring"]) == (11, 1)
    assert (carried(who(stocked, "Bo")), carried(who(stocked, "Cy"))) == ({"Kelp Tonic": 1}, {"Eel Wand": 1})
    click(stocked, "Undo")
    assert stocked.controller.state == before


def test_a_takers_key_works_while_a_number_is_being_typed(stocked):
    do(stocked, "treasure add Kelp Tonic to Reef Crab", "treasure add Pearl Ring to Reef Crab")
    start_ambush(stocked)
    do(stocked, "Reef Crab 1 damage 99", "end")
    press("Ctrl+L")
    dialog = open_dialog(stocked)
    press("Alt+2")
    press("X")
    assert [one.price for one in find(dialog, "Treasure").lines.rows] == ["→ Bo", "→ Leave it"]


def test_the_party_buys_haggles_and_sells(stocked):
    do(stocked, "stash set common 10")
    dialog = shop_dialog(stocked)
    press("Alt+2")
    fill(dialog, "How many", 3)
    assert "2 Common short" in texts(dialog)
    assert not find(dialog, "Trade").isEnabled()
    type_text("9 common\n")
    assert (carried(who(stocked, "Bo")), stocked.controller.state.party.goods) == ({"Kelp Tonic": 3}, {"Common": 1})
    assert find(dialog, "Wares").lines.rows[0].barred == "Sold out"
    dialog.side.setCurrentIndex(1)
    type_text("kelp\n")
    assert (carried(who(stocked, "Bo")), who(stocked, "Bo").goods) == ({"Kelp Tonic": 2}, {"Common": 2})
    assert find(dialog, "Who trades").lines.rows[1].note.startswith("2 Common")


def test_a_price_in_wealth_is_counted_in_the_shop_and_may_leave_a_debt(stocked):
    dialog = shop_dialog(stocked)
    fill(dialog, "Another price for all", "30 Wealth")
    click(dialog, "Trade")
    for _ in range(40):
        if not find(dialog, "The move in progress").roll.isVisible():
            break
        click(dialog, "Roll for me")
    assert "and owe" in texts(dialog) + repr(dialog.prompt.shown)
    press("Y")
    assert carried(who(stocked, "Ana")) == {"Kelp Tonic": 1}
    assert "Wet Market" in repr(who(stocked, "Ana").dwindle.debts)
    assert dialog.isVisible()


def test_a_heap_of_one_item_is_split_among_its_takers(stocked):
    do(stocked, "treasure add 7 Kelp Tonic to Reef Crab")
    start_ambush(stocked)
    do(stocked, "Reef Crab 1 damage 99", "end")
    press("Ctrl+L")
    dialog = open_dialog(stocked)
    type_text("2")
    for count, taker in ((2, "To Bo"), (4, "To Cy")):
        fill(dialog, "How many to hand out", count)
        click(dialog, taker)
    assert [one.price for one in find(dialog, "Treasure").lines.rows] == ["→ Bo", "→ Cy", "→ Stash"]
    press("Return")
    assert [carried(who(stocked, name)) for name in ("Bo", "Cy")] == [{"Kelp Tonic": 2}, {"Kelp Tonic": 4}]
    assert stocked.controller.state.party.goods["Kelp Tonic"] == 1


def test_a_gm_who_means_it_can_waste_a_remedy(stocked):
    do(stocked, "new item Salve: Used up. Use: One ally. Heal 2.", "Bo gets 2 Salve", "Bo heal 99")
    start_ambush(stocked)
    press("2", "F2", "Return")
    prompt = stocked.view.prompt
    assert "Salve would be wasted on Bo" in texts(prompt)
    click(prompt, "Even if wasted")
    click(prompt, "OK")
    assert carried(who(stocked, "Bo")) == {"Salve": 1}
    do(stocked, "Bo use Salve on Bo anyway")
    assert carried(who(stocked, "Bo")) == {}


def test_a_tonic_is_greyed_at_full_hp_and_can_be_drunk_anyway(stocked):
    do(stocked, "Bo gets 2 Kelp Tonic", f"Bo set hp {who(stocked, 'Bo').max_hp}")
    fight = start_ambush(stocked)
    stocked.controller.select((who(stocked, "Bo").id,))
    carries = find(fight, "Carries")
    assert carries.lines.rows[0].barred == "No need now"
    click_row(carries, 0)
    pick(QApplication.activePopupWidget(), "Use anyway")
    stocked.activateWindow()
    type_text("1\n")
    assert carried(who(stocked, "Bo")) == {"Kelp Tonic": 1}
    do(stocked, "Bo set hp 1")
    assert not find(fight, "Carries").lines.rows[0].barred

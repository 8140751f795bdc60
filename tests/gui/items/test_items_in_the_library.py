"""Writing items and shops, and putting items on pages."""

from PySide6.QtWidgets import QApplication

from ebbtide.model.item import Find, Holding, ItemPrice, Shop, Ware
from ebbtide.model.library import library_of
from ebbtide.moves.move import call
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.panels.library.printed_card import PrintedCard
from ebbtide_gui.shell.suggestions import finds
from tests.gui.driving import choose, click, fill, find, open_dialog, pick, press, texts, type_text
from tests.gui.fighting import do, notice, who


def item(window, name):
    return library_of(window.controller.state).item(name)


def named(things, name):
    return next(one for one in things.values() if one.name == name)


def test_a_typed_sentence_makes_an_item_and_its_use_in_one_undo(stocked):
    page = stocked.go("Library", item(stocked, "Eel Wand"))
    click(page, "New item")
    type_text("Salve\n")
    before = stocked.controller.state
    type_text("Costs 2 Common. Used up. Use: Self. Heal 3.")
    assert "Heal 3" in repr(find(page, "Card", PrintedCard).card)
    assert stocked.controller.state is before
    press("Return")
    salve = item(stocked, "Salve")
    assert (salve.price, salve.used_up, salve.powers) == (ItemPrice(common=2), True, ("Salve",))
    assert find(page, "Sentence").toPlainText() == "Costs 2 Common. Used up. Use: Self. Heal 3."
    click(stocked, "Undo")
    assert (stocked.controller.state.items, stocked.controller.state.powers) == (before.items, before.powers)


def test_a_renamed_item_keeps_its_own_use_and_its_holders(stocked):
    do(stocked, "Di gets Kelp Tonic")
    page = stocked.go("Library", item(stocked, "Kelp Tonic"))
    assert "Di and Wet Market." in texts(page)
    fill(page, "Name", "Weed Tea")
    assert find(page, "Sentence").toPlainText() == "Costs 4 Common. Used up. Use: Self. Heal 1d6 + 2."
    do(stocked, "Di use Weed Tea rolled 4")
    assert who(stocked, "Di").hp == 15


def test_an_items_use_never_overwrites_another_power_of_its_name(stocked):
    do(stocked, "new power Zap: One enemy. 1d4 damage.", "new item Zap: Used up.")
    page, before = stocked.go("Library", item(stocked, "Zap")), stocked.controller.state
    fill(page, "Sentence", "Use: Self. Heal 3.")
    assert "another power called Zap" in texts(page)
    assert stocked.controller.state is before


def test_a_price_that_is_none_stays_in_its_field(stocked):
    page = stocked.go("Library", item(stocked, "Pearl Ring"))
    fill(page, "Price", "3 groats")
    assert "'3 groats' is not a price" in notice(stocked)
    assert (find(page, "Price").text(), item(stocked, "Pearl Ring").price) == ("3 groats", ItemPrice(prism=2))
    fill(page, "Price", "3 spice")
    assert item(stocked, "Pearl Ring").price == ItemPrice(spice=3)


def test_a_held_item_is_deleted_only_once_that_is_confirmed(stocked):
    do(stocked, "Bo gets Eel Wand")
    click(stocked.go("Library", item(stocked, "Eel Wand")), "Delete")
    dialog = open_dialog(stocked)
    assert "held by Bo" in texts(dialog)
    assert item(stocked, "Eel Wand")
    click(dialog, "Delete")
    assert (item(stocked, "Eel Wand"), who(stocked, "Bo").gear) == (None, (Holding("Eel Wand"),))


def test_items_go_out_to_a_spreadsheet_and_come_back(stocked, choose_file, tmp_path):
    page, path = stocked.go("Library", item(stocked, "Eel Wand")), tmp_path / "items.csv"
    choose_file(path)
    click(page, "Import, share, print…")
    pick(QApplication.activePopupWidget(), "Export a spreadsheet…")
    path.write_text(path.read_text("utf-8").replace("Pearl Ring", "Coral Ring"), "utf-8")
    exchange.open_dropped(stocked.controller, stocked, path)
    dialog = open_dialog(stocked)
    assert "New: Coral Ring." in texts(dialog)
    click(dialog, "Import")
    assert item(stocked, "Coral Ring").price == ItemPrice(prism=2)


def test_the_command_bar_finds_items_and_shops(stocked):
    assert ("Pearl Ring", "Item") in [(one.title, one.price) for one in finds(stocked.controller, "pearl")]
    assert [one.price for one in finds(stocked.controller, "wet market")] == ["Shop"]


def test_a_shops_prices_and_stock_are_edited(stocked):
    page = stocked.go("Library", named(stocked.controller.state.shops, "Wet Market"))
    fill(page, "Price of ware 1", "5 Common")
    fill(page, "Stock of ware 2", 1)
    wares = named(stocked.controller.state.shops, "Wet Market").wares
    assert wares == (Ware("Kelp Tonic", ItemPrice(common=5), 3), Ware("Pearl Ring", None, 1))


def test_a_long_list_of_wares_is_edited_a_page_at_a_time(stocked):
    shop = Shop(0, "Bazaar", wares=tuple(Ware(f"Thing {number}") for number in range(33)))
    stocked.controller.play(call("save", entity=shop))
    page = stocked.go("Library", named(stocked.controller.state.shops, "Bazaar"))
    choose(page, "Which wares", "Wares 31 to 33")
    click(page, "Remove ware 2")
    assert named(stocked.controller.state.shops, "Bazaar").wares == (*shop.wares[:31], shop.wares[32])


def test_a_sheet_takes_an_item_and_stows_and_charges_it(stocked):
    do(stocked, "Bo gets Eel Wand", "Bo gets Rope")
    page = stocked.go("Roster", who(stocked, "Bo"))
    click(page, "From the library…")
    dialog = open_dialog(stocked)
    find(dialog, "Search items on offer").setFocus()
    type_text("pearl ring")
    click(dialog, "Add it")
    click(dialog, "Close")
    stocked.activateWindow()
    click(page, "Stowed: Pearl Ring")
    fill(page, "Charges: Eel Wand", 1)
    fill(page, "Quantity of item 1", 2)
    held = {Holding("Eel Wand", spent=1), Holding("Pearl Ring", stowed=True), Holding("Rope", quantity=2)}
    assert set(who(stocked, "Bo").gear) == held


def test_an_enemy_is_given_treasure_and_an_item_of_the_catalogue(stocked):
    page = stocked.go("Prep", named(stocked.controller.state.enemies, "Reef Crab"))
    click(page, "+ Add treasure")
    fill(page, "How many of treasure 1", "2d6")
    click(page, "Give it an item…")
    dialog = open_dialog(stocked)
    ours = next(one for one in dialog.list.model.rows if one.id < 0)
    dialog.list.pick(ours.id)
    click(dialog, "Add it")
    crab = named(stocked.controller.state.enemies, "Reef Crab")
    assert (crab.treasure, [one.name for one in crab.items]) == ((Find("Common", "2d6"),), [ours.name])
    assert item(stocked, ours.name)


def test_one_undo_takes_back_an_item_handed_over_from_the_catalogue(stocked):
    before = stocked.controller.state
    click(stocked.go("Roster", who(stocked, "Bo")), "From the library…")
    dialog = open_dialog(stocked)
    ours = next(one for one in dialog.list.model.rows if one.id < 0 and one.powers)
    dialog.list.pick(ours.id)
    click(dialog, "Add it")
    assert f"Bo gets {ours.name}." in texts(dialog)
    stocked.controller.undo()
    after = stocked.controller.state
    assert (after.items, after.powers, after.characters) == (before.items, before.powers, before.characters)


def test_the_stash_takes_an_item_and_says_what_it_does(stocked):
    click(stocked, "Stash")
    stash = open_dialog(stocked)
    click(stash, "From the library…")
    picker = open_dialog(stocked)
    picker.list.pick(item(stocked, "Pearl Ring").id)
    click(picker, "Add it")
    assert "Pearl Ring. While worn: +1 Evasion." in texts(stash)


def test_the_gms_own_items_are_offered_before_the_catalogues(stocked):
    page = stocked.go("Library", named(stocked.controller.state.shops, "Wet Market"))
    click(page, "Add from the library…")
    own = sorted(one.name for one in stocked.controller.state.items.values())
    assert [one.name for one in open_dialog(page).list.model.rows[: len(own)]] == own

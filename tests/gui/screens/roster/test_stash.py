from ebbtide.model.item import Holding
from ebbtide_gui.dialogs.stash import show_stash
from tests.gui.driving import choose, click, fill, find, open_dialog, texts, type_text
from tests.playing import named


def opened(roster):
    show_stash(roster.controller, roster)
    return open_dialog(roster)


def test_the_stash_is_set_and_handed_out(roster, controller):
    dialog = opened(roster)
    assert "The stash has nothing to hand over." in texts(dialog)
    fill(dialog, "Prism", 9)
    choose(dialog, "To", "Bo")
    fill(dialog, "How many", 10)
    assert not find(dialog, "Hand over").isEnabled()
    assert "The stash has only 9 Prism." in texts(dialog)
    fill(dialog, "How many", 4)
    click(dialog, "Hand over")
    assert (controller.state.party.goods, named(controller.state, "Bo").goods) == ({"Prism": 5}, {"Prism": 4})
    assert find(dialog, "Prism").value() == 5
    assert "The stash gives Bo 4 Prism." in texts(dialog)


def test_anything_can_be_stashed_and_enter_does_not_close(roster, controller):
    dialog = opened(roster)
    find(dialog, "Something else").setFocus()
    type_text("Sea chart\nsea chart\nprism\n")
    assert controller.state.party.goods == {"Sea chart": 2, "Prism": 1}
    fill(dialog, "Sea chart", 0)
    assert controller.state.party.goods == {"Prism": 1}
    assert dialog.isVisible()


def test_a_character_hands_an_item_over_from_their_sheet(roster, controller):
    controller.run_line("Ana gets Spyglass")
    click(roster, "Hand over…")
    dialog = open_dialog(roster)
    choose(dialog, "To", "Cy")
    click(dialog, "Hand over")
    assert (roster.chosen().gear, named(controller.state, "Cy").gear) == ((), (Holding("Spyglass"),))


def test_the_goods_of_a_game_that_is_off_are_hidden_and_kept(roster, controller):
    controller.run_line("stash set prism 9")
    controller.run_line("game tidal off")
    dialog = opened(roster)
    assert "Prism" not in texts(dialog)
    fill(dialog, "Loot", 3)
    assert controller.state.party.goods == {"Prism": 9, "Loot": 3}

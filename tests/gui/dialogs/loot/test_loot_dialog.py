import pytest
from PySide6.QtWidgets import QPushButton

from ebbtide.model.item import Holding
from tests.gui.driving import choose, click, fill, find, open_dialog, press, texts, type_text
from tests.gui.fighting import do, points, start_ambush, who


def loot_dialog(window):
    window.go("Play")
    press("L")
    return open_dialog(window)


def test_loot_is_previewed_applied_once_and_undone_in_one_step(window):
    before = window.controller.state
    dialog = loot_dialog(window)
    assert not find(dialog, "Award").isEnabled()
    type_text("15")
    for name, face in (("Bo", 4), ("Cy", 1), ("Di", 1), ("Ed", 6)):
        fill(dialog, f"{name}'s die", face)
    choose(dialog, "Bo's pool", "Resilience")
    click(dialog, "Split evenly")
    click(dialog, "+ Add item")
    type_text("Harpoon\t")
    choose(dialog, "For of item 1", "Cy")
    assert "Resilience 1 → 7 of 8" in texts(dialog)
    assert "Stash: Common 0 → 4 · Prism 0 → 1 · Spice 0 → 2\nEach takes 2 Common, 1 Prism" in texts(dialog)
    assert window.controller.state is before
    click(dialog, "Award")
    assert (points(window, "Bo", "resilience"), points(window, "Di", "focus")) == (7, 6)
    assert (who(window, "Cy").gear, who(window, "Cy").goods) == ((Holding("Harpoon"),), {"Common": 2, "Prism": 1})
    click(window, "Undo")
    assert window.controller.state == before


def test_r_rolls_the_d20_and_then_the_rest(window):
    dialog = loot_dialog(window)
    press("R")
    face = int(find(dialog, "Loot d20").text())
    press("R", "Return")
    common = 6 if face < 8 else 10 if face < 15 else 14 if face < 20 else 20
    assert window.controller.state.party.goods["Common"] == common


def test_an_impossible_face_awards_nothing(window):
    dialog = loot_dialog(window)
    type_text("9\n")
    fill(dialog, "Bo's die", 5)
    assert "A d4 cannot show 5." in texts(dialog)
    assert not find(dialog, "Award").isEnabled()


def test_a_second_loot_in_a_scene_must_be_asked_for(window):
    do(window, "loot rolled 3")
    dialog = loot_dialog(window)
    type_text("3")
    assert not find(dialog, "Award").isEnabled()
    click(dialog, "Again")
    click(dialog, "Award")
    assert window.controller.state.party.goods == {"Common": 12}


def test_l_ends_the_fight_asking_first_what_is_kept(window):
    start_ambush(window)
    do(window, "Cy prepare Rope rolled 8")
    press("L", "1", "Return")
    assert window.controller.state.fight is None
    assert who(window, "Cy").gear == (Holding("Rope"),)
    assert open_dialog(window).windowTitle() == "Loot"


def test_dwindle_alone_awards_loot_and_xp(window):
    do(window, "game tidal off")
    dialog = loot_dialog(window)
    fill(dialog, "Loot found", 7)
    fill(dialog, "XP for each", 2)
    assert "Bo 0 → 2 XP" in texts(dialog)
    assert not any(word in texts(dialog) for word in ("Common", "pool", "d20"))
    click(dialog, "Award")
    assert (window.controller.state.party.goods, who(window, "Ed").dwindle.xp) == ({"Loot": 7}, 2)


@pytest.mark.parametrize("without", ["tidal", "dwindle"])
def test_a_fight_that_is_fled_can_end_with_no_loot(window, without):
    start_ambush(window)
    do(window, f"game {without} off")
    click(loot_dialog(window), "No loot")
    state = window.controller.state
    assert (state.fight, state.party.looted, window.controller.campaign.next_undo().move) == (None, False, "end")


def test_cancelling_loot_while_enemies_stand_brings_the_fight_back(window):
    start_ambush(window)
    before = window.controller.state
    click(loot_dialog(window), "Cancel")
    assert window.controller.state == before
    window.activateWindow()
    do(window, "enemies damage 99")
    click(loot_dialog(window), "Cancel")
    assert window.controller.state.fight is None


def test_one_button_ends_a_fled_fight_with_nothing(window):
    start_ambush(window)
    do(window, "game tidal off")
    dialog = loot_dialog(window)

    def buttons():
        return [one.text() for one in dialog.findChildren(QPushButton) if one.isVisible()]

    assert buttons().count("No loot") == 1 and "Nothing found" not in buttons()
    fill(dialog, "Loot found", 7)
    assert buttons().count("No loot") == buttons().count("Award") == 1

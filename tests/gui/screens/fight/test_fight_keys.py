"""A fight without the mouse."""

from tests.gui.driving import click, fill, find, open_dialog, pick, press, texts, type_text
from tests.gui.fighting import do, move_line, notice, order_of, points, start_ambush, who, whose_turn


def test_bo_takes_9_and_shrugs_it_off_in_six_keys(window):
    start_ambush(window)
    press("2", "D", "9", "Return", "Y", "Return")
    assert who(window, "Bo").hp == 22 - (9 - 2 - 3)
    assert points(window, "Bo", "resilience") == 0
    assert window.controller.pending is None


def test_an_aimed_attack_with_real_dice_takes_nine_keys(window):
    start_ambush(window)
    press("F", "A", "Return", "7", "1", "4", "Return", "5", "Return")
    assert who(window, "Reef Crab 1").hp == 10 - (5 + 2 - 1)
    assert points(window, "Ana", "focus") == 5
    assert who(window, "Ana").effects == ()


def test_space_passes_the_turn_and_the_selection_follows(window):
    start_ambush(window)
    press("5", "Space")
    assert whose_turn(window) == "Bo"
    assert window.controller.selection == (who(window, "Bo").id,)


def test_space_between_fights_starts_one(window):
    do(window, 'encounter "Reef Ambush" add 2 "Reef Crab"')
    fight = window.go("Play")
    press("Space", "Return", "Return")
    type_text("3\n25\n")
    press("R")
    assert order_of(fight)[0] == "Bo"
    assert {place.who: place.initiative for place in window.controller.state.fight.lineup}[who(window, "Ana").id] == 3


def test_heal_pools_resources_conditions_and_undo_each_have_a_key(window):
    start_ambush(window)
    press("4", "H", "3", "Return")
    press("-", "3", "=", "1")
    press("R", "5", "D")
    press("C", "2", "Return", "N")
    di = who(window, "Di")
    assert (di.hp, di.tidal.pools["focus"].now, di.tidal.pools["spirit"].now) == (12, 3, 11)
    assert di.dwindle.ranks["wealth"].now == 2
    assert [effect.name for effect in di.effects] == ["Prone"]
    press("U")
    assert who(window, "Di").effects == ()
    press("Shift+U")
    assert who(window, "Di") == di


def test_0_walks_the_standing_enemies_and_9_takes_the_party(window):
    start_ambush(window, crabs=3)
    do(window, "Reef Crab 2 damage 50")
    seen = []
    for _ in range(3):
        press("0")
        seen.append(window.controller.state.find(window.controller.selection[0]).name)
    assert seen == ["Reef Crab 1", "Reef Crab 3", "Reef Crab 1"]
    press("9", "H", "1", "Return")
    assert (who(window, "Bo").hp, who(window, "Di").hp) == (23, 10)


def test_keys_never_fire_while_text_is_typed(window):
    start_ambush(window)
    before = window.controller.state
    press("C")
    type_text("fad 2 ul")
    assert window.controller.state is before
    press("Esc", "Ctrl+K")
    type_text("fad 2 ul")
    assert window.controller.state is before
    assert window.view.command_bar.text() == "fad 2 ul"


def test_a_move_that_cannot_be_made_is_greyed_and_its_key_says_why(window):
    fight = start_ambush(window)
    press("2")
    assert move_line(fight, "Second Wind").barred == "Bo has 1."
    press("W")
    assert notice(window) == "Second Wind costs 2 Resilience; Bo has 1."


def test_a_key_can_be_rebound_but_not_to_one_in_use(window):
    fight = start_ambush(window)
    pick(window.menuBar(), "Edit", "Keys…")
    dialog = open_dialog(window)
    find(dialog, "Key for Aim Carefully").setFocus()
    press("D")
    assert "D is the key for Damage" in texts(dialog)
    press("Shift+Q")
    click(dialog, "Done")
    window.activateWindow()
    press("F")
    assert points(window, "Ana", "focus") == 6
    press("Shift+Q")
    assert points(window, "Ana", "focus") == 5
    assert move_line(fight, "Aim Carefully").key == "Shift+Q"


def test_enemies_join_and_leave_by_key(window):
    fight = start_ambush(window, crabs=1)
    press("N")
    fill(window.view.prompt, "Initiative total", 17)
    find(window.view.prompt, "Which enemy?").setFocus()
    press("1")
    assert order_of(fight) == ["Ana Marín", "Bo", "Reef Crab 2", "Cy", "Di", "Ed", "Reef Crab 1"]
    press("0", "Del")
    assert "Reef Crab 1" not in order_of(fight)


def test_digits_stay_put_when_someone_leaves_and_a_second_del_removes_nobody(window):
    fight = start_ambush(window)
    press("4", "Del", "Del", "Esc", "5")
    assert order_of(fight)[:4] == ["Ana Marín", "Bo", "Cy", "Ed"]
    assert window.controller.selection == (who(window, "Ed").id,)

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLabel

from ebbtide.model.enemy import Drain
from ebbtide.moves.move import call
from tests.gui.driving import choose, click, click_row, fill, find, press, texts, type_text
from tests.gui.fighting import click_on, do, notice, points, start_ambush, who, whose_turn
from tests.gui.inspecting import settle
from tests.playing import changing


def prompt(window):
    return texts(window.view.prompt)


def test_a_roll_shows_its_terms_and_its_exact_chance(window):
    start_ambush(window)
    do(window, "Ana aim", "Di help Ana enhanced", "Reef Crab 1 set evasion 15")
    press("A", "Return")
    assert "Advantage · +4 Accuracy · +4 from Di · beat 15" in prompt(window)
    # An 8 hits, so both dice miss 7/20 × 7/20 of the time.
    assert find(window, "Chance").text() == "88%"


def test_an_impossible_face_is_refused_and_can_be_typed_again(window):
    start_ambush(window)
    press("A", "Return")
    type_text("21\n")
    assert "A d20 cannot show 21." in prompt(window)
    type_text("12\n8\n")
    assert who(window, "Reef Crab 1").hp == 1


def test_the_outcome_can_be_called_without_a_face(window):
    start_ambush(window)
    press("A", "Return")
    click(window.view.prompt, "Natural 20")
    type_text("2\n")
    assert who(window, "Reef Crab 1").hp == 10 - ((2 + 2) * 2 - 1)


def test_r_rolls_and_the_faces_are_logged(window):
    start_ambush(window)
    press("4", "W", "R")
    (throw,) = window.controller.campaign.next_undo().throws
    assert who(window, "Di").hp == 9 + throw.faces[0] + 3


def test_an_offer_says_what_it_buys_and_enter_declines(window):
    start_ambush(window)
    press("A", "Return", "2", "Return")
    assert "0% → 65% for 1 Spirit" in prompt(window)
    press("Return")
    assert window.controller.pending is None
    assert points(window, "Ana", "spirit") == 8


def test_back_takes_back_a_mistyped_armor_check(window):
    start_ambush(window)
    press("5", "D", "9", "Return", "N")
    assert any("25% to dwindle" in name for _, name in window.view.prompt.inputs[1].box.options)
    press("2", "Return")
    type_text("1\n")
    assert "1d6" in prompt(window)
    press("Backspace")
    assert "1d8" in prompt(window)
    type_text("7\n8\n")
    assert (who(window, "Ed").hp, who(window, "Ed").dwindle.ranks["armor"].now) == (24 - (9 - 1 - 2), 3)


def test_cancel_leaves_no_trace(window):
    start_ambush(window)
    before, last = window.controller.state, window.controller.campaign.next_undo()
    press("V", "Return", "Y", "1", "5", "Return", "Esc")
    assert window.controller.state is before
    assert window.controller.campaign.next_undo() == last
    assert not window.view.prompt.isVisible()


def test_wait_i_assist_reads_the_typed_face_again(window):
    start_ambush(window)
    press("A", "Return", "6", "Return")
    assert "Willpower Surge" in prompt(window)
    press("Alt+4", "S", "1")
    assert "hits Reef Crab 1" in prompt(window)
    type_text("3\n")
    assert who(window, "Reef Crab 1").hp == 6
    assert points(window, "Di", "synergy") == 7


def test_a_face_that_is_typed_but_not_entered_survives_an_aim(window):
    start_ambush(window)
    press("A", "Return", "6", "Alt+1", "F")
    assert find(window, "Attack, die 1").text() == "6"
    type_text("15\n3\n")
    assert who(window, "Reef Crab 1").hp == 6


def test_area_damage_asks_everyone_at_once(window):
    start_ambush(window)
    do(window, "game dwindle off")
    press("9", "D", "6", "Return")
    click(window.view.prompt, "Cy: Shrug It Off")
    click(window.view.prompt, "OK")
    assert [character.hp for character in window.controller.state.roster] == [15, 18, 15, 4, 19]


def test_a_condition_takes_a_duration_from_the_options(window):
    start_ambush(window)
    press("0", "C")
    choose(window.view.prompt, "Until the start of", "Cy")
    type_text("Netted\n")
    press("Space")
    assert [effect.name for effect in who(window, "Reef Crab 1").effects] == ["Netted"]
    press("Space")
    assert who(window, "Reef Crab 1").effects == ()


def test_an_option_that_is_refused_changes_nothing(window):
    start_ambush(window)
    press("A")
    assert "Bonus" not in prompt(window)
    press("Return")
    fill(window.view.prompt, "Bonus", "lots")
    assert "'lots' is not a whole number" in prompt(window)
    assert "bonus" not in window.controller.pending.call.args


def test_an_option_that_is_half_typed_never_lands_on_another_move(window):
    start_ambush(window)
    press("A", "Return")
    fill(window.view.prompt, "Bonus", 1)
    find(window.view.prompt, "Bonus").setFocus()
    type_text("2")
    window.controller.play(call("attack", who=who(window, "Cy").id, target=who(window, "Reef Crab 2").id))
    assert "Cy attacks" in prompt(window)
    assert "bonus" not in window.controller.pending.call.args


def test_the_price_of_a_purchase_shows_its_chance_first(window):
    window.go("Play")
    press("Ctrl+K")
    type_text("Ana buy 4\n")
    # 23/36 at rank 2.
    assert "64% to meet the price" in prompt(window)


def test_the_prompt_follows_the_gm_to_another_workspace(window):
    start_ambush(window)
    press("4", "H", "Ctrl+8")
    type_text("2\n")
    assert window.view.current == "Log"
    assert who(window, "Di").hp == 11


def test_aiming_from_the_options_is_part_of_the_attack(window):
    start_ambush(window)
    press("A", "Return")
    click(window.view.prompt, "Aim")
    type_text("3 15\n4\n")
    assert (points(window, "Ana", "focus"), who(window, "Reef Crab 1").hp) == (5, 5)
    assert "Undo: Ana Marín attacks" in find(window, "Undo").toolTip()


def test_a_condition_asks_how_long(window):
    start_ambush(window)
    press("0", "C", "1", "2")
    (stun,) = who(window, "Reef Crab 1").effects
    assert (stun.name, stun.until.round) == ("Stun", 3)


def test_tab_after_the_cursor_has_moved_on_does_not_skip_a_die(window):
    start_ambush(window)
    press("F", "A", "Return", "7", "Tab", "1", "5", "Return")
    assert "hits Reef Crab 1" in prompt(window)


def test_a_move_that_has_asked_nothing_follows_a_click_on_another_row(window):
    fight = start_ambush(window)
    press("D")
    click_on(fight, "Reef Crab 2")
    assert "Reef Crab 2: Damage" in prompt(window)
    type_text("5\n")
    assert (who(window, "Ana").hp, who(window, "Reef Crab 2").hp) == (20, 6)


def test_a_roll_keeps_the_keys_after_a_click_and_holds_the_turn(window):
    fight = start_ambush(window)
    press("A", "Return", "1")
    click_row(fight.order, 2)
    press("Alt+3", "Space")
    assert whose_turn(window) == "Ana Marín"
    assert "Finish the move" in notice(window)
    type_text("15\n")
    assert "hits Reef Crab 1" in prompt(window)


def test_a_target_keeps_its_digit_when_another_falls(window):
    start_ambush(window, crabs=3)
    do(window, "Reef Crab 1 damage 99")
    press("A", "3")
    assert "attacks Reef Crab 3" in prompt(window)


def test_setting_a_value_says_what_it_is(window):
    start_ambush(window)
    press("Ctrl+K")
    type_text("cy set focus\n")
    assert "Focus is 9" in prompt(window)


def test_digits_tick_reactions_and_choose_blocks_in_a_crowd(window):
    start_ambush(window)
    press("9", "D", "6", "Return")
    assert "6 damage becomes 3" in prompt(window)
    # Cy shrugs. Ana neither shrugs nor blocks, and Bo only blocks.
    press("3", "N", "0", "N", "2", "Return")
    type_text("6\n6\n")
    assert [character.hp for character in window.controller.state.roster] == [15, 20, 15, 4, 19]


def test_tab_stays_in_the_card_and_goes_through_its_options(window):
    start_ambush(window)
    press("4", "M", "1", "Return", "Tab", "2", "Tab", "Tab")
    type_text("2d6\n")
    type_text("15\n")
    type_text("34\n")
    assert (who(window, "Reef Crab 1").hp, points(window, "Di", "spirit")) == (10 - (7 - 1), 8)


def test_each_save_in_a_crowd_shows_its_chance(window):
    start_ambush(window)
    crab = window.controller.state.enemies[who(window, "Reef Crab 1").enemy]
    drains = (Drain("Dread", targets="everyone", amount="1", save=14, save_with="spirit"),)
    window.controller.play(call("save", entity=replace(crab, id=0, name="Wraith", drains=drains)))
    do(window, "add Wraith")
    window.controller.run_line("Wraith drain Dread")
    assert "Ana Marín\n50% · +3 Spirit · reach 14" in prompt(window)


def test_options_go_once_a_die_has_fallen_and_come_back_with_back(window):
    start_ambush(window)
    press("A", "Return")
    type_text("15\n")
    with pytest.raises(LookupError):
        find(window.view.prompt, "Aim")
    press("Backspace")
    click(window.view.prompt, "Aim")
    assert "Advantage" in prompt(window)


def test_a_typed_next_is_refused_under_an_attack(window):
    start_ambush(window)
    press("A", "Return", "Ctrl+K")
    type_text("next\n")
    assert whose_turn(window) == "Ana Marín"
    assert "Ana Marín attacks Reef Crab 1" in notice(window)


def test_a_players_move_leaves_the_keys_and_a_half_typed_line_alone(window):
    start_ambush(window)
    press("A", "Return", "Ctrl+K")
    type_text("Bo set")
    window.controller.session.play_line("Di second wind rolled 4", owner=who(window, "Di").id)
    type_text(" hp 3\n")
    assert (who(window, "Bo").hp, who(window, "Di").hp) == (3, 9 + 4 + 3)


@pytest.mark.parametrize("line", ["party check 15", "Reef Crab 1 volley", "Reef Crab 1 volley Ana, Bo"])
def test_rows_of_questions_are_all_in_sight_where_there_is_room(window, line):
    start_ambush(window, crabs=5)
    window.controller.run_line(line)
    for _ in range(3):
        QApplication.processEvents()
    inputs = window.view.prompt.inputs
    assert len(inputs) == 5
    assert [one.visibleRegion().boundingRect() for one in inputs] == [one.rect() for one in inputs]


def test_the_damage_of_a_crowd_says_whom_it_falls_on(window):
    start_ambush(window)
    window.controller.run_line("Reef Crab 1 volley Bo, Di rolled 19 19")
    assert [(one.caption.split(" · ")[0], one.gist) for one in window.controller.session.prompt().questions] == [
        ("Reef Crab 1", "on Bo"),
        ("Reef Crab 2", "on Di"),
    ]


def test_the_start_card_asks_about_enemies_only_if_there_are_any_and_names_them_whole(window):
    do(window, "encounter Empty zone Dock", "encounter Nest add 9 Reef Crab")
    name = "Barnacle-Crusted Skirmisher of the Outer Harbour"
    window.controller.play(changing(who(window, "Reef Crab"), name=name))
    window.go("Play")
    window.controller.play(call("start", encounter=who(window, "Empty").id))
    with pytest.raises(LookupError):
        find(window, "Roll for each enemy")
    press("Escape")
    window.controller.play(call("start", encounter=who(window, "Nest").id))
    press("Return")
    settle()
    assert find(window, "Roll for each enemy")
    [label] = (one for one in window.view.prompt.findChildren(QLabel) if one.text() == f"9 × {name}")
    assert label.wordWrap()
    assert label.visibleRegion().boundingRect().height() >= label.heightForWidth(label.width())

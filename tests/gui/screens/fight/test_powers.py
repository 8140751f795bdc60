"""Powers and conditions at the table."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ebbtide.model.power import Modifiers
from ebbtide.moves.editing import bringing_in
from tests.gui.driving import click, click_row, fill, find, press, texts, type_text
from tests.gui.fighting import click_on, do, move_line, notice, points, row_of, spot, tip_at, who
from tests.inventing import apply, damage, new_power


def power_lines(fight):
    return {line.title: (line.key, line.barred or line.note, line.price) for line in fight.powers.lines.rows}


def figures(fight):
    return {figure.name: figure.text for figure in fight.side.card.stats.block.figures}


def test_a_known_spell_with_real_dice_takes_at_most_ten_keys(window, begin):
    begin("teach Arc to Di", "teach Tidal Lance to Di")
    by_its_key = ["4", "F3", "Return", "1", "4", "Return", "1", "2", "Return"]
    from_the_list = ["4", "O", "2", "2", "1", "4", "Return", "1", "2", "Return"]
    press(*by_its_key)
    press(*from_the_list)
    assert max(len(by_its_key), len(from_the_list)) <= 10
    assert [who(window, f"Reef Crab {n}").hp for n in (1, 2)] == [10 - (1 + 2 + 4 - 1)] * 2
    assert (points(window, "Di", "spirit"), window.controller.pending) == (10 - 2 * 2, None)


def test_the_card_follows_a_move_once_its_result_is_shown(begin):
    fight = begin("teach Arc to Ana", "teach Tidal Lance to Bo")
    QTest.keyClick(fight.order, Qt.Key.Key_Space)
    assert "Bo" in fight.header.title.text() and list(power_lines(fight)) == ["Arc"]
    QApplication.processEvents()
    assert list(power_lines(fight)) == ["Tidal Lance"]


def test_a_click_at_once_after_a_move_acts_on_the_new_card(window, begin):
    fight = begin("teach Arc to Ana", "teach Tidal Lance to Bo")
    QApplication.processEvents()
    first = fight.powers.visualRect(fight.powers.lines.index(0)).center()
    QTest.keyClick(fight.order, Qt.Key.Key_Space)
    QTest.mouseClick(fight.powers.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert notice(window) == "Tidal Lance costs 2 Spirit; Bo has 1."


def test_the_card_is_new_at_once_on_coming_back_from_another_screen(window, begin):
    fight = begin("teach Arc to Ana", "teach Tidal Lance to Bo")
    window.go("Log")
    do(window, "next")
    window.go("Play")
    assert list(power_lines(fight)) == ["Tidal Lance"]


def test_a_key_with_no_power_on_it_says_so(window, begin):
    begin("teach Arc to Di")
    press("4", "F3")
    assert (notice(window), window.controller.pending) == ("Di has no power on that key.", None)


def test_a_power_shows_its_key_chance_uses_and_cost_and_why_it_is_barred(window, begin):
    fight = begin("teach Tidal Lance to Di", "teach Mending Tide to Di")
    press("4")
    # An 8 meets 12 with Spirit 4.
    assert power_lines(fight) == {
        "Tidal Lance": ("F2", "65% · 2d6+4 water", "2 Spirit"),
        "Mending Tide": ("F3", "heals 1d6+3, ends Bleeding · 2 of 2 left", "1 Synergy"),
    }
    do(window, *["Di cast Mending Tide on Di rolled 1"] * 2, "Di set spirit 1")
    assert [line.barred for line in fight.powers.lines.rows] == ["has 1 Spirit", "0 of 2 left"]
    click_row(fight.powers, 1)
    assert notice(window) == "Di has no use of Mending Tide left until a Short Rest."


def test_a_boss_shows_its_triggers_its_phase_and_what_is_recharging(window, begin):
    fight = begin(*(f"teach {power} to Brine Stalker" for power in ("Frenzy", "Spines", "Ink Cloud", "Gulp")))
    click_on(fight, "Brine Stalker")
    lines = power_lines(fight)
    assert lines["Frenzy"][:2] == ("", "at 50% HP: Enraged, 1 Reef Crab")
    assert lines["Spines"][:2] == ("", "when damaged: 2 damage")
    assert lines["Gulp"][:2] == ("F3", "only while Enraged")
    do(window, "Brine Stalker damage 19", "Brine Stalker cast Ink Cloud rolled 20 20 20 20 20")
    assert power_lines(fight)["Ink Cloud"][1] == "recharging, on 5+"
    assert [one.text for one in row_of(fight, "Brine Stalker").remarks][2:] == ["Phase 2: Enraged", "Ink Cloud on 5+"]


def test_a_save_is_asked_of_every_target_at_once(window, begin):
    begin("teach Arc to Di")
    do(window, "Reef Crab 1 condition Soaked")
    press("4", "F2", "1", "2", "Return")
    type_text("23\n15\n4\n")
    assert [who(window, f"Reef Crab {n}").hp for n in (1, 2)] == [7, 6]


def test_a_trigger_with_a_cost_is_an_offer(window, begin):
    begin()
    window.controller.play(new_power("Riposte", damage("3"), when="hit", targets="other", cost={"focus": 1}))
    do(window, "teach Riposte to Ana")
    press("A", "Return")
    type_text("15\n1\n")
    assert "Riposte\n3 damage" in texts(window.view.prompt)
    press("Y")
    assert (who(window, "Reef Crab 1").hp, points(window, "Ana", "focus")) == (10 - (1 + 2 - 1) - (3 - 1), 5)


def test_a_reaction_is_set_in_one_click_in_the_fight_and_on_the_sheet(window, begin):
    fight = begin()
    window.controller.play(new_power("Riposte", damage("3"), when="hit", targets="other", cost={"focus": 1}))
    do(window, "teach Riposte to Ana")
    press("1")
    always = fight.powers.switch_rects(fight.powers.lines.index(0, 0))["always"].center().toPoint()
    QTest.mouseClick(fight.powers.viewport(), Qt.MouseButton.LeftButton, pos=always)
    QApplication.processEvents()
    assert (who(window, "Ana").powers[0].reaction, fight.powers.lines.rows[0].on) == ("always", "always")
    sheet = window.go("Roster")
    click(sheet, "Never: Riposte")
    never, forget = (find(sheet, f"{word}: Riposte") for word in ("Never", "Forget"))
    assert 0 <= never.mapTo(forget.parentWidget(), never.rect().center()).y() - forget.y() < forget.height()
    assert who(window, "Ana").powers[0].reaction == "never"


@pytest.mark.parametrize(
    ("keys", "faces", "is_hit"),
    [("a", "2 19", True), ("d", "19 2", False), ("b9\n", "2", True), ("aa", "2", False)],
)
def test_an_edge_or_a_bonus_is_one_key_away(window, begin, keys, faces, is_hit):
    begin()
    press("3", "A", "Return")
    type_text(f"{keys}{faces}\n")
    # A miss brings the offer of a second try.
    (asked,) = window.view.prompt.inputs
    assert (asked.question.label != "Willpower Surge") == is_hit


def test_a_targets_offers_stand_on_one_card(window, begin):
    begin()
    do(window, "new power Parry: When struck. Costs 1 Focus. Reduce the hit by 2.", "teach Parry to Bo")
    do(window, "new power Spite: When damaged. Costs 1 Focus. 3 damage.", "teach Spite to Bo")
    press("Ctrl+K")
    type_text("Reef Crab 1 attack Bo rolled 19 6\n")
    asked = [one.question.label for one in window.view.prompt.inputs]
    assert asked == ["Parry", "Shrug It Off", "Block how much?", "Spite"]
    press("1", "3")
    assert [one.answer() for one in window.view.prompt.inputs] == [True, False, 0, True]


def test_a_chip_says_what_it_does_and_when_it_ends(window, begin):
    fight = begin()
    do(window, "Bo condition Poisoned for 2 rounds")
    assert tip_at(fight.order, spot(fight, "Bo", "Poisoned 2")) == (
        "Poisoned\nAt the start of their turn: 1d4 poison damage. A save against 12 ends it.\n"
        "Lasts for 2 more rounds, until round 3."
    )


def test_modifiers_show_in_the_numbers_that_they_change(window, begin):
    fight = begin()
    press("3")
    assert (figures(fight), move_line(fight, "Attack").note[:3]) == (
        {"Armor": "0", "Evasion": "13", "Accuracy": "+6"},
        "75%",
    )
    do(window, "Cy condition Enraged")
    assert (figures(fight)["Accuracy"], move_line(fight, "Attack").note[:3]) == ("+8", "85%")
    assert ("Spine bow", "1d8+3") in fight.side.card.stats.block.lines


def test_a_row_is_repainted_when_an_aura_or_the_library_changes_its_numbers(window, begin):
    fight = begin()
    controller, pictures = window.controller, [fight.order.grab().toImage()]
    controller.play(new_power("Goad", apply("Enraged"), when="always", targets="enemies"))
    do(window, "teach Goad to Ana")
    assert row_of(fight, "Brine Stalker").remarks[0].text == "0↓"
    pictures.append(fight.order.grab().toImage())
    enraged = next(one for one in controller.state.conditions.values() if one.name == "Enraged")
    controller.play(bringing_in(controller.state, [replace(enraged, modifies=Modifiers(armor=4))], "Edit"))
    assert row_of(fight, "Brine Stalker").remarks[0].text == "5↑"
    assert pictures[0] != pictures[1] != fight.order.grab().toImage()


def test_an_improvised_condition_ticks_is_saved_against_and_is_kept_in_one_click(window, begin):
    fight = begin()
    press("2", "C")
    type_text("Burning\n")
    fill(window.view.prompt, "Damage each turn", "1d4")
    fill(window.view.prompt, "Save to end it", "12")
    click(window.view.prompt, "OK")
    click(fight, "Keep in the library")
    (kept,) = (one for one in window.controller.state.conditions.values() if one.name == "Burning")
    assert (kept.steps[0].amount, kept.save.against, fight.latest.result.keep.isVisible()) == ("1d4", 12, False)
    press("Space")
    type_text("3\n")
    assert (who(window, "Bo").hp, fight.latest.result.result.headline) == (22 - 3, "Bo takes 3 from Burning")
    press("Space")
    assert find(window, "Chance").text() == "45%"
    type_text("12\n")
    assert who(window, "Bo").effects == ()


def test_an_improvised_spell_is_kept_in_one_click_and_casts_alike(window, begin):
    fight = begin()
    do(window, 'Di spell 12 spend 2 at Reef Crab 1 damage 2d4 effect "salt spray" rolled 8 1 2')
    click(fight, "Keep in the library")
    press("4")
    assert power_lines(fight) == {"Salt spray": ("F2", "65% · 2d4", "2 Spirit")}
    assert not fight.latest.result.keep.isVisible()
    press("F2", "2")
    type_text("8\n12\n")
    assert [who(window, f"Reef Crab {n}").hp for n in (1, 2)] == [10 - (3 - 1)] * 2
    assert points(window, "Di", "spirit") == 10 - 2 * 2

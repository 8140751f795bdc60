"""A party that goes off script, followed with real clicks and keys."""

from PySide6.QtWidgets import QApplication

from tests.gui.driving import choose, click, click_row, fill, find, open_dialog, pick, press, texts, type_text
from tests.gui.fighting import click_on, do, move_line, order_of, start_ambush, who


def more(window, title):
    click(window, "More")
    pick(QApplication.activePopupWidget(), title)
    window.activateWindow()
    QApplication.processEvents()


def log(window):
    return "\n".join(map(str, window.controller.campaign.recent(1)[0].lines))


def lost(window, name):
    return who(window, name).max_hp - who(window, name).hp


def test_the_party_splits_pauses_and_resumes(window):
    do(window, "encounter Reef Ambush add 2 Reef Crab")
    fight = window.go("Fight")
    click(fight, "Split the party…")
    dialog = open_dialog(window)
    for name in ("Cy", "Di", "Ed"):
        click(dialog, name)
    click(dialog, "Start")
    window.activateWindow()
    press("Return", "R")
    assert sorted(order_of(fight)) == ["Ana Marín", "Bo", "Reef Crab 1", "Reef Crab 2"]
    more(window, "Pause the fight")
    listed = find(fight, "Prepared encounters")
    assert [line.note for line in listed.lines.rows] == ["Paused in round 1", "Played · 2 × Reef Crab"]
    click_row(listed, 0)
    assert len(order_of(fight)) == 4


def test_a_latecomers_initiative_has_their_modifier(window):
    do(window, "new character Fen", "Fen set initiative 3", "Fen absent")
    start_ambush(window)
    window.controller.run_line("Fen join")
    type_text("12\n")
    places = window.controller.state.fight.lineup
    assert [place.initiative for place in places if place.who == who(window, "Fen").id] == [15]


def test_someone_unprepared_is_added_and_kept(window):
    fight = start_ambush(window)
    more(window, "Add someone unprepared")
    type_text("Eel\n12\n\n9\n")
    assert who(window, "Eel").hp == 12
    do(window, "end")
    click(fight, "Keep an enemy in the bestiary")
    press("Return")
    assert "Eel" in window.controller.campaign.show()["enemies"]


def test_a_group_check(window):
    start_ambush(window)
    more(window, "Group check")
    press("Return", "Return")
    type_text("18\t18\t18\t18\t18\n")
    assert "The group succeeds. 5 of 5" in log(window)


def test_a_called_total_of_19_is_not_a_natural_19(window):
    do(window, "Cy set accuracy 4")
    start_ambush(window)
    window.controller.run_line("Cy attack Reef Crab 1 dealing 1")
    type_text("=19\n")
    assert "15 +4 Accuracy = 19" in log(window)


def test_a_damage_total_is_given_after_the_hit(window):
    start_ambush(window)
    do(window, "Reef Crab 1 set armor 0", "Reef Crab 1 set max hp 40", "Reef Crab 1 heal 40")
    window.controller.run_line("Cy attack Reef Crab 1 rolled 18")
    fill(window, "Total damage", 23)
    press("Return")
    assert lost(window, "Reef Crab 1") == 23


def test_six_crabs_attack_in_one_move(window):
    fight = start_ambush(window, crabs=6)
    before = window.controller.state.characters
    click_on(fight, "Reef Crab 1")
    click_row(fight.moves, fight.moves.lines.rows.index(move_line(fight, "Attack together")))
    assert len(window.controller.session.prompt().questions) == 6
    press("Return")
    type_text("\t".join(["18"] * 6) + "\n")
    press("R")
    for _ in range(6):
        if window.controller.pending:
            press("Return")
    assert sum(line.who.startswith("Reef Crab") for line in window.controller.campaign.recent(1)[0].lines) == 6
    assert window.controller.state.characters != before
    press("Ctrl+Z")
    assert window.controller.state.characters == before


def test_a_past_move_is_corrected_from_the_log(window):
    do(window, "party heal 99", "Cy set armor 0", "Bo damage 9")
    screen = window.go("Log")
    click_row(screen.view, 0)
    click(screen, "Correct its target or amount…")
    dialog = open_dialog(window)
    choose(dialog, "Who?", "Cy")
    fill(dialog, "How much damage?", "lots")
    click(dialog, "Correct")
    assert lost(window, "Bo")
    fill(dialog, "How much damage?", 4)
    click(dialog, "Correct")
    window.activateWindow()
    for _ in range(2):
        press("Return")
    assert (lost(window, "Bo"), lost(window, "Cy")) == (0, 4)


def test_levelling_up_from_the_sheet(window):
    do(window, "new character Gil")
    roster = window.go("Roster")
    roster.reveal(who(window, "Gil"))
    click(roster, "Level up")
    assert "Usually to 15" in texts(window)
    type_text("16\n")
    assert (who(window, "Gil").tier, who(window, "Gil").hp) == (2, 16)


def test_a_squad_is_given_dice(window):
    do(window, "encounter Pool add 2 Reef Crab")
    prep = window.go("Prep")
    fill(prep, "Or dice of enemy 1", "2d4")
    assert (who(window, "Pool").squads[0].dice, who(window, "Pool").squads[0].count) == ("2d4", 5)
    fill(prep, "Count of enemy 1", 3)
    assert (who(window, "Pool").squads[0].dice, who(window, "Pool").squads[0].count) == ("", 3)

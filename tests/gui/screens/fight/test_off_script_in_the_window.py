"""A party that goes off script, followed with real clicks and keys."""

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from tests.gui.driving import choose, click, click_row, fill, find, open_dialog, pick, press, texts, type_text
from tests.gui.fighting import click_on, do, move_line, order_of, row_of, spot, start_ambush, who


def more(window, title):
    click(window, "More")
    pick(QApplication.activePopupWidget(), title)
    window.activateWindow()
    QApplication.processEvents()


def type_line(line):
    press("Ctrl+K")
    type_text(f"{line}\n")


def right_click(window, name, *titles):
    fight = window.go("Play")
    click_on(fight, name)
    at, view = spot(fight, name), fight.order.viewport()
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.mapToGlobal(at)))
    pick(QApplication.activePopupWidget(), *titles)
    window.activateWindow()
    QApplication.processEvents()


def log(window):
    return "\n".join(map(str, window.controller.campaign.recent(1)[0].lines))


def lost(window, name):
    return who(window, name).max_hp - who(window, name).hp


def test_the_party_splits_pauses_and_resumes(window):
    do(window, "encounter Reef Ambush add 2 Reef Crab")
    fight = window.go("Play")
    click(fight, "Split the party…")
    dialog = open_dialog(window)
    for name in ("Cy", "Di", "Ed"):
        click(dialog, name)
    click(dialog, "Start")
    window.activateWindow()
    press("Return", "R")
    assert sorted(order_of(fight)) == ["Ana Marín", "Bo", "Reef Crab 1", "Reef Crab 2"]
    click(fight, "Pause")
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
    assert "% for the group to succeed" in texts(window)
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
    press("Ctrl+Z")
    assert (lost(window, "Bo"), lost(window, "Cy")) == (9 - 2, 0)


def test_levelling_up_from_the_sheet(window):
    do(window, "new character Gil")
    roster = window.go("Roster")
    roster.reveal(who(window, "Gil"))
    click(roster, "Level up")
    dialog = open_dialog(window)
    click(dialog, "Only Gil")
    assert "Pools at Tier 2: usually to 15." in texts(dialog)
    type_text("16\n")
    assert (who(window, "Gil").tier, who(window, "Gil").hp) == (2, 16)


def test_a_squad_is_given_dice(window):
    do(window, "encounter Pool add 2 Reef Crab")
    prep = window.go("Prep")
    fill(prep, "Or dice of enemy 1", "2d4")
    assert (who(window, "Pool").squads[0].dice, who(window, "Pool").squads[0].count) == ("2d4", 5)
    fill(prep, "Count of enemy 1", 3)
    assert (who(window, "Pool").squads[0].dice, who(window, "Pool").squads[0].count) == ("", 3)


def test_the_next_room_wakes_and_its_stragglers_are_delayed_and_then_skipped(window):
    do(window, "encounter Night Raid add Brine Stalker", "encounter Night Raid add 3 Reef Crab round 2")
    fight = start_ambush(window)
    more(window, "Add an encounter")
    type_text("Night\n")
    press("R")
    assert "Brine Stalker" in order_of(fight)
    more(window, "Delay or skip reinforcements")
    press("Return")
    assert "Delayed until round 3: 3 × Reef Crab" in log(window)
    more(window, "Delay or skip reinforcements")
    type_text("Skip\n")
    assert "Not coming: 3 × Reef Crab" in log(window)


def test_dice_are_typed_for_a_count_and_a_crab_is_named(window):
    fight = start_ambush(window)
    type_line("add 1d4+1 Reef Crab initiative 5")
    type_text("2\n")
    assert len(window.controller.state.foes) == 2 + 3
    right_click(window, "Reef Crab 1", "Turns", "Rename")
    type_text("Pinchy\n")
    assert {"Pinchy", "#2"} <= {remark.label for remark in row_of(fight, "Pinchy").remarks}


def test_an_opposed_check_and_an_enemys_save(window):
    fight = start_ambush(window)
    click_on(fight, "Bo")
    press("K")
    choose(window, "Versus", "Reef Crab 1")
    click(window, "OK")
    # Of 400 pairs of faces, 20 tie and half of the rest are his.
    assert "48% for Bo to win" in texts(window)
    type_text("14\t11\n")
    assert "Bo wins against Reef Crab 1 by 3." in log(window)
    type_line("Reef Crab 1 save 12")
    type_text("12\n")
    assert "Reef Crab 1 passes the save" in log(window)


def test_a_line_with_all_that_it_needs_asks_nothing_more(window):
    start_ambush(window, crabs=1)
    for line in ("Ana give Bo Shell glaive", "pause", "resume", "Bo check 15 rolled 19", "Ana attack rolled 18"):
        revision = window.controller.campaign.revision
        type_line(line)
        assert window.controller.campaign.revision != revision, line
    assert "has no weapon, and so deals 1" in log(window)
    assert [weapon.name for weapon in who(window, "Bo").weapons] == ["Anchor maul", "Shell glaive"]


def test_a_refused_line_gives_way_to_the_next_and_a_correction_keeps_its_target(window):
    fight = start_ambush(window)
    do(window, "Reef Crab 1 set armor 0")
    type_line("Reef Crab 9 damage 9")
    type_line("Reef Crab 1 damage 9 half")
    assert lost(window, "Reef Crab 1") == 4
    click_on(fight, "Reef Crab 2")
    type_line("correct damage 5")
    assert (lost(window, "Reef Crab 1"), lost(window, "Reef Crab 2")) == (2, 0)


def test_a_swarms_hp_is_called_its_head_count(window):
    do(window, "encounter Shoal add Needlefish Swarm", "start Shoal level medium")
    assert any("head count" in remark.tip for remark in row_of(window.go("Play"), "Needlefish Swarm").remarks)
    do(window, "end")
    assert "HP: head count" in texts(window.go("Prep", who(window, "Needlefish Swarm")))


def test_a_convergence_and_a_star_berry_are_played_from_the_card(window):
    do(window, "preset convergence on", "preset galley on", "stash set common 1", "Di gets Star Berry")
    fight = start_ambush(window)
    click_on(fight, "Ana Marín")
    click_row(fight.moves, fight.moves.lines.rows.index(move_line(fight, "Convergence")))
    type_text("Prism\nCy\n")
    # Five players get the larger one: 6, less a crab's Armor.
    assert lost(window, "Reef Crab 2") == 6 - 1
    hurt = lost(window, "Di")
    right_click(window, "Di", "Recovery", "Eat a fruit")
    type_text("\n4\n")
    assert lost(window, "Di") == hurt - 4


def test_a_new_character_is_whole_whichever_number_is_typed_first(window):
    do(window, "new character Gil", "new character Hal")
    roster = window.go("Roster", who(window, "Gil"))
    fill(roster, "Max HP", 28)
    roster.reveal(who(window, "Hal"))
    fill(roster, "HP", 18)
    fill(roster, "Spirit", 11)
    gil, hal = who(window, "Gil"), who(window, "Hal")
    assert (gil.hp, hal.hp, hal.max_hp, hal.tidal.pools["spirit"].most) == (28, 18, 18, 11)


def test_a_characters_card_tells_taking_damage_from_dealing_it(window):
    fight = start_ambush(window)
    click_on(fight, "Cy")
    assert not [line.title for line in fight.moves.lines.rows if "damage" in line.title.lower()]
    click(fight, "Take damage")
    type_text("1\n")
    assert window.controller.session.prompt().title == "Cy takes 1"


def test_a_spell_asks_whom_before_its_number(window):
    fight = start_ambush(window)
    click_on(fight, "Di")
    press("M")
    assert "At whom?" in texts(window)


def test_a_new_game_session_in_mid_fight_says_what_is_open(window):
    start_ambush(window)
    pick(window.menuBar(), "Campaign", "New game session…")
    said = texts(open_dialog(window))
    assert ("Reef Ambush is in round 1" in said, "Nothing is open" in said) == (True, False)


def test_the_recent_log_runs_from_newest_to_oldest_within_a_move_too(window):
    fight = start_ambush(window)
    do(window, "Reef Crab 1, Reef Crab 2 damage 3", "Bo aim", "Ana aim")
    assert [line.who for line in find(fight, "Recent log").lines[:3]] == ["Bo", "Reef Crab 2", "Reef Crab 1"]

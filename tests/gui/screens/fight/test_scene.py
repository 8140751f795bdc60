import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ebbtide.model.item import Shop
from ebbtide.model.note import Note
from ebbtide.model.story.people import note_on
from ebbtide.moves.move import call
from ebbtide.session.transfer import create_sample
from tests.gui.driving import choose, click, click_row, fill, find, open_dialog, press, texts, type_text
from tests.gui.fighting import click_on, do, notice, spot, start_ambush, who
from tests.gui.reading_notes import click_words, opened, reads
from tests.playing import changing

PLAN = """[[Vane]] hosts the ball, while the [[Alarm]] runs. Then [[Guards]], by the [[Chandlery]].

| d2 | Trouble |
|---|---|
| 1 | Fog |
| 2 | Rain |
"""


@pytest.fixture
def scene(window):
    do(window, "encounter Guards add 2 Reef Crab", "encounter Unlinked add Reef Crab", "clock Alarm 4 starts Guards")
    window.controller.play(call("save", entity=Shop(0, "Chandlery")))
    window.controller.play(call("save", entity=Note(0, "Vane", "People", "Counts **aloud**.")))
    window.controller.play(call("save", entity=Note(0, "Game session 1", text=PLAN)))
    return window.go("Play")


def clock(window, name):
    return next(one for one in window.controller.state.clocks.values() if one.name == name)


def lines(scene, title):
    return [(line.title, line.note or line.price) for line in find(scene, title).lines.rows]


def test_what_the_plan_links_to_stands_beside_it(window, scene):
    assert reads(scene.notes.page.reader).startswith("Vane hosts the ball")
    assert lines(scene, "People") == [("Vane", "Counts aloud.")]
    assert lines(scene, "Encounters") == [("Guards", "2 × Reef Crab")]
    click_row(find(scene, "Shops and tables"), 0)
    assert find(open_dialog(window), "Open").isChecked()
    click(open_dialog(window), "Done")
    window.activateWindow()
    assert lines(scene, "Shops and tables") == [("Chandlery", "Buy and sell"), ("Trouble", "Roll 1d2")]
    click_row(find(scene, "Shops and tables"), 1)
    assert scene.latest.result.result.headline in ("Trouble: Fog", "Trouble: Rain")
    click_row(find(scene, "People"), 0)
    assert reads(scene.notes.page.reader) == "Counts aloud."
    click(scene, "Game session 1")
    click_words(scene.notes.page.reader, "Alarm")
    assert open_dialog(window).windowTitle() == "Alarm"


def test_the_plan_is_edited_in_place_and_its_letters_make_no_moves(window, scene):
    click(scene, "Edit")
    type_text("Dad has 2 [[Unl\n ")
    press("Esc")
    assert window.controller.pending is None
    assert reads(scene.notes.page.reader).startswith("Dad has 2 Unlinked")
    assert [title for title, _ in lines(scene, "Encounters")] == ["Unlinked", "Guards"]
    press("Space")
    assert window.controller.pending.call.move == "start"


def test_with_no_plan_one_is_begun_in_a_click(window):
    scene = window.go("Play")
    assert find(scene, "Ready encounters…")
    click(scene, "Write a plan")
    type_text("Rain.\n\n")
    click(scene, "Done")
    assert reads(scene.notes.page.reader).startswith("Rain. Opening")


def test_a_clock_is_ticked_shown_and_starts_its_fight(window, scene):
    click(scene, "Tick Alarm")
    press("Shift+T", "Shift+T")
    click(scene, "Take back a tick of Alarm")
    click(scene, "Show Alarm to the players")
    assert (clock(window, "Alarm").filled, clock(window, "Alarm").shown) == (2, True)
    window.view.show_player_screen(quietly=True)
    assert "Alarm: 2 of 4" in window.view.player_screen.accessibleDescription()
    click(scene, "Hide Alarm from the players")
    assert "Alarm" not in window.view.player_screen.accessibleDescription()
    do(window, "tick Alarm 2")
    click(scene, "Start Guards")
    assert window.controller.pending.call == call("start", encounter=who(window, "Guards").id)


def test_a_challenge_is_made_by_keys_and_shows_its_chance(window):
    scene = window.go("Play")
    press("Shift+L")
    dialog = open_dialog(window)
    type_text("Chase")
    choose(dialog, "Kind", "Challenge")
    fill(dialog, "Successes that win", 2)
    fill(dialog, "Failures that lose", 2)
    click(dialog, "Add")
    window.activateWindow()
    click(scene, "Check for Chase")
    press("Return")
    type_text("11\n")
    # Half of a d20's faces reach 11.
    assert "50% to win Chase" in texts(window.view.prompt)
    type_text("11\n")
    assert find(scene, "Chase").accessibleDescription() == "1 of 2, failed 0 of 2 · 75% to win"


def test_selecting_a_character_opens_their_card(window, scene):
    assert not scene.side.card.isVisible()
    click_on(scene, "Ana Marín")
    assert (scene.side.card.isVisible(), find(scene, "Alarm").isVisible()) == (True, True)
    press("Esc")
    assert not scene.side.card.isVisible()
    press("2")
    assert scene.side.card.isVisible()
    QTest.mouseDClick(scene.order.viewport(), Qt.MouseButton.LeftButton, pos=spot(scene, "Cy", "Focus"))
    assert window.controller.pending.call == call("set", who=(who(window, "Cy").id,), field="tidal.pools.focus.now")


@pytest.mark.parametrize("change", [("text_size", "150"), ("theme", "light")])
def test_a_new_look_keeps_the_selection_and_the_open_notes(window, scene, change):
    opened(window, "Game session 1")
    start_ambush(window)
    click(scene, "Notes")
    click(scene, "Game session 1")
    click_words(scene.notes.page.reader, "Vane")
    press("3")
    window.change_look(*change)
    assert find(window, "Notes").isChecked()
    assert window.controller.selection == (who(window, "Cy").id,)
    assert reads(window.go("Play").notes.page.reader) == "Counts aloud."
    assert window.go("Story").page.subject.name == "Game session 1"


def test_eight_characters_fit_in_large_text(window, tmp_path):
    window.show_campaign(create_sample(tmp_path / "Sample.ebbtide"))
    do(window, "Fen, Gil, Hana present", "new scene The Counting Hall")
    window.change_look("text_size", "150")
    scene = window.go("Play")
    assert texts(scene.header).startswith("The Counting Hall\nScene ")
    assert (len(scene.order.rows.rows), scene.order.verticalScrollBar().maximum()) == (8, 0)
    assert find(scene, "The last move")
    do(window, "clock Alarm 6")
    window.resize(1366, 730)
    click_row(scene.order, 1)
    assert scene.side.card.isVisible() and scene.side.scene.isVisible()


def test_a_fight_cannot_start_under_a_waiting_new_scene(window, scene):
    do(window, "Cy prepare Rope")
    click(scene, "New scene")
    waiting = window.controller.pending
    for start in (lambda: click(scene, "Start a fight"), lambda: click_row(find(scene, "Encounters"), 0)):
        start()
        assert window.controller.session.waiting() == [waiting]
        assert "Finish the move in progress first" in notice(window)


def test_an_encounters_notes_are_never_shown_raw(window):
    fight = start_ambush(window)
    written = {"notes": "## Tide\n**Low**, says [[Bo|the cook]].", "way_round": "By the *roof*"}
    window.controller.play(changing(who(window, "Reef Ambush"), **written))
    briefing = find(fight, "The encounter's notes")
    assert briefing.text == "Way round: By the roof\nTide\nLow, says the cook."
    press("Shift+V")
    assert reads(fight.notes.page.reader) == "Tide Low, says the cook. Way round: By the roof"
    window.controller.play(changing(who(window, "Reef Ambush"), notes="It's low.", way_round="By the roof"))
    QApplication.processEvents()
    assert briefing.text == "Way round: By the roof\nIt's low."


def test_a_fight_shows_its_clocks_and_wind_ups_in_each_view(window):
    do(window, "new power Beam: Winds up for 1 round. All enemies. 5 damage.", "teach Beam to Reef Crab")
    do(window, "clock Hull 6 each round")
    fight = start_ambush(window, crabs=1)
    do(window, "Reef Crab cast Beam")
    for is_narrow in (False, True):
        assert find(fight, "Hull").accessibleDescription() == "0 of 6 · ticks each round"
        assert find(fight, "Reef Crab is winding up").accessibleDescription() == "Beam: lands in round 1"
        assert (fight.order.width() < fight.stage.width() / 2) == is_narrow
        press("Shift+V")


def test_a_picture_is_pasted_into_the_plan(window, scene):
    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    picture.fill(0)
    QApplication.clipboard().setImage(picture)
    click(scene, "Edit")
    press("Ctrl+V", "Esc")
    state = window.controller.state
    assert [one.name for one in state.attachments.values()] == ["Pasted picture.png"]
    assert "![[Pasted picture.png]]" in scene.notes.page.subject.text


def test_someone_new_is_linked_where_the_plan_is_being_written(window, scene):
    click(scene, "Edit")
    press("Ctrl+G")
    type_text("Oda\n")
    window.activateWindow()
    click(scene, "Done")
    assert scene.notes.page.subject.text.startswith("[[Oda]][[Vane]]")


def test_those_met_tonight_stand_beside_the_plan(window, scene):
    def people():
        return [name for name, _ in lines(scene, "People")]

    do(window, "meet Oda looks tall", "meet Vane", "Ana contact Pell at the docks rolled 4")
    window.controller.play(changing(note_on(window.controller.state, "Oda"), name="Oda Brack"))
    assert people() == ["Vane", "Oda Brack", "Pell"]
    do(window, "Bo owes Vane 2")
    assert lines(scene, "People")[0][1].startswith("Bo owes them 2 checks")
    do(window, "new session", "meet Oda Brack")
    assert people() == ["Oda Brack"]


def test_with_only_skills_to_roll_a_challenge_takes_a_skill_check(window, scene):
    do(window, "game tidal off", "challenge Climb 4 before 3", "Bo skill d4 against 12 for Climb rolled 9 1")
    press("1", "Esc")
    click(scene, "Check for Climb")
    wanted = call("skill", who=window.controller.selection[0], challenge=clock(window, "Climb").id, against=12)
    assert window.controller.pending.call == wanted


def test_columns_that_are_rolled_separately_are_headed_once(window):
    text = "| d2 each | Thing | Owner |\n|-|-|-|\n| 1-2 | A key | A cook |\n"
    window.controller.play(call("save", entity=Note(0, "Game session 1", text=text)))
    scene = window.go("Play")
    click_row(find(scene, "Shops and tables"), 0)
    assert scene.latest.result.result.headline == "Thing: A key · Owner: A cook"

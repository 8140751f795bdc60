import re

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide.views.player_copies import players_story
from ebbtide.views.player_view import player_view
from tests.gui.driving import click, click_row, find, open_dialog, pick, press, texts
from tests.gui.fighting import do, whose_turn
from tests.gui.reading_notes import click_words, hover_over, opened, reads, text_of
from tests.paper import pdf_pages
from tests.playing import changing, named

NOTE = "Handouts/The ringer's note"


def test_a_link_shows_a_card_and_leads_to_its_thing(window):
    story = opened(window, "Places/The Sunken Stair")
    reader = story.page.reader
    assert "Boss · 125 HP · toll 2d8" in hover_over(reader, "The Drowned Bell")
    assert "The town is roped to its own sea wall" in hover_over(reader, "Limpet Quay")
    click_words(reader, "The Drowned Bell")
    assert window.view.current == "Prep"
    window.go("Story")
    click_words(reader, "Limpet Quay")
    assert story.page.title.text() == "Limpet Quay"


def test_dice_and_tables_roll_into_the_log(window):
    reader, campaign = opened(window, "Places/The Sunken Stair").page.reader, window.controller.campaign
    click_words(reader, "1d4+2")
    (face,) = campaign.next_undo().throws[0].faces
    assert f"1d4+2 → {face + 2} hours" in reads(reader)
    opened(window, "Places/Limpet Quay")
    click_words(reader, "Roll 1d6")
    (face,) = campaign.next_undo().throws[0].faces
    rows = ("The ebb has", "The ebb has", "Someone is buying", "Turtles are", "The gulls", "A bell was")
    assert str(campaign.next_undo().lines[0]).startswith(f"Rumour: {rows[face - 1]}")


def test_a_box_is_ticked_where_it_stands(window):
    before = text_of(window, "Quests/Find the ringer")
    click_words(opened(window, "Quests/Find the ringer").page.reader, "☐")
    assert text_of(window, "Quests/Find the ringer") == before.replace("[ ] Find", "[x] Find")


def test_a_linked_encounter_is_forecast_and_started(qtbot, window):
    window.controller.play(call("save", entity=Note(0, "Tonight", text="[[Poachers on the Flats]]")))
    reader = opened(window, "Tonight").page.reader
    qtbot.waitUntil(lambda: bool(re.search(r"\d+% to win · \d\.\d rounds", reads(reader))))
    click_words(reader, "Start")
    assert window.view.current == "Play"
    assert window.controller.pending.call == call("start", encounter=named(window.controller.state, "Poachers").id)


def test_a_pinned_note_and_the_encounters_own_stand_beside_the_fight(window):
    do(window, "start First Landing")
    click(opened(window, "Places/The Sunken Stair"), "Pin to the Play screen")
    fight = window.go("Play")
    click(fight, "Notes")
    reader, turn = fight.notes.page.reader, whose_turn(window)
    assert reader.isVisible()
    click_words(reader, "Limpet Quay")
    assert "Talk on the quay" in reads(reader)
    press("Space")
    assert window.controller.pending or whose_turn(window) != turn
    window.controller.cancel()
    click(fight, "Encounter")
    window.controller.play(changing(named(window.controller.state, "The First Landing"), notes="They sing."))
    assert reads(reader).startswith("They sing. Surge on the steps: 1d4 damage")
    click(fight, "Table")
    assert not reader.isVisible()
    click(fight, "Notes")
    click(fight, "The Sunken Stair")
    assert "Steps as wide as a street" in reads(reader)


def test_a_note_is_previewed_handed_out_and_put_away(window):
    story = opened(window, NOTE)
    assert "knows the handwriting" in reads(story.page.reader)
    click(story, "As players")
    assert reads(story.page.reader).endswith("Take what you can up the hill.")
    assert not players_story(window.controller.state).handouts
    click(story, "Show players")
    assert "secret parts left out" in texts(window.view.prompt)
    assert player_view(window.controller.state).showing is None
    press("Return")
    assert player_view(window.controller.state).showing.title == "The ringer's note"
    assert "On the player screen" in texts(story) + story.page.where.text()
    click_row(find(window.go("Play"), "On the player screen"), 0)
    view = player_view(window.controller.state)
    assert (view.showing, len(players_story(window.controller.state).handouts)) == (None, 1)


def test_a_handout_prints_without_its_secrets_unless_asked(window, choose_file, tmp_path):
    story = opened(window, NOTE)
    for players in (True, False):
        click(story.page, "More")
        pick(QApplication.activePopupWidget(), "Print…")
        dialog = open_dialog(window)
        if not players:
            click(dialog, "For players")
        choose_file(path := tmp_path / "note.pdf")
        click(dialog, "Save PDF…")
        (page,) = pdf_pages(path)
        assert "Once for the flood" in page
        assert ("handwriting" in page, "slack tide" in page) == (not players, not players)


def test_html_is_not_run_and_no_picture_is_loaded_from_elsewhere(window, tmp_path):
    red = QImage(200, 200, QImage.Format.Format_RGB32)
    red.fill("#ff0000")
    red.save(str(path := tmp_path / "red.png"))
    text = f'<b>plain</b> <img src="{path}">\n\n![a]({path}) ![b]({path.as_uri()}) ![[{path}]] [[<h1>x</h1>]]'
    window.controller.play(call("save", entity=Note(0, "Marked up", text=text)))
    reader = opened(window, "Marked up").page.reader
    assert reads(reader).startswith("plain ") and "<img" not in reads(reader) and str(path) in reads(reader)
    assert "<h1>x</h1>" in hover_over(reader, "<h1>")
    drawn = reader.grab().toImage()
    assert "#ff0000" not in {drawn.pixelColor(x, y).name() for x in range(0, 600, 20) for y in range(0, 400, 20)}


def test_a_very_long_note_is_read_a_part_at_a_time(window):
    text = "[[#The end]]\n\n" + "".join(f"Line {number}.\n\n" for number in range(1, 1100)) + "## The end\n"
    window.controller.play(call("save", entity=Note(0, "Saga", text=text)))
    reader = opened(window, "Saga").page.reader
    assert "Line 499." in reads(reader) and "Line 500." not in reads(reader)
    click(reader, "Later")
    assert "Line 500." in reads(reader) and reader.place.text() == "Part 2 of 3"
    click(reader, "Earlier")
    click_words(reader, "The end")
    assert reads(reader).endswith("The end") and not reader.later.isEnabled()
    reader.show_words("750")
    assert reader.view.textCursor().selectedText() == "750"
    assert not opened(window, "Places/Limpet Quay").page.reader.later.isVisible()

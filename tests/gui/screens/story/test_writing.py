from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication

from ebbtide.moves.move import call
from ebbtide.views.story.templates import shipped
from ebbtide_gui.screens.story.workspace import StoryWorkspace
from tests.gui.driving import click, fill, open_dialog, pick, press, shown, texts, type_text
from tests.gui.fighting import do, notice
from tests.gui.reading_notes import click_title, click_words, opened, reads, text_of, titles


def menu(window, *names):
    pick(QApplication.activePopupWidget(), *names)
    window.activateWindow()
    QApplication.processEvents()


def test_looking_at_notes_changes_none_of_them(window, story):
    before = window.controller.state
    click(story, "Write")
    window.change_look("theme", "light")
    story = window.go("Story")
    click_title(story.tree, "Places", "Limpet Quay", "The Sunken Stair")
    window.go("Play")
    assert window.controller.state is before


def test_an_empty_story_says_what_to_do(qtbot, controller):
    for key in list(controller.state.notes):
        controller.play(call("discard", key=key))
    story = shown(qtbot, StoryWorkspace(controller))
    assert "The story begins here" in texts(story)
    click(story, "Plan a game session")
    assert [note.path for note in controller.state.notes.values()] == ["Game sessions/Game session 4"]


def test_a_note_is_begun_from_a_template_and_linked_as_it_is_typed(qtbot, window, story):
    click(story, "New")
    menu(window, "NPC")
    type_text("Wick\n")
    assert text_of(window, "People/Wick") == next(one.text for one in shipped() if one.name == "NPC")
    press("Ctrl+End")
    type_text("\n- Brother of [[tams")
    assert story.page.editor.choices.isVisible()
    type_text("\n\nFears [[old und\n, [[pell\n and [[keelb\n")
    written = "- Brother of [[Tamsin Sculler]]\n- Fears [[Old Undertow]], [[Pell the lamplighter]] and [[Keelbreaker]]"
    # No key leaves the field: it is the pause that saves.
    qtbot.waitUntil(lambda: text_of(window, "People/Wick").endswith(written))
    click_title(story.tree, "Tamsin Sculler")
    assert titles(story.related.backlinks) == ["Limpet Quay", "The ringer's note", "Game session 4", "Wick"]
    click_title(story.related.backlinks, "Wick")
    assert story.page.title.text() == "Wick"


def test_links_follow_a_rename_and_one_undo_takes_it_back(window):
    before = window.controller.state.notes
    story = opened(window, "Places/The Sunken Stair")
    fill(story, "Title", "The Drowned Steps")
    assert "[[The Drowned Steps|the Stair]]" in text_of(window, "People/Tamsin Sculler")
    window.controller.undo()
    assert window.controller.state.notes == before
    fill(story, "Title", "Steps #2")
    assert notice(window) == "A title cannot hold #, because no link could name it."


def test_a_note_and_a_folder_are_moved(window):
    story = opened(window, "Places/Limpet Quay")
    click(story.page, "More")
    menu(window, "Move to a folder…")
    open_dialog(window)
    press("Ctrl+A")
    type_text("Places / Coast\n")
    assert "Talk on the quay" in text_of(window, "Places/Coast/Limpet Quay")
    assert story.tree.current.title == "Limpet Quay"
    window.activateWindow()
    story.tree.customContextMenuRequested.emit(story.tree.visualRect(story.tree.rows.index_of("Places")).center())
    menu(window, "Rename or move the folder…")
    open_dialog(window)
    press("Ctrl+A")
    type_text("Atlas\n")
    paths = {note.path for note in window.controller.state.notes.values()}
    assert paths >= {"Atlas/Coast/Limpet Quay", "Atlas/The Sunken Stair"}


def test_a_link_to_nothing_begins_its_note_and_back_returns(window, story):
    click(story, "Write")
    press("Ctrl+End")
    type_text("\nAsk at [[Places/The Wet Dog]]")
    press("Ctrl+E")
    click_words(story.page.reader, "Places/The Wet Dog")
    type_text("An inn.")
    click(story, "Back")
    assert (text_of(window, "Places/The Wet Dog"), story.page.title.text()) == ("An inn.", "Game session 4")


def test_a_pasted_picture_is_stored_once_and_drawn(window, story):
    image = QImage(40, 20, QImage.Format.Format_RGB32)
    image.fill("red")
    QGuiApplication.clipboard().setImage(image)
    click(story, "Write")
    press("Ctrl+V", "Ctrl+V", "Ctrl+E")
    QGuiApplication.clipboard().clear()
    (picture,) = window.controller.state.attachments.values()
    assert text_of(window, "Game sessions/Game session 4").count("![[Pasted picture.png]]") == 2
    assert story.page.reader.document.image(picture.digest).size() == image.size()
    click_words(story.page.reader, "Show this picture")
    assert window.controller.state.shown == picture


def test_one_search_covers_notes_library_bestiary_and_log(window, story):
    do(window, "note Heard a bell at noon")
    press("Ctrl+F")
    type_text("bell")
    found = {row.title: row.note for row in story.finds.rows.rows}
    assert (found["Limpet Quay"], found["The Drowned Bell"], found["The Bell Chamber"]) == (
        "Places",
        "Enemy",
        "Encounter",
    )
    click_title(story.finds, next(title for title, kind in found.items() if kind == "Log"))
    assert [str(entry.lines[0]) for entry in window.view.workspaces["Log"].model.rows] == ["Heard a bell at noon"]
    press("Ctrl+Shift+F")
    type_text("keelb")
    assert [(row.title, row.note) for row in story.finds.rows.rows] == [("Keelbreaker", "Power")]
    press("Escape")
    type_text("#place")
    assert sorted(titles(story.finds)) == ["Limpet Quay", "The Sunken Stair"]


def test_the_command_bar_finds_a_note_by_its_alias(window):
    press("Ctrl+K")
    type_text("the quay\n")
    assert (window.view.current, window.go("Story").page.title.text()) == ("Story", "Limpet Quay")


def test_contacts_creditors_and_missions_are_people_and_quests(window, story):
    click_title(story.tree, "People", "Quests", "Pell the lamplighter")
    assert "Friendly · The customs house · Known by Ana Marín" in texts(story)
    assert "pickled limes" in reads(story.page.reader)
    assert titles(story.related.backlinks) == ["Limpet Quay"]
    click_title(story.tree, "the harbour master")
    assert "Ana Marín owes them 2 checks" in texts(story)
    click_title(story.tree, mission := "Recover Fen's Grandmother's oar")
    click(story, "Write a note on this")
    assert "Asked by" in text_of(window, f"Quests/{mission}")
    assert "was Shattered at the Forge" in texts(story)
    assert titles(story.tree).count(mission) == 1

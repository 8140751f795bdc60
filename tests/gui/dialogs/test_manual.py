"""Help → Manual."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest

from ebbtide.views import manual
from ebbtide.views.story.blocks import every_span
from ebbtide_gui.dialogs.manual import ManualDialog
from ebbtide_resources import manual_folder
from tests.gui.driving import click, click_row, open_dialog, pick, press, shown_window, texts, type_text
from tests.gui.inspecting import settle


@pytest.fixture
def dialog(qtbot):
    """With no campaign open."""
    window = shown_window(qtbot)
    window.start()
    pick(window.menuBar(), "Help", "Manual…")
    yield open_dialog(window)
    window.close()


def turn_to(dialog, title):
    click_row(dialog.contents, [item.name for item in dialog.contents.items.rows].index(title))


def click_words(dialog, words):
    page = dialog.page
    cursor = page.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    page.setTextCursor(cursor)
    page.ensureCursorVisible()
    scrolled = page.verticalScrollBar().value()
    QTest.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=page.cursorRect().center())
    settle()
    return scrolled


def top_line(dialog):
    return dialog.page.cursorForPosition(QPoint(20, 14)).block().text()


def test_the_contents_have_every_page_and_each_link_finds_its_heading():
    pages = [entry.page for entry in manual.contents()]
    assert sorted(pages) == ["README.md", *sorted(f"docs/{one.name}" for one in manual_folder().glob("docs/*.md"))]
    sections = [section for page in pages for section in manual.sections_of(page)]
    links = {
        manual.place_of(span.link, section.place.page)
        for section in sections
        for span in every_span(section.blocks)
        if span.link.partition("#")[0].endswith(".md") or span.link.startswith("#")
    }
    assert manual.Place("docs/files.md", "backups") in links
    assert links - {section.place for section in sections} == set()


def test_each_page_is_drawn_with_its_pictures(dialog):
    for entry in manual.contents():
        turn_to(dialog, entry.title)
        source = (manual_folder() / entry.page).read_text(encoding="utf-8")
        assert dialog.page.toPlainText().startswith(source.splitlines()[0].removeprefix("# "))
        assert dialog.page.toHtml().count("<img") == source.count("](pictures/") + source.count("](docs/pictures/")


def test_a_page_is_drawn_again_once_for_a_new_width_and_then_left_alone(qtbot, dialog):
    with qtbot.waitSignal(dialog.page.textChanged):
        dialog.resize(dialog.width() - 40, dialog.height())
    with qtbot.assertNotEmitted(dialog.page.textChanged, wait=200):
        pass


def test_a_search_goes_to_the_heading_and_marks_the_word(dialog):
    type_text("BACKUPS\n")
    assert dialog.isVisible()
    click_row(dialog.contents, [item.name for item in dialog.contents.items.rows].index("Backups"))
    assert top_line(dialog) == "Backups"
    assert {mark.cursor.selectedText().lower() for mark in dialog.page.extraSelections()} == {"backups"}
    press("Ctrl+F")
    type_text(" zebra")
    assert "Nothing has all of those words" in texts(dialog)


def test_a_gms_pages_are_found_before_a_programmers():
    pages = [section.place.page for section in manual.search("engine")]
    assert pages.index("docs/forecast.md") < pages.index("docs/architecture.md")


def test_words_side_by_side_are_found_before_words_apart():
    together = ["random table" in section.words for section in manual.search("Random  table")]
    assert together[0] and not together[-1]


def test_a_link_goes_to_its_heading_and_back_returns(dialog):
    turn_to(dialog, "The GM's guide")
    scrolled = click_words(dialog, "backups")
    assert (top_line(dialog), dialog.contents.current.page) == ("Backups", "docs/files.md")
    click(dialog, "Back")
    assert (dialog.page.place.page, dialog.page.verticalScrollBar().value()) == ("docs/guide.md", scrolled)


def test_a_web_address_is_written_out_and_opens_nothing(dialog, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: pytest.fail(f"{url} was opened"))
    turn_to(dialog, "Rules and rulings")
    assert "(https://tidal.dehleez.club)" in dialog.page.toPlainText()
    assert 'href="http' not in dialog.page.toHtml()
    click_words(dialog, "tidal.dehleez.club")
    assert dialog.page.place.page == "docs/rules.md"


def test_it_opens_once_and_leaves_the_window_usable(dialog):
    window = dialog.parentWidget()
    pick(window.menuBar(), "Help", "Manual…")
    assert window.findChildren(ManualDialog) == [dialog]
    assert not dialog.isModal()


def test_a_word_far_below_its_heading_is_brought_into_sight(dialog):
    dialog.resize(900, 400)
    settle()
    type_text("initiative")
    for row in range(3):
        click_row(dialog.contents, row)
        page = dialog.page
        assert any(page.viewport().rect().contains(page.cursorRect(one.cursor)) for one in page.extraSelections())


def test_after_enter_the_arrows_go_through_what_was_found_and_typing_goes_on(dialog):
    type_text("backups\n")
    press("Down")
    assert dialog.contents.currentIndex().row() == 1
    type_text(" folder\n")
    press("Backspace")
    assert dialog.search.text() == "backups folde"


def test_a_search_finds_the_starts_of_words(dialog):
    type_text("move folder")
    assert dialog.contents.current.anchor == "move-a-note-or-a-folder"
    starts = [mark.cursor.selectionStart() for mark in dialog.page.extraSelections()]
    assert starts and not any(dialog.page.document().characterAt(at - 1).isalpha() for at in starts)
    assert manual.search("bsidian") == []

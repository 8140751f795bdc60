"""What is put into a secret stays in it."""

import pytest
from PySide6.QtGui import QGuiApplication, QImage

from ebbtide.views.player_copies import as_if_shared
from ebbtide.views.story.blocks import every_block, plain
from ebbtide.views.story.cards import as_the_gm_reads
from tests.gui.driving import click, press, type_text

PARAGRAPHS = "hush one\r\n\r\n# hush two\n\n- hush three"


@pytest.fixture
def page(story):
    """An empty note, open for writing."""
    click(story, "Write")
    press("Ctrl+A", "Delete")
    yield story.page
    QGuiApplication.clipboard().clear()


def paste(text):
    QGuiApplication.clipboard().setText(text)
    press("Ctrl+V")


def players_get(page):
    press("Ctrl+E")
    blocks = as_if_shared(page.controller.state, page.subject).blocks
    return [plain(block.spans) or block.kind for block in every_block(blocks)]


def test_pasted_paragraphs_a_picture_a_table_and_a_callout_stay_in_the_secret(page):
    type_text("Before")
    click(page, "Secret")
    paste(PARAGRAPHS)
    image = QImage(40, 20, QImage.Format.Format_RGB32)
    image.fill("red")
    QGuiApplication.clipboard().setImage(image)
    press("Ctrl+V")
    click(page, "Table")
    click(page, "Read aloud")
    type_text("hush aloud\n\nhush again\n- hush item\n\nhush last\n\nAfter")
    assert players_get(page) == ["Before", "After"]
    secret = as_the_gm_reads(page.controller.state, page.subject, page.subject.text)[1]
    kinds = ["paragraph", "heading", "item", "picture", "table", "callout", "paragraph", "item", "paragraph"]
    assert [block.kind for block in secret.blocks] == kinds


@pytest.mark.parametrize(
    ("secret", "keys"),
    [
        ("> [!secret]\n> hush\n> hush", ("Home",)),
        ("> [!secret]\n> hush\n> hush", ("Home", "Return")),
        ("> [!secret]\n> hush\n> hush", ("Up", "End", "Return", "Return")),
        ("> [!secret]\n> hush\n> hush", ("Up", "End", "Shift+Return", "Shift+Return")),
        ("> [!secret]\n> hush", ("Shift+Left", "Return")),
        ("> [!secret]\n> hush\nhush", ()),
        ("- [ ] > [!secret] hush", ("Return",)),
        ("%%hush%%", ("Left", "Left")),
    ],
)
def test_wherever_the_cursor_is_in_a_secret_what_is_added_stays_there(page, secret, keys):
    paste(f"Before\n\n{secret}")
    press(*keys)
    paste(PARAGRAPHS)
    click(page, "Table")
    assert players_get(page) == ["Before"]


def test_secret_takes_in_every_selected_paragraph(page):
    paste(f"Before\n{PARAGRAPHS}\nAfter")
    press("Up", "End", *["Shift+Up"] * 4, "Shift+Home")
    click(page, "Secret")
    assert players_get(page) == ["Before", "After"]


@pytest.mark.parametrize("start", [(), ("Down", "Down"), ("Down", "Down", "Right", "Right")])
def test_read_aloud_over_part_of_a_secret_leaves_all_of_it_secret(page, start):
    paste("Before\n\n> [!secret]\n> hush\n> hush\n> hush")
    press("Ctrl+Home", *start, *["Shift+Down"] * (1 if start else 3), "Shift+End")
    click(page, "Read aloud")
    assert page.editor.toPlainText().count("hush") == 3
    assert set(players_get(page)) <= {"callout", "Before"}


def test_what_the_players_would_not_get_is_tinted(qtbot, page):
    paste("🐟 Open %%a%% open\n\n> [!gm]\n> b\n\nOpen")
    tinted = ["%%a%%", "> [!gm]\u2029> b"]
    qtbot.waitUntil(lambda: [part.cursor.selectedText() for part in page.editor.extraSelections()] == tinted)

"""Obsidian's syntax in the reader and on paper."""

import re

import pytest
from pypdfium2 import PdfDocument, raw
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from ebbtide import Campaign
from ebbtide.exchange.notes.folder import read_folder
from ebbtide.session.transfer import notes_intake, take_in
from ebbtide.views.sheets.story import note_sheet
from ebbtide_gui.startup.main import main
from tests.gui.driving import press
from tests.gui.fighting import notice
from tests.gui.reading_notes import click_words, opened, reads, text_of
from tests.paper import pdf_pages
from tests.storytelling import DRAWING, make_folder, note_at, with_notes


def filled(colour, width, height):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(colour)
    image.save(buffer, "PNG")
    return buffer.data().data()


def bring_in(window, tmp_path, files):
    folder = read_folder(make_folder(tmp_path / "Vault", files))
    window.controller.begin(notes_intake(window.controller.campaign, folder).move)


def campaign_of(tmp_path, files):
    with Campaign.create(path := tmp_path / "Vault.ebbtide") as campaign:
        take_in(campaign, notes_intake(campaign, read_folder(make_folder(tmp_path / "Vault", files))))
    return str(path)


def test_a_drawing_and_a_picture_in_a_table_are_drawn_and_nothing_that_they_name(window, tmp_path):
    (red := tmp_path / "red.png").write_bytes(filled("#ff0000", 80, 40))
    drawing = DRAWING.replace(b"</svg>", f'<image href="{red}" width="40" height="40"/></svg>'.encode())
    text = "![[seal.svg]]\n\n| Who | Face |\n|-|-|\n| Oda | ![[oda.png\\|40]] |"
    bring_in(window, tmp_path, {"Case.md": text, "seal.svg": drawing, "oda.png": filled("#0000ff", 90, 90)})
    drawn = opened(window, "Case").page.reader.grab().toImage()
    colours = {drawn.pixelColor(x, y).name() for x in range(0, 400, 10) for y in range(0, 300, 10)}
    assert colours & {"#ff0000", "#00ff00", "#0000ff"} == {"#00ff00", "#0000ff"}


def test_a_table_rolls_the_table_that_it_calls_from_its_own_note(window, tmp_path):
    gems = "| d1 | Find |\n|-|-|\n| 1 | A `dice: [[#^gem]]` ring |\n^find\n\n- jade\n\n^gem"
    bring_in(window, tmp_path, {"Case.md": "![[Gems#^find]]\n\n`dice: [[Gems#^gem]]`", "Gems.md": gems})
    reader = opened(window, "Case").page.reader
    click_words(reader, "Roll 1d1")
    assert window.controller.campaign.next_undo().lines[0].text == "Find: A jade ring"
    assert notice(window) == "Find: A jade ring (1d1 rolls 1, 1d1 rolls 1)"
    click_words(reader, "roll on Gems")
    assert "roll on Gems › gem → jade" in reads(reader)
    click_words(reader, "Keep as a note")
    assert text_of(window, "Rolled/A jade ring").startswith("A jade ring\n")
    click_words(reader, "Give…")
    press("2")
    assert "A jade ring" in [item.name for item in window.controller.state.present[1].gear]


@pytest.mark.parametrize("part", ["^well", "Room 3 The Well"])
def test_a_link_scrolls_to_its_block_or_heading(window, tmp_path, part):
    keep = "Dust\n\n" * 80 + "## Room 3: The Well\n\nIt is dry. ^well\n\n" + "Dust\n\n" * 80
    bring_in(window, tmp_path, {"Case.md": f"[[Keep#{part}|there]]", "Keep.md": keep})
    reader = opened(window, "Case").page.reader
    click_words(reader, "there")
    cursor = reader.view.document().find("It is dry.")
    assert 0 <= reader.view.cursorRect(cursor).top() < 100


def test_a_cancelled_task_is_cleared_by_a_click(window, tmp_path):
    bring_in(window, tmp_path, {"Case.md": "- [-] Row"})
    click_words(opened(window, "Case").page.reader, "☒")
    assert text_of(window, "Case") == "- [ ] Row"


@pytest.mark.parametrize("size", [(200, 300), (2000, 3000)])
def test_a_picture_prints_in_its_box_on_the_same_page(qapp, tmp_path, size):
    text = "<p>One <b>line</b>.[^1]</p>\n\n> [!info] Tower\n> From the sea.\n> ![[tower.png]]\n\n[^1]: Oda"
    path = campaign_of(tmp_path, {"Case.md": text, "tower.png": filled("#0000ff", *size)})
    out = tmp_path / "Case.pdf"
    assert main(["print", path, str(out), "--note", "Case"]) == 0
    assert pdf_pages(out)[0].startswith("Case One line. [1] INFO · Tower From the sea.")
    with PdfDocument(out) as pdf:
        assert len(list(pdf[0].get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))) == 1


def test_notes_of_one_title_are_printed_by_their_paths(qapp, tmp_path, capsys):
    path = campaign_of(tmp_path, {"Case.md": "Top.", "Plans/Case.md": "Before.", "Played/Case.md": "After."})
    out = tmp_path / "Case.pdf"
    assert main(["print", path, str(out), "--note", "Case"]) == 1
    assert "/Case, Plans/Case or Played/Case" in capsys.readouterr().err
    for name, words in (("/Case", "Top."), ("Played/Case", "After.")):
        assert main(["print", path, str(out), "--note", name]) == 0
        assert words in pdf_pages(out)[0]


def test_boxes_within_boxes_are_drawn_only_so_deep(window, tmp_path):
    bring_in(window, tmp_path, {"Case.md": "<blockquote>down " * 12 + "bottom"})
    reader = opened(window, "Case").page.reader
    assert reads(reader) == "down " * 12 + "bottom"
    assert reader.document.toHtml().count("<table") < 10


ALOUD = "Plain\n\n> [!read-aloud]\n> Bells %%aside%%\n> > [!secret]\n> > Hush\n>\n> Gulls"


def test_a_secret_in_a_read_aloud_box_is_not_set_large(window, tmp_path):
    bring_in(window, tmp_path, {"Case.md": ALOUD})
    document = opened(window, "Case").page.reader.view.document()
    words = ("Plain", "Bells", "aside", "Hush", "Gulls")
    size = {word: document.find(word).charFormat().font().pixelSize() for word in words}
    assert size["Plain"] == size["Hush"] == size["aside"] < size["Bells"] == size["Gulls"]


def test_a_secret_in_a_read_aloud_box_is_not_printed_large():
    state = with_notes({"Case": ALOUD})
    printed = repr(note_sheet(state, note_at(state, "Case").id, players=False))
    style = {word: re.search(rf"{word}.*?style='(\w+)'", printed)[1] for word in ("Hush", "Gulls")}
    assert style == {"Hush": "prose", "Gulls": "aloud"}

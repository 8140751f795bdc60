import pytest
from pypdfium2 import PdfDocument, raw
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from ebbtide.model.note import Attachment, Note
from ebbtide.moves.move import call
from ebbtide_gui.printing.order import Order
from ebbtide_gui.printing.pages import Printout
from ebbtide_gui.printing.pdf import save_pdf
from tests.paper import pdf_pages

ZOOM = 3


@pytest.fixture
def printed(qapp, campaign, tmp_path):
    def path_of(name, text, players=False):
        campaign.play(call("save", entity=Note(0, "Bell", name, text)))
        order = Order("note", note=max(campaign.state.notes), players=players, paper="a4")
        save_pdf(campaign, Printout(campaign, order), tmp_path / f"{name}.pdf")
        return tmp_path / f"{name}.pdf"

    return path_of


@pytest.mark.parametrize("mark", ["**", "*", "~~", "=="])
@pytest.mark.parametrize("around", ["It rings.  \n𝐀𝐁𝐂𝐃 and it is {}", "| Who | Is |\n|-|-|\n| Pell | never {} |"])
def test_emphasis_changes_its_own_word_and_nothing_else(printed, around, mark):
    plain, marked = (printed(name, around.format(f"{one}alive{one}")) for name, one in (("a", ""), ("b", mark)))
    assert pdf_pages(plain) == pdf_pages(marked)
    with PdfDocument(plain) as before, PdfDocument(marked) as after:
        words = before[0].get_textpage()
        first, count = words.search("alive").get_next()
        left, right = words.get_charbox(first)[0], words.get_charbox(first + count - 1)[2]
        changed = before[0].render(ZOOM).to_numpy() != after[0].render(ZOOM).to_numpy()
    across = changed.any(axis=(0, 2)).nonzero()[0] / ZOOM
    assert (across.min(), across.max()) == (pytest.approx(left, abs=3), pytest.approx(right, abs=3))


def add_picture(campaign, name, width, height):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0x336699)
    image.save(buffer, "PNG")
    campaign.play(call("save", entity=Attachment(0, name, digest=campaign.add_portrait(buffer.data().data()))))


def test_a_handout_has_no_footer_and_the_gms_copy_has(printed):
    assert pdf_pages(printed("a", "Come at dusk.", players=True)) == ["Bell Come at dusk."]
    assert "Made with Ebbtide" in pdf_pages(printed("b", "Come at dusk."))[0]


def test_a_task_has_a_drawn_box(printed):
    path = printed("a", "- [ ] Ring it\n- [x] Find it", players=True)
    assert pdf_pages(path) == ["Bell Ring it Find it"]
    with PdfDocument(path) as pdf:
        # Two boxes and one cross.
        assert len(list(pdf[0].get_objects([raw.FPDF_PAGEOBJ_PATH]))) == 3


def test_what_is_embedded_prints_as_its_card_but_not_for_players(printed, campaign):
    campaign.do('encounter Ambush add 2 "Brine Stalker"')
    text = "![[Reef Crab]] and ![[Ambush]] ![[Bo]]"
    page = pdf_pages(printed("a", text))[0]
    assert [words in page for words in ("Soft underside", "Brine Stalker × 2", "HP 22 / 26")] == [True] * 3
    assert pdf_pages(printed("b", text, players=True)) == ["Bell and"]


@pytest.mark.parametrize(
    ("size", "words", "paper"), [((1200, 600), 5, 842), ((600, 900), 5, 595), ((1200, 600), 900, 595)]
)
def test_a_wide_picture_turns_a_page_that_then_holds_the_whole_note(printed, campaign, size, words, paper):
    add_picture(campaign, "map.png", *size)
    with PdfDocument(printed("a", "![[map.png]]\n\n" + "tide " * words, players=True)) as pdf:
        assert round(pdf[0].get_width()) == paper


@pytest.mark.parametrize("before", [0, 20, 34])
def test_a_picture_in_a_callout_stays_in_its_box_with_its_title(printed, campaign, before):
    add_picture(campaign, "tower.png", 700, 1300)
    with PdfDocument(printed("a", "Line.\n\n" * before + "> [!note] The tower\n> ![[tower.png]]")) as pdf:
        [picture] = pdf[len(pdf) - 1].get_objects([raw.FPDF_PAGEOBJ_IMAGE])
        [frame] = pdf[len(pdf) - 1].get_objects([raw.FPDF_PAGEOBJ_PATH])
        margins = [inner - outer for inner, outer in zip(picture.get_bounds(), frame.get_bounds(), strict=True)]
        assert min(margins[:2]) > 2 and max(margins[2:]) < -2
        assert "The tower" in pdf[len(pdf) - 1].get_textpage().get_text_range()

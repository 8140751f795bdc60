import pytest
from pypdfium2 import PdfDocument

from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide_gui.printing.order import Order
from ebbtide_gui.printing.pages import Printout
from ebbtide_gui.printing.pdf import save_pdf
from tests.paper import pdf_pages

ZOOM = 3


@pytest.fixture
def printed(qapp, campaign, tmp_path):
    def path_of(name, text):
        campaign.play(call("save", entity=Note(0, "Bell", name, text)))
        save_pdf(campaign, Printout(campaign, Order("note", note=max(campaign.state.notes))), tmp_path / f"{name}.pdf")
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

import pytest
import segno
from pypdfium2 import PdfDocument

from ebbtide import Refusal
from ebbtide_gui.printing.pdf import write_pdf
from tests.gui.driving import click, open_dialog
from tests.gui.hosting import scan, turn_on
from tests.paper import pdf_pages


def code_on(page, size):
    """Read the modules of the code in the top right corner, as a camera would."""
    dark = page.render(scale=6, grayscale=True).to_numpy()[: 6 * 150] < 128
    right = dark[: 6 * 70].any(axis=0).nonzero()[0][-1]
    top = dark[:, right - 2].argmax()
    # The squares in its corners are seven modules wide, which tells roughly where the left edge is.
    rough = right - int(dark[top + 2, right - 1 :: -1].argmin() / 7 * (size + 2))
    left = rough + dark[top + 2, rough:].argmax()
    middles = [int((at + 0.5) * (right + 1 - left) / size) for at in range(size)]
    return [[dark[top + y, left + x] for x in middles] for y in middles]


def test_each_summary_has_its_own_seats_code_unless_that_is_revoked(window, choose_file, tmp_path):
    panel = turn_on(window)
    matrix = segno.make_qr(scan(panel, "Bo"), error="m").matrix
    scan(panel, "Cy")
    click(panel, "Revoke")
    click(panel, "Print the codes…")
    choose_file(path := tmp_path / "codes.pdf")
    click(open_dialog(window), "Save PDF…")
    assert ["Scan for your sheet" in page for page in pdf_pages(path)] == [True, True, False, True, True]
    with PdfDocument(path) as pdf:
        assert code_on(pdf[1], len(matrix)) == [list(line) for line in matrix]


def test_codes_need_an_address(campaign, tmp_path):
    with pytest.raises(Refusal, match="Turn the players' phones on once"):
        write_pdf(campaign, tmp_path / "codes.pdf", codes=True)

"""Summaries as they lie on the paper."""

import pytest
from pypdfium2 import PdfDocument, raw

from ebbtide.views.common.blocks import Boxes
from ebbtide_gui.printing.figures import box_lines
from ebbtide_gui.printing.order import Order
from ebbtide_gui.printing.pages import Printout
from ebbtide_gui.printing.pdf import save_pdf
from tests.paper import pdf_pages
from tests.playing import changing


@pytest.fixture
def printed(qapp, campaign, tmp_path):
    def path_of(**options):
        save_pdf(campaign, Printout(campaign, Order(paper="a4", **options)), tmp_path / "out.pdf")
        return tmp_path / "out.pdf"

    return path_of


def box_of(page, words):
    text = page.get_textpage()
    return text.get_charbox(text.search(words, match_case=True).get_next()[0])


def type_sizes(path):
    with PdfDocument(path) as pdf:
        return {round(top - bottom, 1) for _, bottom, _, top in (box_of(page, "Heavy Attack") for page in pdf)}


def test_the_fullest_summary_sets_the_type_size_of_all(printed, campaign):
    [usual] = type_sizes(printed())
    campaign.play(changing(campaign.state.characters[4], notes="A line.\n" * 17))
    [smaller] = type_sizes(printed())
    assert smaller < usual
    assert type_sizes(printed(characters=(1,))) == {usual}


def test_every_rule_keeps_to_the_columns_and_has_its_fellow_across_the_page(printed):
    with PdfDocument(printed(characters=(1,))) as pdf:
        bounds = [one.get_bounds() for one in pdf[0].get_objects([raw.FPDF_PAGEOBJ_PATH])]
    long = [(round(left), round(right), bottom) for left, bottom, right, _ in bounds if right - left > 200]
    lefts, rights = ({one[side] for one in long} for side in (0, 1))
    assert max(len({edge // 4 for edge in edges}) for edges in (lefts, rights)) <= 3
    left_half = [y for _, right, y in long if right < 300]
    right_half = [y for left, _, y in long if left > 295]
    assert len(right_half) > 25
    assert all(any(abs(y - other) < 1 for other in left_half) for y in right_half)


def test_half_pages_go_two_to_a_sheet(printed):
    pages = pdf_pages(printed(size="half"))
    assert [page.count("Second Wind") for page in pages] == [2, 2, 1]
    with PdfDocument(printed(size="half")) as pdf:
        assert box_of(pdf[0], "Ana")[1] > 421 > box_of(pdf[0], "HP 22")[3]


def test_a_tent_has_the_name_upside_down_above_the_fold(printed):
    with PdfDocument(printed(size="tent", characters=(1,))) as pdf:
        [page] = pdf
        text = page.get_textpage()
        above = [
            at
            for at in range(text.count_chars())
            if text.get_charbox(at)[1] > 421 and text.get_text_range(at, 1).strip()
        ]
        assert {round(raw.FPDFText_GetCharAngle(text, at), 2) for at in above} == {3.14}
        assert box_of(page, "Second Wind")[3] < 421


def test_class_dice_are_printed_as_the_next_game_session_will_find_them(printed, campaign):
    campaign.do("Ana use class rolled 1")
    campaign.do("Ana use wealth rolled 1")
    [ahead], [now] = (pdf_pages(printed(characters=(1,), now=now)) for now in (False, True))
    assert ("Class d8" in ahead, "Wealth d4" in ahead) == (True, True)
    assert "Class d6" in now


@pytest.mark.parametrize(("count", "lines"), [(0, 0), (10, 1), (11, 1), (14, 2), (21, 3)])
def test_boxes_go_to_a_second_line_only_where_they_do_not_fit(count, lines):
    assert len(list(box_lines(Boxes(count, size=7), width=100))) == lines


def test_a_lowered_maximum_is_printed_with_the_one_that_will_return(printed, campaign):
    for line in ("Bo set max hp 26", "Bo heal 99", "new condition Withered: -8 maximum HP.", "Bo condition Withered"):
        campaign.do(line)
    (page,) = (one for one in pdf_pages(printed()) if "Withered" in one)
    assert "18 / 18" in page and "Max HP is lowered from 26" in page

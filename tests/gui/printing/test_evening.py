"""The evening's packet, read back from its PDF."""

import pytest
from pypdfium2 import PdfDocument

from ebbtide import Refusal
from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide.views.sheets.evening import parts_of, plans
from ebbtide_gui.printing.order import Order
from ebbtide_gui.printing.pages import Printout
from ebbtide_gui.printing.pdf import save_pdf
from tests.paper import pdf_pages
from tests.playing import changing

LONG = "\n\n".join(["The tide goes out, and the tide comes in again. " * 8] * 22)
STORY = {
    "Places/Quay": f"Ask [[Pell]].\n\n{LONG}\n\nRoll `dice: [[Rumours]]`. See [[Far Reef]].",
    "People/Pell": "Lights the lamps. Keeps [[Letter]].",
    "Places/Far Reef": "Not for tonight.",
    "Rumours": "| d2 | Rumour |\n|-|-|\n| 1 | Felt is dear |\n| 2 | Gulls toll |",
    "Handouts/Letter": "Come at dusk.\n\n> [!secret]\n> It is forged.",
    "Game sessions/Plan": "From 𝐀𝐁 **[[Quay]]** to [[Pell|the lamplighter]], [[Ambush]]. Mind [[Alarm]] and [[Bo]].",
}
ONLY_THE_GMS = ("For the GM", "tide goes out", "forged", "Table reference", "The party")


@pytest.fixture
def plan(campaign):
    for path, text in STORY.items():
        folder, _, name = path.rpartition("/")
        campaign.play(call("save", entity=Note(0, name, folder, text)))
    key = max(campaign.state.notes)
    for line in ('encounter Ambush add 2 "Reef Crab"', "clock Alarm 6"):
        campaign.do(line)
    return campaign.state.notes[key]


@pytest.fixture
def printed(qapp, campaign, plan, tmp_path):
    def pages(*without, **options):
        keys = frozenset(one.key for one in parts_of(campaign.state, plan) if {one.title, one.group} & set(without))
        order = Order("evening", note=plan.id, paper="a4", without=keys, **options)
        save_pdf(campaign, Printout(campaign, order), tmp_path / "evening.pdf")
        return pdf_pages(tmp_path / "evening.pdf")

    return pages


def page_with(pages, words):
    return next(number for number, page in enumerate(pages, 1) if words in page)


def test_it_holds_what_the_plan_leads_to_and_the_tables_and_handouts_of_those(campaign, plan):
    parts = [(part.title, part.for_players) for part in parts_of(campaign.state, plan)]
    gms = ["Clocks and challenges", "Plan", "Quay", "Pell", "Letter", "Rumours", "Ambush", "The party"]
    players = ["Ana Marín", "Bo", "Cy", "Di", "Ed", "Letter"]
    assert parts == [(title, False) for title in (*gms, "Table reference")] + [(title, True) for title in players]


def test_each_link_and_each_line_of_the_contents_gives_the_page_that_it_is_on(printed):
    pages = printed()
    starts = {
        "Quay": page_with(pages, "Ask Pell"),
        "Pell": page_with(pages, "Lights the lamps"),
        "Rumours": page_with(pages, "Felt is dear"),
        "Letter": page_with(pages, "It is forged"),
        "Ambush": page_with(pages, "Party wins"),
        "Bo": page_with(pages, "HP 22 / 26 Spirit 1 / 8 2 pts"),
    }
    assert starts["Pell"] > starts["Quay"] + 1
    assert all(f" {number} {title} " in pages[0] for title, number in starts.items())
    words = "Quay (p. {Quay}) to the lamplighter (p. {Pell}), Ambush (p. {Ambush}). Mind Alarm (p. 1) and Bo (p. {Bo})"
    assert words.format(**starts) in pages[1]
    assert f"Rumours] (p. {starts['Rumours']}). See Far Reef." in " ".join(pages)
    assert pages[starts["Ambush"] - 1].endswith(f" {starts['Ambush']}")


def test_a_part_that_is_left_out_is_neither_listed_nor_cited(printed):
    pages = printed("Quay", "Summaries")
    assert "Quay to the lamplighter (p. 2)" in pages[1]
    assert "Quay" not in pages[0]
    assert not any("tide goes out" in page or "Temp HP" in page for page in pages)


@pytest.mark.parametrize("layout", ["single", "double", "booklet"])
@pytest.mark.parametrize("without", [("Ambush",), ("Ambush", "The party")])
def test_no_sheet_of_paper_has_a_page_of_the_gms_and_one_of_the_players(printed, layout, without):
    pages = printed(*without, layout=layout)
    first = page_with(pages, "Temp HP") - 1
    assert first % 2 == 0
    assert not any(words in page for words in ONLY_THE_GMS for page in pages[first:])
    assert pages[-1] == "Letter Come at dusk."
    assert [bool(page) for page in pages[first:]] == ([True] * 6 if layout == "single" else [True, False] * 5 + [True])


def test_a_booklets_pages_fold_into_their_order(printed, tmp_path):
    printed("Summaries", "Handouts", "Ambush", layout="booklet")
    with PdfDocument(tmp_path / "evening.pdf") as pdf:
        assert {tuple(map(round, page.get_size())) for page in pdf} == {(842, 595)}
        feet = [[page.get_textpage().get_text_bounded(x + 370, 0, x + 421, 40) for x in (0, 421)] for page in pdf]
    # Fold the pile: the right halves of the fronts and the left of the backs, going in, and then the rest coming out.
    inward = [side[1 - at % 2] for at, side in enumerate(feet)]
    outward = [side[at % 2] for at, side in enumerate(feet)][::-1]
    numbers = [int(foot) for foot in (*inward, *outward) if foot.strip()]
    assert len(feet) % 2 == 0
    assert numbers == list(range(1, len(numbers) + 1))
    assert len(numbers) > 4


def test_the_first_page_is_ready_before_any_other_is_set(qapp, campaign, plan):
    printout = Printout(campaign, Order("evening", note=plan.id))
    printout.set_next()
    assert (len(printout.pages), printout.total) == (1, 16)


def test_with_nothing_ticked_or_no_plan_it_says_so(printed, campaign, plan):
    with pytest.raises(Refusal, match="Tick at least one"):
        printed(*(part.group for part in parts_of(campaign.state, plan)))
    with pytest.raises(Refusal, match="from its plan"):
        Printout(campaign, Order("evening"))


@pytest.mark.parametrize("layout", ["single", "double", "booklet"])
@pytest.mark.parametrize("without", [(), ("Item cards", "The party")])
def test_what_is_cut_out_and_kept_back_has_paper_of_its_own(printed, campaign, layout, without):
    for line in ("encounter Ambush zone Dock, Deck", "new item Wick: Used up.", "treasure add Wick to Ambush"):
        campaign.do(line)
    pages = printed("Quay", *without, layout=layout)
    standees, summary = page_with(pages, "Standees: Ambush") - 1, page_with(pages, "Temp HP") - 1
    kept = [page.split()[0] if page else "" for page in pages[standees:summary]]
    cards = [] if without else ["Item"] if layout == "single" else ["", "Item"]
    assert standees % 2 == 0
    assert kept == ["Standees:", *cards, *[""] * (cards != ["Item"])]
    listed = pages[0].partition("To cut out and keep back")[2].partition("To hand out")[0]
    assert ("Standees for Ambush" in listed, "Item cards" in listed) == (True, not without)


def test_with_no_note_filed_as_a_plan_the_one_with_most_links_is_offered(campaign, plan):
    campaign.play(changing(plan, folder=""))
    campaign.play(call("save", entity=Note(0, "Afterthought", text="[[Pell]]")))
    assert [note.name for note in plans(campaign.state)] == ["Plan"]

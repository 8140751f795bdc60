"""Maps and standees, read back from their PDFs."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image
from pypdfium2 import PdfDocument

from ebbtide import Refusal
from ebbtide.model.note import Note
from ebbtide.model.zone import Box
from ebbtide.moves.move import call
from ebbtide.views.map.picture import kept_picture
from ebbtide.views.stat_block import stat_block
from ebbtide_gui.printing.order import Order
from ebbtide_gui.printing.pages import Printout
from ebbtide_gui.printing.pdf import save_pdf
from ebbtide_gui.startup.main import main
from tests.mapping import PREPARED, harbour
from tests.paper import pdf_pages
from tests.playing import named, writing

TERRAIN = (
    "new condition Slick: -2 evasion.",
    "new condition Soaked: -1 accuracy.",
    "new power Pitfall: When someone enters the zone. 3 damage.",
    "new power Breaker: All enemies. Soaked for 2 rounds.",
    "encounter A zone Dock holding Slick",
    "encounter A zone Deck with Pitfall",
    "encounter A zone Oubliette next to Deck hidden",
    "encounter A hazard Breaker round 2",
)


@pytest.fixture
def printed(qapp, campaign, tmp_path):
    for line in (*PREPARED, *TERRAIN):
        campaign.do(line)

    def pages(what, **options):
        save_pdf(campaign, Printout(campaign, Order(what, **options)), tmp_path / "out.pdf")
        return pdf_pages(tmp_path / "out.pdf")

    return pages


def test_the_encounter_sheet_has_each_zone_with_its_terrain_traps_and_starters(printed):
    text = " ".join(printed("encounter"))
    for words in ("Oubliette (hidden)", "Starts here The party", "Starts here Reef Crab × 2", "Slick −2 Evasion"):
        assert words in text
    assert "Pitfall When someone enters the zone" in text
    assert "Soaked: −1 Accuracy" in text


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_players_map_is_one_page_with_only_what_they_know(printed, paper):
    assert printed("map", paper=paper) == ["Dock Slick Deck Mast"]


def test_the_players_map_has_no_pixel_of_a_hidden_zone(printed, campaign, tmp_path):
    def has_red(what):
        printed(what)
        with PdfDocument(tmp_path / "out.pdf") as pdf:
            pictures = [one.get_bitmap().to_pil().convert("RGB") for one in pdf[0].get_objects() if one.type == 3]
        (whole,) = pictures
        return any(red > 200 > blue for red, _, blue in zip(*(band.tobytes() for band in whole.split()), strict=True))

    picture, file = Image.new("RGB", (200, 100), "blue"), BytesIO()
    picture.paste("red", (160, 70, 180, 90))
    picture.save(file, "PNG")
    digest, zones = campaign.add_portrait(kept_picture("map.png", file.getvalue())), named(campaign.state, "A").zones
    for field, value in (
        ("picture", digest),
        ("zones", (*zones[:-1], replace(zones[-1], box=Box(700, 600, 300, 400)))),
    ):
        campaign.play(writing(named(campaign.state, "A"), (field,), value))
    assert (has_red("encounter"), has_red("map")) == (True, False)


def test_there_is_a_standee_for_each_character_and_each_enemy(printed):
    (page,) = printed("standees")
    assert all(name in page for name in ("Ana Marín", "Reef Crab 1", "Reef Crab 2", "Brine Stalker"))
    assert "Ana" not in printed("standees", characters=())[0]


@pytest.mark.parametrize(("what", "words"), [("map", "Dock Slick"), ("standees", "Brine Stalker")])
def test_they_are_printed_from_the_command_line(printed, campaign, tmp_path, what, words):
    assert main(["print", str(campaign.path), str(tmp_path / "a.pdf"), "--what", what, "--encounter", "A"]) == 0
    assert words in pdf_pages(tmp_path / "a.pdf")[0]


def test_the_packet_has_the_players_map_among_what_is_handed_out(printed, campaign):
    campaign.play(call("save", entity=Note(0, "Plan", text="[[A]]")))
    pages = printed("evening", note=max(campaign.state.notes))
    assert pages[-1] == "Dock Slick Deck Mast"
    assert any("Standees: A" in page for page in pages)


def test_there_is_no_map_of_an_encounter_without_zones(qapp, campaign):
    campaign.do("encounter A add Reef Crab")
    with pytest.raises(Refusal, match="There is no map to print"):
        Printout(campaign, Order("map"))


def test_a_stat_block_has_speed_and_range_only_where_they_are_not_the_usual():
    table = harbour()
    table.do("Cy set speed 2", "Cy set range 3")
    cy, di = (dict(stat_block(table.state, table[name]).lines) for name in ("Cy", "Di"))
    assert (cy["Speed"], cy["Range"]) == ("2 zones", f"{table['Cy'].weapons[0].name} 3")
    assert not di.keys() & {"Speed", "Range"}

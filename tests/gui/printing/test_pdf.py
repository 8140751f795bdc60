import re
from pathlib import Path
from tempfile import mkdtemp

import pytest
from msgspec.structs import replace
from pypdfium2 import PdfDocument, raw
from PySide6.QtCore import QBuffer, QLocale
from PySide6.QtGui import QColor, QImage, qGray

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sample import sample_state
from ebbtide.model.character import POOLS, Ability, Points
from ebbtide.model.item import Holding, own_weapon
from ebbtide.model.value import write
from ebbtide.session.transfer import create_sample
from ebbtide_gui.printing.emblems import icon
from ebbtide_gui.printing.look import ink_colour
from ebbtide_gui.printing.order import KINDS, Order
from ebbtide_gui.printing.pages import Cancelled, Printout, usual_paper
from ebbtide_gui.printing.pdf import save_pdf, write_pdf
from ebbtide_gui.widgets.theme import apply_theme, read_theme
from tests.paper import pdf_pages
from tests.party import party_state
from tests.playing import changing, writing

# Private use, so that no machine has a font for it.
NO_FONT = "\U0010fffd"


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "out.pdf"


@pytest.fixture
def print_ana(tmp_path, out):
    def printed(what="summaries", picture=b"", **changes):
        state = party_state()
        state = write(state, ("characters", 1), replace(state.characters[1], **changes))
        with Campaign.create_from(Path(mkdtemp(dir=tmp_path), "Ana.ebbtide"), state) as campaign:
            if picture:
                campaign.play(changing(state.characters[1], portrait=campaign.add_portrait(picture)))
            return write_pdf(campaign, out, what, characters=[1], paper="letter")

    return printed


def assert_inside_margins(path):
    with PdfDocument(path) as pdf:
        for page in pdf:
            width, height = page.get_size()
            for entity in page.get_objects():
                left, bottom, right, top = entity.get_bounds()
                assert min(left, bottom, width - right, height - top) > 27


def test_cards_are_the_players_own_and_the_library_has_the_enemies_too(tmp_path, out):
    with create_sample(tmp_path / "Sample.ebbtide") as sample:
        for what in ("cards", "library"):
            write_pdf(sample, out, what)
            words = " ".join(pdf_pages(out))
            assert ("Breaker" in words, "Death Knell" in words) == (True, what == "library")
            assert_inside_margins(out)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("rules", ["both", "tidal", "dwindle"])
def test_every_sheet_of_the_sample_but_the_raids_is_one_page(tmp_path, out, rules, paper):
    with create_sample(tmp_path / "Sample.ebbtide", rules=rules) as sample:
        state = sample.state
        titles = {
            "summaries": [one.name for one in state.roster],
            "party": ["The party"],
            "encounter": [one.name for one in state.encounters.values()],
            "reference": ["Table reference"],
            "blank": ["Name"],
        }
        assert KINDS.keys() - titles.keys() == {"cards", "items", "library", "map", "standees"}
        for what in titles:
            assert write_pdf(sample, out, what, paper=paper).warning() == ""
            pages = pdf_pages(out)
            # With its map, the raid runs to a second page.
            pages = [page for page in pages if not page.endswith("Undertow's Wake · page 2 of 2")]
            assert len(pages) == len(titles[what])
            for page, title in zip(pages, titles[what], strict=True):
                assert page.startswith(title)
                assert "unofficial" in page
                assert ("tidal.dehleez.club" in page) == (rules != "dwindle")
                assert ("Party wins" in page) == (what == "encounter")
            assert_inside_margins(out)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_test_party_gets_a_page_each_with_whole_words(campaign, out, paper, size):
    write_pdf(campaign, out, paper=paper)
    pages = pdf_pages(out)
    assert [page.split()[0] for page in pages] == ["Ana", "Bo", "Cy", "Di", "Ed"]
    for words in ("Ana Marín", "HP 20 / 20", "Shell glaive", "1d8+2", "Coordinated Strike", "−3 damage from one hit"):
        assert words in pages[0]
    assert "Owes the harbour master a favour, and knows it" in pages[0]
    with PdfDocument(out) as pdf:
        assert pdf[0].get_size() == pytest.approx(size, abs=1)


def test_eight_seasoned_characters_still_share_one_page(tmp_path, out):
    state = sample_state()
    for one in state.roster:
        tidal = replace(one.tidal, pools=dict.fromkeys(one.tidal.pools, Points(12, 20)))
        dwindle = replace(one.dwindle, trauma=(1, 4))
        veteran = replace(one, name=f"{one.name} of the Outer Reef", max_hp=40, tidal=tidal, dwindle=dwindle)
        state = write(state, ("characters", one.id), replace(veteran, player="Alexandra"))
    with Campaign.create_from(tmp_path / "Veterans.ebbtide", state) as campaign:
        assert len(write_pdf(campaign, out, "party", paper="letter").pages) == 1
        assert len(write_pdf(campaign, out, paper="letter").pages) == 8


def test_the_reference_lists_the_house_rules(tmp_path, out):
    state = write(party_state(), ("party", "house_rules"), {"tidal.spends.aim.cost": 2})
    with Campaign.create_from(tmp_path / "House.ebbtide", state) as campaign:
        write_pdf(campaign, out, "reference")
    assert "Aim Carefully" in pdf_pages(out)[0].partition("House rules")[2]


def test_paper_follows_the_locale():
    assert [usual_paper(QLocale(name)) for name in ("en_US", "fr_CA", "es_MX")] == ["letter"] * 3
    assert [usual_paper(QLocale(name)) for name in ("en_GB", "ja_JP", "C")] == ["a4"] * 3


def test_fonts_are_embedded_and_bold_is_a_face_of_its_own(campaign, out):
    write_pdf(campaign, out)
    pdf = out.read_bytes()
    fonts = re.findall(rb"/FontName /(\S+)", pdf)
    assert len(set(fonts)) == 2
    assert all(b"Inter" in font for font in fonts)
    assert pdf.count(b"/FontFile2") == len(fonts)


def test_pages_are_the_same_in_either_theme_and_only_a_little_is_coloured(campaign, out):
    def rendered(theme):
        apply_theme(theme, 100)
        write_pdf(campaign, out, characters=[1])
        with PdfDocument(out) as pdf:
            return pdf[0].render().to_numpy().copy()

    dark = rendered("dark")
    assert (dark == rendered("light")).all()
    assert 0 < (dark[..., 0] != dark[..., 2]).mean() < 0.02
    assert dark.min() < 30
    assert dark.mean() > 220


def test_an_overfull_sheet_flows_on_and_loses_nothing(campaign, print_ana, out):
    ana = campaign.state.characters[1]
    counts = {"note": 1500, "item": 90, "stat": 40, "good": 30, "weapon": 70, "verse": 20}
    words = {kind: [f"{kind}{number}z" for number in range(count)] for kind, count in counts.items()}
    print_ana(
        notes=" ".join(words["note"]),
        items=(
            *map(own_weapon, words["weapon"]),
            *map(Holding, words["item"]),
            *(Holding(good, quantity=2, in_purse=True) for good in words["good"]),
        ),
        stats=dict.fromkeys(words["stat"], 1),
        dwindle=replace(ana.dwindle, abilities=(Ability("Saga", text=" ".join(words["verse"])),)),
    )
    pages = pdf_pages(out)
    printed = " ".join(pages).split()
    for kind, wanted in words.items():
        assert sorted(word for word in printed if re.fullmatch(rf"{kind}\d+z", word)) == sorted(wanted)
    assert all(f"Ana Marín · page {number} of {len(pages)}" in page for number, page in enumerate(pages, 1))
    assert_inside_margins(out)


@pytest.mark.parametrize("what", ["summaries", "party"])
def test_the_longest_name_and_largest_numbers_stay_on_the_paper(campaign, print_ana, out, what):
    pools = {pool: Points(999_999, 1_000_000) for pool in campaign.state.characters[1].tidal.pools}
    tidal = replace(campaign.state.characters[1].tidal, pools=pools, evasion=1_000_000)
    print_ana(what, name="W" * 200, hp=5, max_hp=1_000_000, tidal=tidal)
    assert "W" * 200 in "".join(pdf_pages(out)).replace(" ", "")
    assert_inside_margins(out)


def test_empty_notes_never_take_a_page_of_their_own(print_ana, out):
    for count in range(78, 92):
        print_ana(notes="", items=tuple(Holding(f"Pebble {number}") for number in range(count)))
        assert "Pebble" in pdf_pages(out)[-1]


def test_a_horde_has_a_track_for_each_enemy(campaign, out):
    campaign.do('encounter Horde add 120 "Brine Stalker"')
    write_pdf(campaign, out, "encounter")
    pages = pdf_pages(out)
    assert len(pages) > 1
    assert {str(number) for number in range(1, 121)} <= set(" ".join(pages).split())
    assert_inside_margins(out)


def test_markup_and_other_alphabets_print_as_typed(print_ana, out):
    typed = "<b>Zoë</b> & <img> <a>link</a> {{ 7*7 }} Жанна Łukasz (A-B) 3x4"
    assert print_ana(notes=typed).warning() == ""
    assert typed in pdf_pages(out)[0]


def test_a_file_that_a_tag_names_stays_off_the_players_paper(print_ana, out):
    print_ana(notes='Her <b>aunt</b> <img src="the-traitor.png"> keeps bees')
    assert "Her <b>aunt</b> keeps bees" in pdf_pages(out)[0]


def test_cjk_prints_where_there_is_a_font_and_warns_where_there_is_none(print_ana, out):
    # Several of these share their glyph with a radical.
    name = "山田一子長海"
    warning = print_ana(name=name).warning()
    assert "U+4E00" in warning if warning else name in pdf_pages(out)[0]


def test_a_letter_with_no_font_is_named_in_a_warning(print_ana):
    warning = print_ana(notes=f"Sign of {NO_FONT}\u200d\ufe0f").warning()
    assert "1 letter " in warning
    assert "U+10FFFD" in warning


def test_a_portrait_is_printed_and_a_lost_one_is_passed_over(print_ana, out):
    def pictures():
        with PdfDocument(out) as pdf:
            return [one.get_px_size() for one in pdf[0].get_objects([raw.FPDF_PAGEOBJ_IMAGE])]

    image, buffer = QImage(200, 300, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("teal"))
    image.save(buffer, "PNG")
    print_ana(picture=buffer.data().data())
    assert pictures() == [(200, 200)]
    print_ana(portrait="0" * 64)
    assert pictures() == []


@pytest.mark.parametrize("what", ["summaries", "party", "encounter", "cards"])
def test_each_sheet_that_names_a_character_has_their_portrait(tmp_path, out, what):
    image, buffer = QImage(90, 90, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("teal"))
    image.save(buffer, "PNG")
    with create_sample(tmp_path / "sample.ebbtide") as sample:
        ana = sample.state.present[0]
        sample.play(writing(ana, ("portrait",), sample.add_portrait(buffer.data().data())))
        write_pdf(sample, out, what, [ana.id], min(sample.state.encounters))
    with PdfDocument(out) as pdf:
        assert {one.get_px_size() for one in pdf[0].get_objects([raw.FPDF_PAGEOBJ_IMAGE])} == {(90, 90)}


def test_icons_and_initials_stay_clear_in_grey():
    def grey(ink):
        return qGray(ink_colour(ink).rgb())

    inks = {icon(motif, 0, 0, 9).fill for motif in ("hp", *POOLS, "notes", "a type of one's own")}
    assert max(map(grey, inks)) < 128
    assert min(map(grey, set(read_theme("light")["tints"]) - {"on_tint"})) > 170


def test_the_retired_are_printed_only_when_chosen(campaign, out):
    campaign.do("Bo retire")
    assert len(write_pdf(campaign, out).pages) == 4
    write_pdf(campaign, out, characters=[2])
    assert [page[:2] for page in pdf_pages(out)] == ["Bo"]


def test_cancelling_leaves_the_old_file_and_no_litter(campaign, out):
    def cancel_late(done, total):
        if done > total * 0.7:
            raise Cancelled

    out.write_text("last week")
    with pytest.raises(Cancelled):
        save_pdf(campaign, Printout(campaign, Order()), out, cancel_late)
    assert out.read_text() == "last week"
    assert list(out.parent.iterdir()) == [out]


def test_a_path_that_cannot_be_written_is_refused(campaign, out):
    out.write_text("last week")
    for name in ("no such folder/a.pdf", "out.pdf/a.pdf", ".", "x" * 300, "\udcffout.pdf"):
        with pytest.raises(Refusal, match=r"could not be written|is a folder"):
            write_pdf(campaign, out.parent / name)
    assert out.read_text() == "last week"


def test_a_campaign_is_never_written_over(campaign, tmp_path):
    Campaign.create_from(tmp_path / "Other.ebbtide", party_state()).close()
    renamed = (tmp_path / "Other.ebbtide").rename(tmp_path / "other.pdf")
    before = renamed.read_bytes()
    (tmp_path / "link.pdf").hardlink_to(campaign.path)
    for path in (campaign.path, tmp_path / "link.pdf", renamed, tmp_path / "New.EBBTIDE"):
        with pytest.raises(Refusal, match="place of a campaign"):
            write_pdf(campaign, path)
    assert renamed.read_bytes() == before

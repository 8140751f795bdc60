import re
from hashlib import sha256

import msgspec
import pytest

from ebbtide import Refusal
from ebbtide.views.player_copies import players_story
from ebbtide.views.player_view import player_view
from ebbtide.views.story.blocks import Block, Span, every_span, plain
from tests.playing import Playing
from tests.storytelling import PICTURE, SHARED, note_at, with_notes

NEUTRAL = f"picture-{sha256(PICTURE).hexdigest()[:12]}.png"


@pytest.mark.parametrize(
    ("written", "handed_out"),
    [
        ("![[Hush]] ![[Hush#Hush|hush]] ![hush](Villains/Hush.md) ![[hush.pdf]] ![[Fold Leviathan]]", ""),
        ("Ask [[Hush]], [[Hush|the mayor]] or [him](Villains/Hush.md).", "Ask …, the mayor or him."),
        ("[[Not yet written]] and [[Reef Crab]] meet [[Bo]].", "… and … meet Bo."),
        ("[[Villains/Open#Known]] [[Open#Hush]] [[Ajar]]", "[[Open#Known]] [[Open]] [[Open|Ajar]]"),
        ("![[Villains/map.png|200]] ![a map](Villains/map.png)", f"![[{NEUTRAL}|200]] ![]({NEUTRAL})"),
        ('![[map.png|hush|20x9]] ![hush.png](map.png "hush")', f"![[{NEUTRAL}|20x9]] ![]({NEUTRAL})"),
        ("![[map.png#hush]] [[Villains/map.png]]", f"![[{NEUTRAL}]] [[{NEUTRAL}]]"),
        ("![hush][1] [him][2] [2]\n\n[1]: map.png\n[2]:\n  Villains/Hush.md 'hush'", f"![]({NEUTRAL}) him 2"),
        ('See <img src="hush.png"> [it](Open.md "hush")', "See  [it](Open.md)"),
        ("![hush](https://example.com/hush.png) [a](file:///hush) [b](https://b.example)", "a [b](https://b.example)"),
        ("""<img alt="hush" src='Villains/map.png' width="40">""", f"![40]({NEUTRAL})"),
        ("`dice: [[Hush#^hush]]` ![[Hush [hush].png]]", "`dice: …`"),
        ("[![hush](Villains/Hush.md)see](https://b.example)", "see"),
    ],
)
def test_links_name_only_what_the_players_may_know(written, handed_out):
    files = {
        "Letter": SHARED + written,
        "Villains/Hush": "# Hush",
        "Villains/Open": "---\nshared: true\naliases: [Ajar]\n---\n# Known\n\n> [!secret]\n> # Hush",
        "Villains/map.png": PICTURE,
        "hush.pdf": b"%PDF",
    }
    state = with_notes(files)
    assert players_story(state).notes[note_at(state, "Letter").id].text.strip() == handed_out
    assert not re.search(
        b"hush|map.png|villains", msgspec.json.encode([player_view(state), players_story(state).handouts]).lower()
    )


def test_a_handout_is_plain_blocks_with_what_it_embeds():
    text = "> [!read-aloud] Dusk\n> It **rings**. <bell>\n\n![[Verse]]\n![[bell.png]]"
    state = with_notes({"Bell": SHARED + text, "Verse": SHARED + "La %%hush%%![[Bell]]", "bell.png": PICTURE})
    aloud, verse, picture = next(iter(players_story(state).handouts.values())).blocks
    said = Block("paragraph", (Span("It "), Span("rings", ("bold",)), Span(". <bell>")))
    assert aloud == Block("callout", (Span("Dusk"),), (said,), label="read-aloud")
    assert verse.blocks == (Block("paragraph", (Span("La "), Span("Bell", link="Bell", embeds=True))),)
    assert (picture.kind, picture.label) == ("picture", note_at(state, "bell.png").digest)


@pytest.mark.parametrize(
    ("matter", "shared"),
    [
        ("shared: true", True),
        ("Shared: True # for Bo", True),
        ("shared: false", False),
        ("about:\n  shared: true", False),
        ("text: |\n  shared: true", False),
        ("shared: true\nbroken: [", False),
    ],
)
def test_only_sound_front_matter_shares(matter, shared):
    assert bool(players_story(with_notes({"Bell": f"---\n{matter}\n---\nDong"})).handouts) == shared


def test_a_handout_shows_until_it_is_put_away_or_the_scene_ends():
    text = "---\ntags: [a]\n---\nDong"
    table = Playing(with_notes({"The Bell": text, "map.png": PICTURE}))

    def after(line):
        table.do(line)
        view = player_view(table.state)
        return list(players_story(table.state).titles.values()), view.showing and view.showing.blocks[0].kind

    assert after("handout The Bell") == (["The Bell"], "paragraph")
    assert after("put away") == (["The Bell"], None)
    assert after("handout map.png") == (["The Bell"], "picture")
    assert after("new scene") == (["The Bell"], None)
    assert after("handout The Bell quietly") == (["The Bell"], None)
    assert after("unshare The Bell") == ([], None)
    assert note_at(table.state, "The Bell").text == text


def test_a_title_in_two_folders_is_handed_out_by_its_path():
    table = Playing(with_notes({"Places/Bell": "A", "Things/Bell": "B"}))
    with pytest.raises(Refusal, match="Places/Bell or Things/Bell"):
        table.do("handout Bell")
    table.do("handout Things/Bell")
    assert player_view(table.state).showing.blocks[0].spans == (Span("B"),)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_front_matter_is_read_with_any_line_end(end):
    table = Playing(with_notes({"Bell": end.join(["---", "role: hush", "---", "Dong"])}))
    table.do("handout Bell")
    assert player_view(table.state).showing.blocks == (Block("paragraph", (Span("Dong"),)),)
    assert note_at(table.state, "Bell").text.count("---") == 2
    table = Playing(with_notes({"Bell": end.join(["---", "a: b", "shared: true", "---", "Dong"])}))
    assert players_story(table.state).handouts
    table.do("unshare Bell")
    assert not players_story(table.state).handouts


def test_labels_and_ids_tell_the_players_nothing_and_still_lead_there():
    errands = "Rope.\n\nPay by dusk.[^hush] ^hush-1\n\n> [!secret]\n> hush\n\n^hush-2\n\n[^hush]: In coin."
    state = with_notes({"A": SHARED + "![[Errands#^hush-1]] ![[Errands#^hush-2]]", "Errands": SHARED + errands})
    story = players_story(state)
    assert plain(every_span(story.handout(note_at(state, "A").id).blocks)) == "ErrandsPay by dusk.[1]In coin."
    assert b"hush" not in msgspec.json.encode([story.notes, story.handouts])


def test_a_link_to_a_heading_says_no_more_than_the_heading_does_to_the_players():
    keep = "## [[Hush|Her]] room\nDry.\n\n## [[Hush]] again\nWet."
    links = "[[Keep#Hush Her room]] ![[Keep#Hush again]] [[Keep#Her room]]"
    state = with_notes({"A": SHARED + links, "Keep": SHARED + keep, "Hush": ""})
    assert players_story(state).notes[note_at(state, "A").id].text.split() == ["[[Keep]]", "[[Keep#Her", "room]]"]

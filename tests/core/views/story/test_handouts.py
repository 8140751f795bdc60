import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ebbtide import Refusal
from ebbtide.views.player_view import player_view, players_story
from ebbtide.views.story.reading import Block, Span
from ebbtide.views.story.secrets import without_secrets
from tests.playing import Playing
from tests.storytelling import PICTURE, SHARED, note_at, with_notes


@pytest.mark.parametrize(
    "secret",
    [
        "> [!secret]\n> hush",
        "> [!SECRET]- hush\n> hush\n>\n> - hush",
        ">[!secret|wide]+\n>hush\nhush, run on without its mark",
        "> [!secret]\n> > [!read-aloud]\n> > hush\n> hush",
        "- > [!secret]\n  > hush",
        "\t> [!secret]\n\t> hush",
        "> [!secret]\r\n> hush\r\n> hush",
        "> %%a%% [!secret]\n> hush",
        "%%hush%%",
        "%%\nhush\n\n# hush\n```\nhush\n%%",
        "<!-- hush\n\nhush -->",
        "%%hush[^1]%%\n\n[^1]: hush\n    hush",
        "[unused]: hush.md",
    ],
)
def test_a_secret_goes_and_leaves_no_gap(secret):
    assert without_secrets(f"---\nwho: hush\n---\nBefore\n\n{secret}\n\nAfter\n") == "Before\n\nAfter\n"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("It rings %%hush%% twice.", "It rings twice."),
        ("Open %%hush\n\nhush", "Open"),
        ("Type `%%` then %%hush%% go", "Type `%%` then go"),
        ("> [!note]\n> Open\n> > [!secret]\n> > hush\n>\n> Open too", "> [!note]\n> Open\n>\n> Open too"),
        ("> [!secret]\n> hush\n# Open", "# Open"),
        (
            "Open[^1]\n\n[^1]: Open too\n\n[Ana]: we sail at dawn",
            "Open[^1]\n\n[^1]: Open too\n\n[Ana]: we sail at dawn",
        ),
    ],
)
def test_what_is_beside_a_secret_stays(text, kept):
    assert without_secrets(text) == f"{kept}\n"


def test_a_stray_mark_in_a_secret_does_not_open_a_later_comment():
    assert "hush" not in without_secrets("> [!secret]\n> 100%% sure\n\nOpen %%hush%% open")
    assert "hush" not in without_secrets("> [!secret]\n> hush %% and\n\nhush %% hush\n> hush")


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "> ", ">", "> > ", "- ", "- > ", "  > ", "  ", "> - ", "1. ", "    ", "> - > "]),
            st.sampled_from(["", "[!secret] W", "W", "# W", "```", "- W"]),
        ),
        max_size=7,
    )
)
def test_whatever_commonmark_puts_in_a_secret_block_is_cut(lines):
    text = "\n".join((margin + rest).replace("W", f"w{number}w") for number, (margin, rest) in enumerate(lines))
    kept = without_secrets(text)
    for node in SyntaxTreeNode(MarkdownIt().parse(text)).walk():
        first = node.children[0] if node.type == "blockquote" and node.children else None
        if first and first.type == "paragraph" and first.children[0].content.startswith("[!secret]"):
            assert not any(f"w{number}w" in kept for number in range(*node.map))


@pytest.mark.parametrize(
    ("written", "handed_out"),
    [
        ("![[Hush]] ![[Hush#Hush|hush]] ![hush](Villains/Hush.md) ![[hush.pdf]] ![[Fold Leviathan]]", ""),
        ("Ask [[Hush]], [[Hush|the mayor]] or [him](Villains/Hush.md).", "Ask …, the mayor or him."),
        ("[[Not yet written]] and [[Reef Crab]] meet [[Bo]].", "… and … meet Bo."),
        ("[[Villains/Open#Known]] [[Open#Hush]] [[Ajar]]", "[[Open#Known]] [[Open]] [[Open|Ajar]]"),
        ("![[Villains/map.png|200]] ![a map](Villains/map.png)", "![[map.png|200]] ![a map](map.png)"),
        ("![hush](https://example.com/hush.png) [a](file:///hush) [b](https://b.example)", "a [b](https://b.example)"),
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
    assert b"hush" not in msgspec.json.encode(player_view(state)).lower()


def test_a_handout_is_plain_blocks_with_what_it_embeds():
    text = "> [!read-aloud] Dusk\n> It **rings**. <b>\n\n![[Verse]]\n![[bell.png]]"
    state = with_notes({"Bell": SHARED + text, "Verse": SHARED + "La %%hush%%![[Bell]]", "bell.png": PICTURE})
    aloud, verse, picture = player_view(state).handouts[0].blocks
    said = Block("paragraph", (Span("It "), Span("rings", ("bold",)), Span(". <b>")))
    assert aloud == Block("callout", (Span("Dusk"),), (said,), label="read-aloud")
    assert verse.blocks == (Block("paragraph", (Span("La "), Span("Bell", link="Bell"))),)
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
    assert bool(player_view(with_notes({"Bell": f"---\n{matter}\n---\nDong"})).handouts) == shared


def test_a_handout_shows_until_it_is_put_away_or_the_scene_ends():
    text = "---\ntags: [a]\n---\nDong"
    table = Playing(with_notes({"The Bell": text, "map.png": PICTURE}))

    def after(line):
        table.do(line)
        view = player_view(table.state)
        return [one.title for one in view.handouts], view.showing and view.showing.blocks[0].kind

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

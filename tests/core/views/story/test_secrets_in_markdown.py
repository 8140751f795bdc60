import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ebbtide.model.story.secrets import without_secrets
from ebbtide.views.player_copies import as_if_shared
from ebbtide.views.story.blocks import every_block, every_span, plain
from ebbtide.views.story.reading import read
from tests.fuzzing import fuzzing
from tests.storytelling import note_at, with_notes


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
        *(f"> [!{kind}]\n> hush" for kind in ("gm", "DM", "spoiler", "gm-only", "keeper", "geheim", "秘密", "note|gm")),
        "> [!note] For the GM\n> hush",
        "> [!warning]- Spoilers\n> hush",
        "> **[!gm]** hush\n> hush",
        "> \\[!secret\\] hush",
        "[!secret] hush\nhush",
        "- [ ] > [!secret] hush",
        "1. [x] > [!keeper] hush\n   > hush\n   - hush",
        "> [!secret]\n>\nhush",
        "> [!secret]\r> hush",
        "```ad-gm\nhush\n\nhush\n```",
        "> [!secret]\n> hush[^1]\n\n[^1]: hush\nhush[^2]\n\n    hush\nhush\n\n[^2]: hush",
        "> [^1]: hush\n> hush",
        "[//]: # (hush hush)",
        "[unused]:\n  hush.md\n  'hush'",
        "<!-- hush <!-- hush --> hush -->",
        '<div class="gm-only"><div>hush</div>\n\nhush</div>',
        "<details>\n<summary>hush</summary>\n\nhush\n</details>",
        '<span style="display: none">hush</span>',
        '<span title="a > b < c" hidden>hush</span>',
        *(f'<p style="{look}">hush</p>' for look in ("visibility:hidden", "opacity: 0;", "color: transparent")),
        *(f"<{tag}>hush\n\nhush</{tag}>" for tag in ("iframe", "noscript", "svg", "STYLE")),
        '<img src="hush.png" hidden>',
        "> <b>[!keeper]</b>\n> hush",
        "> [!note] <b>Spoilers</b>\n> hush",
        "```ad-note\ncollapse: true\ntitle: For the GM\nhush\n```",
        "> [!secret]\n> | hush |\n|---|\n| hush |",
        "> [!secret]\n> hush\n\n^hush",
        "%%hush%% ^hush",
        "<details>hush <!-- </details> hush --> `</details>` hush</details>",
        "<!--<details>-->\n<details>hush\n```\n\t</details>\n</details>\nhush\n```\n</details>",
        "> ```ad-gm\n```ad-gm\n> ```\nhush\n```",
        "> > [!keeper]\n^id\n> [!secret]\n> # hush",
        "```ad-secret\n> ```\n> hush\n> ```\nhush\n```",
        f'<p title="{"long " * 200}" hidden>hush</p>',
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
        ("- [ ] > [!secret] hush\n- [!] Open", "- [!] Open"),
        ("> [!tip] The secret door\n> Open", "> [!tip] The secret door\n> Open"),
        ("~~~ scene break ~~~\n\nOpen <!-- hush --> too", "~~~ scene break ~~~\n\nOpen too"),
        ("The guard`s name %%he`s hush\nhush%%", "The guard`s name"),
        ("```mermaid\nA --> B\n%% hush\n```\nOpen", "```mermaid\nA --> B\n```\nOpen"),
        ("Open %%a comment half typed\n\nhush %%hush%% hush", "Open"),
        ("Open %%hush%%%%hush%%%%hush%%", "Open"),
        ("Open[^1]\n\n[^1]: Open[^2]\n[^2]: Open\n[^3]: hush", "Open[^1]\n\n[^1]: Open[^2]\n[^2]: Open"),
        ("Open[^1]\n\n[^1]: hush\n\n%%hush[^1]%%\n\n[^1]: hush", "Open[^1]"),
        ('<td class="hush" colspan=2 title="a>hush">Open</td>', "<td colspan=2>Open</td>"),
        ('<p style="opacity: 0.5">Open</p> <a short rest>', "<p>Open</p> <a short rest>"),
        ("Open %%hush%% ^id\n\n> [!gm]\n> hush\n\n^hush", "Open ^id"),
        ("Type `[^1]`\n\n[^1]: hush", "Type `[^1]`"),
        ("---\nshared: true\n---\n---\rwho: hush\r---\rOpen", "Open"),
        ("---\nwho: hush\nwhy: hush\n\nOpen", "Open"),
        ("\ufeff---\nwho: hush\n---\nOpen", "Open"),
        (
            "Open[^1]\n\n[^1]: Open too\n\n[Ana]: we sail at dawn",
            "Open[^1]\n\n[^1]: Open too\n\n[Ana]: we sail at dawn",
        ),
    ],
)
def test_what_is_beside_a_secret_stays(text, kept):
    assert without_secrets(text) == f"{kept}\n"


@pytest.mark.parametrize("tag", ["details", "div hidden"])
@pytest.mark.parametrize(
    "no_end",
    ["```\n    ```\nEND\n```", "- ````\n    END", "\\END", "<table><tr><td>END</td></tr></table>", "[^1]\n\n[^1]: END"],
)
def test_a_closing_tag_that_closes_nothing_does_not_end_a_secret(tag, no_end):
    end = f"</{tag.split()[0]}>"
    text = f"Before\n\n<{tag}>hush\n{no_end.replace('END', end)}\n\nhush\n\n{end}\n\nAfter"
    assert without_secrets(text) == "Before\n\nAfter\n"


@pytest.mark.parametrize("text", ["> [!gm]\n> <table><tr><td>hush\n\nOpen", "See[^1]\n\n[^1]: Open\n\n<details>hush"])
def test_a_tag_left_open_does_not_draw_open_words_as_a_secret(text):
    [secret] = [block for block in read(text) if block.kind == "callout"]
    assert plain(every_span(secret.blocks)) == "hush"
    assert "Open" in without_secrets(text)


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


MARGINS = ("", "", "", "> ", "> > ", "- ", "  ", "    ", "\t")
LINES = (
    *("", "W", "# W", "[!secret] W", "[!keeper]", "[!note] W", "| W | W |", "|-|-|", "^id", "```", "````", "```ad-gm"),
    *(
        "````ad-note",
        "<div>W",
        "</div>",
        "<details>W",
        "</details>",
        "<!-- W",
        "W -->",
    ),
)


@fuzzing(400)
@given(st.lists(st.tuples(st.sampled_from(MARGINS), st.sampled_from(LINES)).map("".join), max_size=8))
def test_whatever_the_gm_is_shown_as_a_secret_is_cut(lines):
    text = "Top\n\n" + "\n".join(line.replace("W", f"w{number}w") for number, line in enumerate(lines))
    blocks = read(text)
    boxes = [block for block in every_block(blocks) if block.kind == "callout" and block.label != "note"]
    secret = [*every_span(boxes), *(span for span in every_span(blocks) if "comment" in span.marks)]
    assert not [word for word in re.findall(r"w\dw", plain(secret)) if word in without_secrets(text)]


# Each O is a word meant for the players, and each S a word meant for the GM.
OPEN_BLOCKS = (
    *("O O", "# O", "- O\n- [ ] O", "> O", "> [!read-aloud] O\n> O", "| O | O |\n|---|---|\n| O | O |", "`O` O"),
    *("```\nO\n```", "O[^N]\n\n[^N]: O\nO", "O --> O", "O 50% O", "***", "[O](https://example.com)"),
    *("==O **O**== O", "- [-] O ^N", "O^[O]", "> [!info] O\n> | O | O |\n|---|---|\n| O | O |", "`dice: 1d6` O"),
    *("<div>\n<p>O <em>O</em><br>O</p>\n</div>", "<table><tr><td>O</td></tr></table>", "```ad-tip\ntitle: O\nO\n```"),
)
SECRET_BLOCKS = (
    *("> [!secret] S\n> S\n>\n> S", "> [!gm]-\n> S\nS", "- [ ] > [!dm] S\n  > S", "> [!keeper]\n> | S |\n> |---|"),
    *("> [!note]\n> O\n> > [!spoiler]\n> > S\n>\n> O", "> [!secret]\n> S[^N]\n\n[^N]: S\nS\n\n    S"),
    *("O %%S%% O", "%%\nS\n\n# S\n%%", "O <!-- S --> O", "<!--\nS\n\nS\n-->", "O %%S `S` S\nS%% O", "[N]: S.md"),
    *("> [!secret]\n> S %%S%% <!-- S -->", "%%S\n> [!secret]\n> S\n\nS%%", "````ad-secret\nS\n```\nS\n```\n````"),
    *("> [!secret] S\n> | S | S |\n|---|---|\n| S | S |", "> [!gm]\n> ==S== S^[S]\n\n^S", "<p>O <!-- S --> O</p>"),
    *('<p title="S" class=S>O</p>', "<div>\n<!--\n<p>S</p>\n\nS\n-->\n</div>", "<script>\nS\n\nS</script>"),
    *("<table><tr><td>O %%S%%</td><td hidden>S</td></tr></table>", "<details><summary>S</summary>S</details>"),
    *("````ad-note\nO\n\n> [!secret]\n> S\n````", "```ad-info\ntitle: GM S\nS\n```", "O^[O %%S%%]"),
)
SLIPS = (
    "`",
    "``",
    "a`b",
    "\n~~~\n",
    "\n```\n",
    "\n~~~ a ~~~\n",
    "<!--",
    "`%%`",
    "\\",
    "[",
    "]",
    "<",
    "*",
    "==",
    "<b>",
    "^[",
)


def written(blocks, matter):
    """The note, with every O and S a word of its own."""
    text = "\n\n".join(block.replace("N", f"n{number}") for number, block in enumerate(blocks))
    return re.sub("[OS]", lambda found: f"{found[0]}{found.start()}w", "---\nwho: S\n---\n" * matter + text)


NOTES = st.builds(written, st.lists(st.sampled_from(OPEN_BLOCKS + SECRET_BLOCKS), max_size=8), st.booleans())
LINE_ENDS = st.sampled_from(["\n", "\r\n", "\r"])


@settings(max_examples=300)
@given(NOTES, LINE_ENDS)
def test_players_get_just_the_open_words_of_a_sound_note_in_their_order(note, end):
    assert re.findall(r"[OS]\d+w", without_secrets(note.replace("\n", end))) == re.findall(r"O\d+w", note)


@settings(max_examples=150)
@given(NOTES)
def test_a_handout_draws_every_open_word_and_carries_no_other(note):
    state = with_notes({"Letter": note})
    handout = as_if_shared(state, note_at(state, "Letter"))
    drawn = re.findall(r"O\d+w", plain(every_span(handout.blocks)))
    assert sorted(drawn) == sorted(re.findall(r"O\d+w", note))
    assert not re.search(r"S\d+w", msgspec.json.encode(handout).decode(), re.IGNORECASE)


@settings(max_examples=500)
@given(NOTES, LINE_ENDS, st.data())
def test_no_slip_of_the_hand_lets_a_secret_word_out(note, end, data):
    """Any number of slips fall after open words, and at most one stray `%%` after any word."""
    slips = st.sampled_from(["", *SLIPS])
    note = re.sub(r"O\d+w", lambda found: f"{found[0]} {data.draw(slips)} ", note)
    if ends := [found.end() for found in re.finditer(r"(?<!\^)[OS]\d+w(?!\.md)", note)]:
        at = data.draw(st.sampled_from(ends))
        note = note[:at] + data.draw(st.sampled_from(["", " %% ", " `a %%` "])) + note[at:]
    assert re.findall(r"S\d+w", without_secrets(note.replace("\n", end))) == []

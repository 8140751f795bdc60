"""Notes read as Obsidian's help says that they do."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ebbtide.model.note import Note
from ebbtide.model.story.front_matter import tags
from ebbtide.views.player_copies import as_if_shared
from ebbtide.views.sheets.story import note_sheet
from ebbtide.views.story.blocks import every_block, every_span, plain
from ebbtide.views.story.cards import as_the_gm_reads
from ebbtide.views.story.reading import read, ticked
from ebbtide.views.story.rolls import random_table
from tests.storytelling import DRAWING, PICTURE, SHARED, note_at, with_notes


def outline(blocks):
    """A paragraph as its words, a table as its rows, and anything else as its kind or label with what it holds."""

    def one(block):
        if block.kind == "paragraph":
            return plain(block.spans)
        if block.kind == "table":
            return [[plain(cell) for cell in row] for row in block.rows]
        name = block.label if block.kind in ("item", "callout") else block.kind
        return (name, *[plain(block.spans)] * bool(block.spans), *outline(block.blocks))

    return [one(block) for block in blocks]


def marked(text):
    return [(span.text, *span.marks) for span in every_span(read(text)) if span.marks]


def for_the_gm(text, files):
    state = with_notes({"Case": text} | files)
    return as_the_gm_reads(state, note_at(state, "Case"), text)


KEEP = """# One
## Loot
Copper
# Two
## Loot
Gold[^a]
<h2>Chest</h2>

Locked
## Room 3: The Well?
Dry
## Bo's *inn* (#2)
Warm
## [[Bo|The cook]] sleeps
Snores
# Blocks
Rope ^rope

- Oar
- Sail ^sail
  - Patch

^gear

> [!tip] Tide
> Low ^tide

| A |
|---|
| 1 |
^table

[^a]: Fool's
[^b]: Uncited
"""


@pytest.mark.parametrize(
    ("part", "shown"),
    [
        ("Loot", [("heading", "Loot"), "Copper"]),
        ("Two#Loot", [("heading", "Loot"), "Gold[1]", ("heading", "Chest"), "Locked", ("footnotes", ("1.", "Fool's"))]),
        ("Room 3 The Well", [("heading", "Room 3: The Well?"), "Dry"]),
        ("room-3-the-well", [("heading", "Room 3: The Well?"), "Dry"]),
        ("Bo's inn ( 2)", [("heading", "Bo's inn (#2)"), "Warm"]),
        ("Bo The cook sleeps", [("heading", "The cook sleeps"), "Snores"]),
        ("^rope", ["Rope"]),
        ("^Sail", [("•", "Sail", ("•", "Patch"))]),
        ("^gear", [("•", "Oar"), ("•", "Sail", ("•", "Patch"))]),
        ("^tide", [("tip", "Tide", "Low")]),
        ("^table", [[["A"], ["1"]]]),
    ],
)
def test_just_the_named_part_is_embedded_for_the_gm_and_the_players(part, shown):
    state = with_notes({"Case": f"![[Keep#{part}]]", "Keep": SHARED + KEEP})
    case = note_at(state, "Case")
    assert outline(as_the_gm_reads(state, case, case.text)) == [("embed", "Keep", *shown)]
    if "Bo The" not in part:
        assert outline(as_if_shared(state, case).blocks) == [("embed", "Keep", *shown)]


@pytest.mark.parametrize("part", ["One#Room 3 The Well", "Room 31", "^lost", "Chest"])
def test_a_part_that_is_not_there_is_only_a_link(part):
    assert [block.kind for block in for_the_gm(f"![[Keep#{part}]]", {"Keep": KEEP})] == ["paragraph"]


def test_a_note_embeds_a_part_of_itself_but_not_without_end():
    assert outline(for_the_gm("Ding ^a\n\n![[#^a]]", {})) == ["Ding", ("embed", "Case", "Ding")]
    assert len(list(every_block(for_the_gm("# A\n![[#A]]", {})))) == 4


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("| A |\n|-|\n| 1 | ^id", [[["A"], ["1"]]]),
        ("# Top ^id\nx^2 and [[Keep#^id]]\n^id", [("heading", "Top"), "x^2 and Keep"]),
        (
            "> [!info] Fares\n> | To | Fee |\n|---|---|\n| Reef | 2 |",
            [("info", "Fares", [["To", "Fee"], ["Reef", "2"]])],
        ),
        (
            "> [!info]\nTo | Fee |\n---|---\n[[A|Reef]] | 2\n# End",
            [("info", [["To", "Fee"], ["Reef", "2"]]), ("heading", "End")],
        ),
        ("> |\n> ---|---|\n> Age | 9 |", [("quote", [["", ""], ["Age", "9"]])]),
        ("| A | B |\n|-|\n| 1 | law | light | |\n| 2 |", [[["A", "B"], ["1", "law | light"], ["2", ""]]]),
        ("> [!tip]- Tide\n> ---\n> Low", [("tip", "Tide", ("rule",), "Low")]),
        ("```\n> a\n| b |\n```", [("code", "> a\n| b |")]),
        ("```ad-tip\ntitle: Tide\ncollapse: open\n**Low**\n```", [("tip", "Tide", "Low")]),
        ("- [-] a\n- [?] b\n- [ ]\n- [x](y) c", [("☒", "a"), ("☑", "b"), ("☐",), ("•", "x c")]),
        (
            "A[^z] b^[Here] c[^z]\n\n[^z]: One\n  two",
            ["A[1] b[2] c[1]", ("footnotes", ("1.", "One\ntwo"), ("2.", "Here"))],
        ),
        (
            '<div class="boxed">\n<p>The door\nis <em>wet</em>.</p>\n<p>Go<br>\nin &amp; out</p>\n</div>',
            ["The door is wet.", "Go\nin & out"],
        ),
        ("<div>\n\n    <ol start=3><li>a<li>b</ol>\n</div>\n## Next", [("3.", "a"), ("4.", "b"), ("heading", "Next")]),
        (
            "<table><tr><th colspan=2>A<th>B\n\n<tr><td rowspan=2>1<td>2<td>3<tr><td>4<td>5</table>",
            [[["A", "", "B"], ["1", "2", "3"], ["", "4", "5"]]],
        ),
        ('<table><tr><td class"x">1<td title="y>2</table>', [[["", ""], ["1", "2"]]]),
        ("<details><summary>Why</summary>So</details>", [("details", "Why", "So")]),
        ("a <script>b\n\nc</script><style>d</style><svg><text>e</text></svg><iframe src=f></iframe>g", ["a g"]),
        (
            "<the king> <a short rest> 1 < 2 <script> <x-box line=9>",
            ["<the king> <a short rest> 1 < 2 <script> <x-box line=9>"],
        ),
        ("![[lost [1].png|300]] ![a map|20x9](https://example.com/a.png)", ["lost [1].png a map"]),
    ],
)
def test_what_is_written_reads_as_it_does_in_obsidian(text, shown):
    assert outline(read(text)) == shown


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("==[[Reef]] **b**== c", [("Reef", "marked"), (" ", "marked"), ("b", "marked", "bold")]),
        ("**==a = b==**", [("a = b", "bold", "marked")]),
        ("a == b == c, ===d=== `==e==`", [("==e==", "code")]),
        ("[[Reef|a *b*]]", [("b", "italic")]),
        (
            '<u>a</u><sup>b</sup><span style="font-weight: bold">c</span>',
            [("a", "underlined"), ("b", "raised"), ("c", "bold")],
        ),
        ("<b>left open\n\nplain", [("left open", "bold")]),
        ("a <!--b\n\nc--> d", [("b", "comment"), ("c", "comment")]),
    ],
)
def test_emphasis_holds_any_other_markup_and_no_more(text, marks):
    assert marked(text) == marks


def test_pictures_have_their_sizes_wherever_they_stand():
    text = "![[a.svg|left|70x9]] ![60](b.png) <img src='b.png' width=50>\n\n|![[b.png\\|40]]|![[b.png|30]]|\n|-|-|"
    *pictures, table = for_the_gm(text, {"a.svg": DRAWING, "b.png": PICTURE})
    assert [(one.kind, one.level) for one in pictures] == [("picture", 70), ("picture", 60), ("picture", 50)]
    assert [(span.picture, span.width) for span in every_span([table])] == [
        (pictures[1].label, 40),
        (pictures[1].label, 30),
    ]


def test_any_box_is_cleared_in_its_own_line():
    text = "<!--\n\n-->\n> - [-] a\n\n```ad-todo\ntitle: Jobs\n- [ ] b\n```"
    for item in (block for block in every_block(read(text)) if block.kind == "item"):
        text = ticked(text, item.level)
    assert re.findall(r"\[.\] .", text) == ["[ ] a", "[x] b"]


def test_a_tag_is_in_any_script():
    text = '#हिन्दी, #ที่ #海/鐘。 #🐚 (#y1984) #1984 #3-4 a#b [c](#d) `#e` [[F#g]] <p style="color: #fff"> # H'
    assert tags(Note(0, "A", text=text)) == ["हिन्दी", "ที่", "海/鐘", "🐚", "y1984"]


TAGS = ("table", "tr", "td", "li", "ul", "b", "a", "pre", "h1", "svg")
PIECES = (
    *("\n", "\n\n", "\r", " ", "    ", "> ", "- ", "- [-] ", "# ", "|", "\n|-|-|\n", "d6", "1‒3", "==", "**", "`"),
    *("[!tip]", "%%", "<!--", "-->", "[^1]", "\n[^1]: ", "^[", "]", " ^id", "\n^id\n", "\n```ad-tip\n", "\n```\n"),
    *("![[Case#^id]]", "![[Case#A]]", "![[a.png|9]]", "[[", "`dice: [[#^id]]`", "<img src=", ">", "&#0;", "<x-id>"),
    *("\\", '"', *(f"<{closes}{tag}>" for closes in ("", "/") for tag in TAGS)),
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_fuzz_any_note_can_be_read_handed_out_printed_and_ticked(text):
    state = with_notes({"Case": f"Top\n\n{text}", "a.png": PICTURE})
    note = note_at(state, "Case")
    blocks = as_the_gm_reads(state, note, note.text)
    assert plain(every_span(blocks)).startswith("Top")
    for players in (False, True):
        assert note_sheet(state, note.id, players).title == "Case"
    for block in every_block(read(note.text)):
        if block.kind == "table" and (table := random_table(block)):
            assert all(row.place < len(block.rows) for row in table.rows)
        if block.label in ("☐", "☑", "☒"):
            assert ticked(note.text, block.level) != note.text


@pytest.mark.parametrize("opening", ["<div>", "<b>", "<table><tr><td>", "<ul><li>", "```ad-tip\n", "^[a", "<svg>"])
def test_nesting_without_end_keeps_the_words(opening):
    assert "word" in plain(every_span(read(opening * 2_000 + "word")))

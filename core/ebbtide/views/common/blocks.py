"""The pieces that a sheet is made of. Text is always plain: there is no markup for a name to break out of."""

from typing import Literal

from msgspec import Struct

Style = Literal[
    "banner", "title", "figure", "heading", "strong", "body", "rule", "small", "label", "tiny",
    "chapter", "prose", "aloud",
]  # fmt: skip
Align = Literal["left", "centre", "right"]
Emphasis = Literal["bold", "italic", "struck", "underlined", "raised", "lowered"]
# A packet's pages are the GM's own, then cut-outs that the GM keeps back, then those that are handed out.
Pile = Literal["gm", "kept back", "players"]
# A column's width is in points, or below 1 a share of the whole. REST columns split what is left.
REST = 0
POINTS_A_PIXEL = 0.75
# The columns of a `Band`, the gap between them, and the usual distance between its rules.
COLUMNS, GUTTER, PITCH = 4, 10, 11.5
# How far into its column the boxes of a track, and what a row says of its name, begin.
INDENT = 120


class PageOf(Struct, frozen=True):
    """The number of the page on which the sheet with this `part` begins. It is known only once all are set."""

    part: str


# From which letter of a text, and up to which. A page's number takes the place of those letters.
Stress = tuple[int, int, Emphasis | PageOf]


class Block(Struct, frozen=True):
    pass


class Text(Block, frozen=True):
    """`lead` comes first, in bold, and `aside` last, in small type. A `motif` is a word to choose its icon by."""

    text: str = ""
    style: Style = "body"
    lead: str = ""
    aside: str = ""
    align: Align = "left"
    motif: str = ""
    stresses: tuple[Stress, ...] = ()


class Heading(Block, frozen=True):
    """It stays with what follows. A `major` one opens a game's part of the page."""

    text: str
    aside: str = ""
    major: bool = False
    style: Style | None = None
    motif: str = ""
    stresses: tuple[Stress, ...] = ()


class Bar(Block, frozen=True):
    """The shaded strip that opens a section. It stays with what follows. `beside` starts where `indent` says."""

    text: str
    aside: str = ""
    motif: str = ""
    figure: str = ""
    beside: Block | None = None
    indent: float = INDENT


class Boxes(Block, frozen=True):
    """Pencil boxes in fives. The last `crossed` are struck out, and `spare` faint ones follow them."""

    count: int
    crossed: int = 0
    spare: int = 0
    size: float = 9


class Ticks(Block, frozen=True):
    """Labelled boxes, and whether each is ticked."""

    boxes: tuple[tuple[str, bool], ...]
    size: float = 8


class Ladder(Block, frozen=True):
    """Dice by their sides. The first `owned` are drawn firmly; the one at `rank` is shaded, and those above it lost."""

    dice: tuple[int, ...]
    owned: int
    rank: int | None = None


class Tile(Block, frozen=True):
    """One big figure in a frame. Without a value it is for writing in."""

    label: str
    value: str = ""


class Dial(Block, frozen=True):
    """A clock's face, as wide as its place, with its first segments `filled` and the rest left for the pencil."""

    size: int
    filled: int = 0


class Code(Block, frozen=True):
    """A QR code, as wide as its place."""

    link: str


class Portrait(Block, frozen=True):
    """A round picture, by its digest; or else an `initial` on its `tint`; or else a ring to draw in."""

    digest: str = ""
    initial: str = ""
    tint: int = 0


class Badge(Block, frozen=True):
    """What stands for an enemy, as a portrait does for a character."""

    role: str
    ally: bool = False


class Illustration(Block, frozen=True):
    """A whole picture, by its digest: as large as fits, or `width` points if that is less.

    One `in_text` is not enlarged unasked, and shrinks a little sooner than go to the next page.
    """

    digest: str
    width: float = 0
    in_text: bool = False


class Lines(Block, frozen=True):
    """Ruled lines to write on. With `fill` they go on to the foot of the page. A `label` opens the first."""

    count: int = 1
    fill: bool = False
    pitch: float = 13
    label: str = ""


class Stack(Block, frozen=True):
    """An `optional` one is left out sooner than start a page."""

    blocks: tuple[Block, ...]
    gap: float = 2
    optional: bool = False


class Card(Block, frozen=True):
    """A framed stack. Cards in one row are equally tall, and at `least` so many points."""

    blocks: tuple[Block, ...]
    gap: float = 2
    least: float = 0


class Row(Block, frozen=True):
    """Blocks side by side, in equal columns unless `widths` are given.

    On a page as narrow as a booklet's, one that `wraps` has them one under another.
    """

    cells: tuple[Block, ...]
    widths: tuple[float, ...] = ()
    gap: float = 12
    middle: bool = False
    wraps: bool = False


class Band(Block, frozen=True):
    """Columns of sections, each as wide as its span of the page's `COLUMNS`.

    Every row is a whole number of `pitch` tall, so rules line up across the page. Short columns are ruled to its foot.
    With no pitch, a row is as tall as what it holds.
    """

    columns: tuple[tuple[Block, ...], ...]
    spans: tuple[int, ...]
    pitch: float = PITCH


class Grid(Block, frozen=True):
    """Ruled rows. The `titles` are repeated on each page that it reaches."""

    rows: tuple[tuple[Block, ...], ...]
    widths: tuple[float, ...]
    titles: tuple[str, ...] = ()
    padding: float = 1.2
    closed: bool = True


class Sheet(Struct, frozen=True):
    """It starts on a new page, and takes as many as it needs. `credit` goes at the foot of each; a prop has none.

    Where there is room, it is enlarged by up to `most_zoom`, past which its columns would be cramped.
    """

    title: str
    credit: str
    blocks: tuple[Block, ...]
    most_zoom: float = 1
    # All the matched sheets of a job have one type size.
    matched: bool = False
    half_page: bool = False
    # The far side of a table tent, whose near side is a half page.
    far_side: tuple[Block, ...] = ()
    # The page is turned where that shows a wide picture larger.
    may_turn: bool = False
    # The page is always on its side.
    turned: bool = False
    # In a packet: whether it follows the last on its page, which pile it is in, and what a `PageOf` calls it.
    runs_on: bool = False
    pile: Pile = "gm"
    part: str = ""

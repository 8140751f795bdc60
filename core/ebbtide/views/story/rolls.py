"""The dice in a note: those written in its text, its random tables, and the Dice Roller plug-in's `dice:` code."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from ebbtide.dice.expression import Dice, die
from ebbtide.dice.notation import parse_dice
from ebbtide.model.names import caseless
from ebbtide.model.story.links import LINK, Link, link_of
from ebbtide.refusal import Refusal
from ebbtide.views.story.blocks import Block, Span, Spans, every_block, plain

_TERM = r"(?:\d{0,4}d(?:\d{1,4}|%)|\d{1,4}df|(?-i:dF))(?:k[hl]\d{0,3})?"
_DICE = re.compile(rf"(?<![\w./-]){_TERM}(?: ?[-+−] ?(?:{_TERM}|\d{{1,6}})(?!\w))*(?!\w)", re.IGNORECASE)
_DASHES = re.compile("[\u2010-\u2015\u2212\u2e3a\u2e3b\ufe58]")
_NUMBER = r"([-+]?\d{1,6})"
_RANGE = re.compile(rf"{_NUMBER}(?:\s*(?:[-~〜]|to|\.{{2,3}})\s*{_NUMBER})?[.:)%]?")
_AT_LEAST = re.compile(rf"(?:[≥>]=?\s*)?{_NUMBER}\s*(?:\+|(?:or|and) (?:more|higher|above|over|up|greater|better))?")
_AT_MOST = re.compile(rf"(?:[≤<]=?\s*)?{_NUMBER}\s*(?:-|(?:or|and) (?:less|lower|below|under|fewer|worse))?")
_ENDLESS = 10**9
# What may follow a table's link to say how the plug-in draws its button. Any other word names a column.
_SWITCHES = {"nodice", "render", "norender", "form", "noform", "avg", "none", "paren", "noparen", "xy"}
_MOST_TIMES = 20


class Row(NamedTuple):
    """What the totals from `least` to `most` say. `place` is its row in the Markdown table, whose headings are 0."""

    least: int
    most: int
    said: Spans
    place: int


class RandomTable(NamedTuple):
    """One with `columns` rolls each of those separately, and has no rows of its own."""

    title: str
    dice: Dice
    rows: tuple[Row, ...]
    columns: tuple["RandomTable", ...] = ()

    def row_for(self, total: int | None) -> int:
        return next((row.place for row in self.rows if total is not None and row.least <= total <= row.most), -1)


class TableCall(NamedTuple):
    """`dice: 2[[Note#^table]]|Column`."""

    link: Link
    times: int
    column: str

    @property
    def name(self) -> str:
        """What the formula alone tells of the table: its column, or its note and the part of that."""
        note = self.link.target.rpartition("/")[2].removesuffix(".md")
        part = self.link.heading.rpartition("#")[2].lstrip("^ ")
        return self.column or " › ".join(filter(None, (note, part))) or "the table"

    def in_words(self, name: str) -> str:
        return f"roll {self.times} times on {name}" if self.times > 1 else f"roll on {name}"


def with_dice(text: str) -> Iterator[tuple[str, Dice | None]]:
    """The text in pieces, each with the dice that it is, if it is any."""
    at = 0
    for found in _DICE.finditer(text):
        with suppress(Refusal):
            dice = parse_dice(found[0])
            yield from ((text[at : found.start()], None), (found[0], dice))
            at = found.end()
    yield text[at:], None


def table_call(formula: str) -> TableCall | None:
    """Return the table that the formula after `dice:` names, if it names one."""
    found = LINK.search(formula)
    if not found or not (times := re.fullmatch(r"(\d{0,4})\s*d?", formula[: found.start()].strip())):
        return None
    link = link_of(found)
    words = (word.strip(" \\") for word in formula[found.end() :].split("|"))
    column = next((word for word in words if word and word.lower() not in _SWITCHES), "")
    return TableCall(link, max(1, min(int(times[1] or 1), _MOST_TIMES)), column)


def dice_of(formula: str) -> Dice | None:
    """Return the dice that the formula after `dice:` is, if it is any."""
    with suppress(Refusal):
        return parse_dice(roll_in_words(formula))
    return None


def roll_in_words(formula: str) -> str:
    if not (called := table_call(formula)):
        return formula.partition("|")[0].strip(" \\")
    return f"[{called.in_words(called.name)}]"


def random_table(table: Block, column: str = "") -> RandomTable | None:
    """Read a table with a die in its first heading. With `d6 each` there, or with several dice, it has columns."""
    first = 0 if any(table.rows[0]) else 1
    if len(table.rows) < first + 2:
        return None
    whole = _single_table(table.rows, first, column)
    parts = [*_side_by_side(table.rows, first)] if whole else []
    if len(parts) < 2:
        return whole
    totals = sorted((row.least, row.most) for part in parts for row in part.rows)
    if len({part.dice for part in parts}) == 1 and all(one[1] < other[0] for one, other in pairwise(totals)):
        # One long table, folded to fit a page.
        return parts[0]._replace(rows=tuple(row for part in parts for row in part.rows))
    if named := next((part for part in parts if caseless(part.title) == caseless(column)), None):
        return named
    return RandomTable(" · ".join(part.title for part in parts), Dice(constant=1), (), tuple(parts))


def _side_by_side(cells: Sequence[Sequence[Spans]], first: int) -> Iterator[RandomTable]:
    """Yield a table for each heading that begins with a die, or for every column after `d6 each`."""
    headings = [plain(heading).strip() for heading in cells[first]]
    if re.search(r"\beach\b", headings[0], re.IGNORECASE):
        groups = [[0, at] for at in range(1, len(headings))]
    else:
        starts = [at for at, heading in enumerate(headings) if not at or _DICE.match(heading)]
        groups = [[*range(start, end)] for start, end in pairwise((*starts, len(headings)))]
    for group in groups:
        if part := _single_table([[row[at] if at < len(row) else () for at in group] for row in cells], first, ""):
            yield part._replace(title=_DICE.sub("", part.title).strip(" :()") or part.title)


def _single_table(cells: Sequence[Sequence[Spans]], first: int, column: str) -> RandomTable | None:
    """`first` is the row of the headings. Rows that are not numbered count up from the dice's least."""
    headings, *rows = cells[first:]
    dice = next((dice for _, dice in with_dice(plain(headings[0])) if dice), None)
    if dice is None:
        return None
    totals = [_totals(plain(span for span in row[0] if "cites" not in span.marks), dice) for row in rows]
    is_numbered = any(totals)
    if not is_numbered:
        totals = [[(total, total)] for total in range(dice.least, dice.least + len(rows))]
    elif dice == die(66) and all(re.fullmatch("[1-6]{2}", str(end)) for row in totals for ends in row for end in ends):
        dice = die(6).times(10).plus(die(6))
    columns = _columns(headings, column) or slice(is_numbered, None)
    title = plain(_joined(headings[columns if column else slice(1, None)])) or plain(headings[0])
    ranged = (
        Row(least, most, _joined(row[columns]), place)
        for place, (row, ranges) in enumerate(zip(rows, totals, strict=True), first + 1)
        for least, most in ranges
    )
    return RandomTable(title, dice, tuple(ranged))


def table_in(blocks: Sequence[Block], column: str, title: str) -> RandomTable | None:
    """Read the table or list that a `dice:` names. Without a die of its own, each row is as likely as the next."""
    if table := next((block for block in every_block(blocks) if block.kind == "table"), None):
        if numbered := random_table(table, column):
            return numbered
        columns = _columns(table.rows[0], column) or slice(None)
        title = plain(_joined(table.rows[0][columns])) or title
        choices = [_joined(row[columns]) for row in table.rows[1:]]
    else:
        items = [block for block in blocks if block.kind == "item"]
        choices = [_joined([one.spans for one in every_block(item.blocks)]) for item in items]
    rows = tuple(Row(place, place, said, place) for place, said in enumerate(filter(None, choices), 1))
    return RandomTable(title, die(len(rows)), rows) if rows else None


def _columns(headings: Sequence[Spans], wanted: str) -> slice | None:
    named = (at for at, heading in enumerate(headings) if wanted and caseless(plain(heading)) == caseless(wanted))
    return next((slice(at, at + 1) for at in named), None)


def _joined(cells: Sequence[Spans]) -> Spans:
    spans = (span for cell in cells if plain(cell).strip() for span in (Span(" · "), *cell))
    return tuple(replace(span, text=" ") if span.text == "\n" else span for span in spans)[1:]


def _totals(cell: str, dice: Dice) -> list[tuple[int, int]]:
    """`3`, `2–4`, `1, 2`, `11+`, `≤3`, `−2 to −1`. On a d10 or percentile dice, `0` and `00` are the highest."""

    def number(digits: str) -> int:
        return int(digits) or (dice.most if dice.least == 1 and dice.most in (10, 100, 1000) else 0)

    ranges = []
    for part in re.split(r"[,/;&]| or (?=[-+]?\d)", _DASHES.sub("-", caseless(cell))):
        # Two hyphens are a dash, unless the range begins below zero.
        part = re.sub(r"^(\d+\s*)--", r"\1-", part.strip(" *"))
        strict = part[:1] in ("<", ">") and "=" not in part
        if found := _RANGE.fullmatch(part):
            ends = (int(found[1]), number(found[2])) if found[2] else (number(found[1]),)
            ranges.append((min(ends), max(ends)))
        elif found := _AT_LEAST.fullmatch(part):
            ranges.append((int(found[1]) + strict, _ENDLESS))
        elif found := _AT_MOST.fullmatch(part):
            ranges.append((-_ENDLESS, int(found[1]) - strict))
    return ranges

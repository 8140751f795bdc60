"""The dice in a note: those written in its text, and tables with a die in their first heading."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.refusal import Refusal
from ebbtide.views.story.reading import Block, plain

_TERM = r"\d{0,4}d(?:\d{1,4}|%)(?:k[hl]\d{0,3})?"
_DICE = re.compile(rf"(?<![\w./-]){_TERM}(?: ?[-+−] ?(?:{_TERM}|\d{{1,6}})(?!\w))*(?!\w)", re.IGNORECASE)
_RANGE = re.compile(r"(\d{1,6})(?:\s*(?:[-–—]|to)\s*(\d{1,6}))?\.?")
_OPEN = re.compile(r"(?:[≥>]=?\s*)?(\d{1,6})\s*(?:\+|or more)?|(?:[≤<]=?\s*)?(\d{1,6})\s*(?:[-–]|or less)?")
_ENDLESS = 10**9


class RandomTable(NamedTuple):
    """Each of its `rows` is the least and the most total that it stands for, and what it says.

    `places` has the row of the Markdown table that each came from, where the headings are row 0.
    """

    title: str
    dice: Dice
    rows: tuple[tuple[int, int, str], ...]
    places: tuple[int, ...]

    def row_for(self, total: int | None) -> int:
        rows = zip(self.rows, self.places, strict=True)
        return next((place for (least, most, _), place in rows if total is not None and least <= total <= most), -1)


def with_dice(text: str) -> Iterator[tuple[str, Dice | None]]:
    """The text in pieces, each with the dice that it is, if it is any."""
    at = 0
    for found in _DICE.finditer(text):
        with suppress(Refusal):
            dice = parse_dice(found[0])
            yield from ((text[at : found.start()], None), (found[0], dice))
            at = found.end()
    yield text[at:], None


def random_table(table: Block) -> RandomTable | None:
    """Rows that are not numbered count up from the least that the dice can show."""
    headings, *rows = ([plain(cell).strip() for cell in row] for row in table.rows)
    dice = next((dice for _, dice in with_dice(headings[0]) if dice), None)
    if dice is None or not rows:
        return None
    spans = [_totals(row[0], dice) for row in rows]
    if not any(spans):
        spans = [[(total, total)] for total in range(dice.least, dice.least + len(rows))]
    else:
        rows = [row[1:] for row in rows]
    said = [" · ".join(filter(None, row)) for row in rows]
    title = " · ".join(filter(None, headings[1:])) or headings[0]
    ranged = [((*span, said[index]), index + 1) for index, row in enumerate(spans) for span in row]
    return RandomTable(title, dice, tuple(row for row, _ in ranged), tuple(place for _, place in ranged))


def _totals(cell: str, dice: Dice) -> list[tuple[int, int]]:
    """`3`, `2–4`, `1, 2`, `11+`, `≤3`. On percentile dice, `00` is 100."""

    def number(digits: str) -> int:
        return 100 if digits == "00" and dice.most == 100 else int(digits)

    spans = []
    for part in map(str.strip, cell.split(",")):
        strict = part[:1] in ("<", ">") and "=" not in part
        if found := _RANGE.fullmatch(part):
            spans.append((number(found[1]), number(found[2] or found[1])))
        elif found := _OPEN.fullmatch(part):
            spans.append((int(found[1]) + strict, _ENDLESS) if found[1] else (-_ENDLESS, int(found[2]) - strict))
    return spans

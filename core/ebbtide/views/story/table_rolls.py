"""The move that rolls on a note's table, with every table and die that its rows call for in turn."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.model.entry import Entry
from ebbtide.model.library import library_of
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import Link
from ebbtide.model.story.random_tables import Result, Rows, Table, roll_on
from ebbtide.moves.move import Call, call
from ebbtide.refusal import Refusal
from ebbtide.rules.common.treasure import things_in
from ebbtide.views.story.blocks import Block, Blocks, Span, every_block, plain
from ebbtide.views.story.cards import prose_of
from ebbtide.views.story.reading import read
from ebbtide.views.story.rolls import RandomTable, TableCall, dice_of, table_call, table_in, with_dice
from ebbtide.views.story.sections import section

_COUNTED = re.compile(r" (?:× ?)?[^\W\d_]")
_MOST_TABLES = 200


def rolling_on(directory: Directory, origin: Entity, table: RandomTable) -> Call:
    """`origin` is the note that the table is in."""
    gathered = _Gathered(directory)
    rows = gathered.rows(table, origin)
    return call("roll table", title=table.title, dice=table.dice, rows=rows, inner=gathered.inner())


def rolling_as_called(directory: Directory, origin: Entity, called: TableCall) -> Call:
    """Refuses where the link leads to no table."""
    if not (found := _table_for(directory, origin, called)):
        raise Refusal(f"{called.link.to} is not a table or a list in the story.")
    rolled = rolling_on(directory, *found)
    return call("roll table", **rolled.args, times=called.times)


def needed_to_roll(directory: Directory, link: Link) -> list[Entity]:
    """Return the note that a link leads to, the notes that its table rolls on in turn, and the items that they give."""
    note, _ = directory.follow(link)
    if not isinstance(note, Note):
        return []
    if not (found := _table_for(directory, note, TableCall(link, 1, ""))):
        return [note]
    gathered = _Gathered(directory)
    tables = [gathered.rows(found[1], found[0]), *(rows for _, _, rows in gathered.inner())]
    links = tuple(piece for rows in tables for _, _, said in rows for piece in said if isinstance(piece, Link))
    items = (library_of(directory.state).item(name) for name, _ in things_in(directory.state, Result(links, ())))
    return [note, *gathered.origins, *filter(None, items)]


def results_of(rolling: Call, roll: Callable[[Dice], int]) -> list[Result]:
    """Return what a call of `roll table` gives with these totals, each time that it is rolled."""
    args = rolling.args
    table = args["title"], args["dice"], args["rows"]
    return [roll_on(table, args["inner"], lambda dice, title: roll(dice)) for _ in range(args.get("times", 1))]


def results_in(rolling: Call, entry: Entry) -> list[Result]:
    """Return what a call of `roll table` gave when it was played."""
    throws = iter(entry.throws)
    return results_of(rolling, lambda dice: dice.total(next(throws).faces))


def gifts_of(state: State, results: Sequence[Result]) -> list[tuple[str, Call]]:
    """Return the ways to give what was rolled to a character, each with its words for a button.

    They are the items that a result links to and the currencies that it counts, or else its own words.
    """
    gifts = []
    for result in results:
        things = [
            (
                f"Give {name}…" if count == Dice(constant=1) else f"Give {count} {name}…",
                call("gets", item=name, count=count if count.terms else count.constant),
            )
            for name, count in things_in(state, result)
            if count.least > 0
        ]
        if not things and len(result.words) <= limits.NAME:
            things = [("Give…" if len(results) == 1 else f"Give {result.words}…", call("gets", item=result.words))]
        gifts += things
    return gifts


def called_in_words(directory: Directory, origin: Entity, called: TableCall) -> str:
    """`roll on Dock rumours`. It is for the GM alone, since the table may be in a note that players cannot read."""
    found = _table_for(directory, origin, called)
    return called.in_words(found[1].title if found else called.name)


def _table_for(directory: Directory, origin: Entity, called: TableCall) -> tuple[Note, RandomTable] | None:
    note, part = directory.follow(called.link, origin)
    if not isinstance(note, Note):
        return None
    whole = read(prose_of(note))
    blocks = section(whole, part) if part else whole
    if not (table := table_in(blocks, called.column, "")):
        return None
    if called.column and table.title:
        return note, table
    named = plain(blocks[0].spans) if part and blocks[0].kind == "heading" else ""
    header = table.title if _has_own_header(whole, blocks) else ""
    return note, table._replace(title=named or header or _own_heading(whole, blocks[0]) or called.name)


def _has_own_header(whole: Blocks, part: Blocks) -> bool:
    """Say whether the part has a table whose header, apart from its die, is that of no other in the note."""

    def headers(blocks: Blocks) -> list[list[str]]:
        rows = (block.rows[0] for block in every_block(blocks) if block.kind == "table")
        return [[*map(plain, row[1:] or row)] for row in rows]

    return any(headers(whole).count(header) == 1 for header in headers(part)[:1])


def _own_heading(whole: Blocks, first: Block) -> str:
    """Return the heading over a table or list, if it stands over no other. `first` is the block that it starts with."""
    heading, starts = "", list[Block]()
    for before, block in pairwise((Block("rule"), *whole, Block("heading"))):
        if block.kind == "heading":
            if len(starts) == 1 and starts[0] is first:
                return heading
            heading, starts = plain(block.spans), []
        elif block.kind == "table" or (block.kind == "item" and before.kind != "item"):
            starts.append(block)
    return ""


class _Gathered:
    """Numbers the inner tables as they are met. Tables that call each other are gathered once."""

    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._numbers: dict[tuple[int, str], int | None] = {}
        self._met: list[tuple[Entity, RandomTable]] = []

    @property
    def origins(self) -> list[Entity]:
        return [origin for origin, _ in self._met]

    def rows(self, table: RandomTable, origin: Entity) -> Rows:
        if table.columns:
            said: list[str | int] = []
            for column in table.columns:
                said += " · ", f"{column.title}: ", len(self._met)
                self._met.append((origin, column))
            return ((table.dice.constant, table.dice.constant, tuple(said[1:])),)
        return tuple((row.least, row.most, tuple(self._said(row.said, origin))) for row in table.rows)

    def inner(self) -> tuple[Table, ...]:
        # Reading a table's rows may add to the list that is being walked.
        return tuple((table.title, table.dice, self.rows(table, origin)) for origin, table in self._met)

    def _said(self, spans: Sequence[Span], origin: Entity) -> Iterator[str | Link | int]:
        for after, span in enumerate(spans, 1):
            yield from self._pieces(span, "".join(one.text for one in spans[after : after + 2]), origin)

    def _pieces(self, span: Span, following: str, origin: Entity) -> Iterator[str | Link | int]:
        number = self._number(span.roll, origin) if span.roll else None
        if number is None:
            found = self._directory.follow(Link(span.link), origin)[0] if span.link else None
            if found:
                name = self._directory.shortest(found)
                yield Link(
                    name, None if span.text == name else span.text, span.embeds and isinstance(found, Attachment)
                )
            else:
                yield from self._counted(span.text, following, origin)
            return
        yield number
        called = table_call(span.roll)
        yield from (", ", number) * (called.times - 1 if called else 0)

    def _counted(self, text: str, following: str, origin: Entity) -> Iterator[str | int]:
        """Dice that count something are rolled: `2d6 crabs` gives `7 (2d6) crabs`, but `Dagger (1d4)` stays.

        What they count may be in the `following` words of the row, as a link is.
        """
        end, whole = 0, text + following
        for words, dice in with_dice(text):
            end += len(words)
            number = self._number(words, origin) if dice and _COUNTED.match(whole, end) else None
            yield from (words,) if number is None else (number, f" ({words})")

    def _number(self, formula: str, origin: Entity) -> int | None:
        key = origin.id, formula
        if key not in self._numbers and len(self._met) < _MOST_TABLES:
            found: tuple[Entity, RandomTable] | None = None
            if called := table_call(formula):
                found = _table_for(self._directory, origin, called)
            elif dice := dice_of(formula):
                found = origin, RandomTable(str(dice), dice, ())
            self._numbers[key] = len(self._met) if found else None
            self._met += [found] if found else []
        return self._numbers.get(key)

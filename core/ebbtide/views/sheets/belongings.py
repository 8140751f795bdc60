"""What a character carries, on their summary: items in their slots, and the purse."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.item import Holding
from ebbtide.model.item_words import what_it_does
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless
from ebbtide.model.purse import described, in_order
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods, visible_goods
from ebbtide.views.common.blocks import REST, Block, Boxes, Row, Stack, Text
from ebbtide.views.common.game import SummaryPart
from ebbtide.views.common.page_parts import dotted, grid, in_rows, section
from ebbtide.views.player_copies import players_copy

# Past this, empty slots are counted in the heading and not ruled.
_MOST_EMPTY_SLOTS = 12
_LEAST_ROWS = 4
_MOST_CHARGE_BOXES = 10


def items_section(state: State, character: Character, parts: Sequence[SummaryPart], blank: bool) -> Stack:
    """Those that take no slot come last: what is prepared, and any weapon or small thing that does something more."""
    lines: list[Block] = [Text(name) for part in parts for name in part.kept]
    lines += (_item_row(state, item, blank) for item in _stacked(character))
    loose = (one for one in character.items if one.prepared or (not one.takes_a_slot and _does(state, one)))
    others = [_item_row(state, item, blank) for item in loose]
    slots = next((part.slots for part in parts if part.slots is not None), None)
    if slots is None:
        rows = [[line] for line in (*lines, *others)]
        return section("Items", grid(rows, least=max(_LEAST_ROWS, len(rows) + 1)))
    lines += [Text()] * min(slots - len(lines), _MOST_EMPTY_SLOTS)
    numbered = [(str(at) if at <= slots else "+", line) for at, line in enumerate(lines, 1)]
    used = f"{character.slots_used} of {slots} slots" if character.id else f"{slots} slots"
    table = grid([*numbered, *(("", line) for line in others)], (10, REST), styles=("label",))
    return section("Items", table, aside=used)


def item_lines(state: State, holdings: Iterable[Holding]) -> Iterator[Text]:
    """Yield what each kind of item does, for a page that has no table of them."""
    for name, does in {one.name: _does(state, one) for one in holdings}.items():
        if does:
            yield Text(does, "rule", lead=name, motif="items")


def purse_section(state: State, character: Character, blank: bool) -> Stack:
    """Every good of the games has a place, so that there is somewhere to write what is won."""
    held = dict.fromkeys(known_goods(state), 0) | visible_goods(state, character.goods)
    goods = [(_good(name, 0 if blank else count),) for name, count in in_order(held)]
    across = 3 if len(goods) > 4 else max(1, len(goods))
    return section("Purse", grid(in_rows(goods, across), (REST,) * across))


def carried_in_words(state: State, character: Character, blank: bool) -> str:
    """Return the items and the purse in one line."""
    purse = {} if blank else visible_goods(state, character.goods)
    return dotted(*(item.in_words for item in character.gear), described(purse, " · ") if purse else "")


def _good(name: str, count: int) -> Text:
    words = f"{name} {count or ''}".strip()
    return Text(words, stresses=((len(name), len(words), "bold"),) if count else ())


def _stacked(character: Character) -> list[Holding]:
    """Like items share a slot. Each stack has `spent` the charges of all that are in it."""
    alike: dict[str, list[Holding]] = {}
    for item in character.items:
        if item.takes_a_slot:
            alike.setdefault(caseless(item.name), []).append(item)
    return [
        Holding(
            like[0].name,
            quantity=sum(one.quantity for one in like),
            stowed=all(one.stowed for one in like),
            spent=sum(one.spent * one.quantity for one in like),
        )
        for like in alike.values()
    ]


def _item_row(state: State, holding: Holding, blank: bool) -> Block:
    """Return its name and what it does, with a box for each charge."""
    item, does = library_of(state).item(holding.name), _does(state, holding)
    own = " ".join(players_copy(state, item).text.split()) if item else ""
    name = holding.in_words + " (prepared)" * holding.prepared + " (stowed)" * holding.stowed
    words = f"{does} {own}".strip()
    if not words:
        return Text(name)
    line = Text(words, "rule", lead=name, stresses=((len(does), len(words), "italic"),) if own else ())
    if not (item and item.charges) or item.charges.count * holding.quantity > _MOST_CHARGE_BOXES:
        return line
    boxes = Boxes(item.charges.count * holding.quantity, 0 if blank else holding.spent, size=6.4)
    return Row((line, boxes), (REST, 8 * min(boxes.count, 5)), gap=3, middle=True)


def _does(state: State, holding: Holding) -> str:
    """Say what it does beyond its damage, which is printed with the weapons."""
    item = library_of(state).item(holding.name)
    return " ".join(what_it_does(state, replace(item, weapon=None))) if item else ""

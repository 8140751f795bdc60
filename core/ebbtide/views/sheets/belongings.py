"""What a character carries, on their summary: items in their slots, and the purse."""

from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.item import Holding
from ebbtide.model.names import caseless
from ebbtide.model.purse import described, in_order
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods, visible_goods
from ebbtide.views.common.blocks import REST, Block, Stack, Text
from ebbtide.views.common.game import SummaryPart
from ebbtide.views.common.page_parts import dotted, grid, in_rows, section

# Past this, empty slots are counted in the heading and not ruled.
_MOST_EMPTY_SLOTS = 12
_LEAST_ROWS = 4


def items_section(state: State, character: Character, parts: Sequence[SummaryPart]) -> Stack:
    lines = [Text(name) for part in parts for name in part.kept]
    lines += (_item_line(state, item) for item in _stacked(character))
    prepared = [_item_line(state, item) for item in character.gear if item.prepared]
    slots = next((part.slots for part in parts if part.slots is not None), None)
    if slots is None:
        rows = [[line] for line in (*lines, *prepared)]
        return section("Items", grid(rows, least=max(_LEAST_ROWS, len(rows) + 1)))
    lines += [Text()] * min(slots - len(lines), _MOST_EMPTY_SLOTS)
    numbered: list[tuple[str, Block]] = [(str(at) if at <= slots else "+", line) for at, line in enumerate(lines, 1)]
    used = f"{character.slots_used} of {slots} slots" if character.id else f"{slots} slots"
    table = grid([*numbered, *(("", line) for line in prepared)], (10, REST), styles=("label",))
    return section("Items", table, aside=used)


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
    """Like items share a slot."""
    alike: dict[str, list[Holding]] = {}
    for item in character.gear:
        if not item.prepared:
            alike.setdefault(caseless(item.name), []).append(item)
    return [replace(like[0], quantity=sum(one.quantity for one in like)) for like in alike.values()]


def _item_line(state: State, item: Holding) -> Text:
    return Text(item.in_words, aside="prepared" if item.prepared else "")

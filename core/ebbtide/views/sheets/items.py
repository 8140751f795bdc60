"""Items and shops on paper: a card for an item, and a shop's list of wares."""

from ebbtide.model.item import Item, Shop
from ebbtide.model.state import State
from ebbtide.views.common.blocks import REST, Block, Boxes, Card, Grid, Heading, Text
from ebbtide.views.common.page_parts import grid
from ebbtide.views.items import item_card, on_sale

_MOST_BOXES = 10


def printed_item(state: State, item: Item, priced: bool = True) -> Card:
    """One that is handed over is not `priced`, since what it is worth is the GM's to tell."""
    card = item_card(state, item.name)
    blocks: list[Block] = [Heading(item.name, card.price if priced else "", style="heading", motif="items")]
    blocks += map(Text, card.does)
    if text := item.text.strip():
        blocks.append(Text(text, "small"))
    if item.charges and item.charges.count <= _MOST_BOXES:
        blocks.append(Boxes(item.charges.count, size=7))
    return Card(tuple(blocks), gap=3)


def wares_table(state: State, shop: Shop) -> Grid:
    """A stock that can run out has a box for each, to cross off as it is sold."""
    rows = [(one.card.name, one.price_in_words, _stock(one.stock), one.card.in_a_line) for one in on_sale(state, shop)]
    return grid(rows, (0.22, 0.16, 48, REST), ("Ware", "Price", "Stock", "Does"), ("strong", "body", "body", "rule"))


def _stock(count: int | None) -> Block | str:
    if count is None:
        return "Plenty"
    return Boxes(count, size=7) if 0 < count <= _MOST_BOXES else str(count or "Sold out")

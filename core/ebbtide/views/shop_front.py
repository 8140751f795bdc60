"""A shop as a handout, for the player screen, the television and the phones."""

from ebbtide.model.item import Shop
from ebbtide.model.state import State
from ebbtide.views.items import OnSale, on_sale
from ebbtide.views.story.blocks import Block, Span, Spans
from ebbtide.views.story.handouts import Handout


def shop_front(state: State, shop: Shop) -> Handout:
    """It shows all that it is given, so the library and the shop must be the players' copies."""
    headings = tuple((Span(word),) for word in ("Ware", "Price", "What it does"))
    table = Block("table", rows=(headings, *map(_row, on_sale(state, shop))))
    about = [Block("paragraph", (Span(shop.text, ("italic",)),))] if shop.text.strip() else []
    return Handout(shop.name, (*about, table))


def _row(one: OnSale) -> tuple[Spans, ...]:
    name = Span(one.card.name, ("struck",) if one.stock == 0 else ("bold",))
    price = "Sold out" if one.stock == 0 else one.price_in_words + (f", {one.stock} left" if one.stock else "")
    return (name,), (Span(price),), (Span(one.card.in_a_line),)

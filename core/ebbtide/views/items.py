"""Items as they are shown: a card for one, what someone carries, and a shop's shelves.

Given the players' `known_state`, each of these holds only what they may see.
"""

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.carrying import charges_left
from ebbtide.model.item import Holding, Item, ItemPrice, Shop
from ebbtide.model.item_words import weapon_in_words, what_it_does
from ebbtide.model.library import library_of
from ebbtide.model.power import CAST_BY_CHOICE
from ebbtide.model.prices import asking_price, cost_in_words, price_of
from ebbtide.model.state import State
from ebbtide.model.visible import hidden_goods, known_goods
from ebbtide.rules.common.holding import held_by
from ebbtide.views.chips import condition_motif, power_motif


class ItemCard(Struct, frozen=True):
    """`key` is its id in the library, or 0 for a plain item. `motif` is a word to choose a picture by."""

    key: int
    name: str
    does: tuple[str, ...] = ()
    text: str = ""
    price: str = ""
    tags: tuple[str, ...] = ()
    motif: str = ""
    runs_out: bool = False

    @property
    def in_a_line(self) -> str:
        """What it does, for a list. One that does nothing but run out is told by its text."""
        acts = len(self.does) > self.runs_out
        return " ".join(self.does if acts else (self.text, *self.does)).strip()


class Carried(Struct, frozen=True):
    """One stack of what someone holds. `charges` are those left in each, out of how many, or None if it has none.

    `can_use` and `can_stow` say whether using or stowing it would do anything.
    """

    card: ItemCard
    holding: Holding
    charges: tuple[int, int] | None
    can_use: bool
    can_stow: bool

    def __str__(self) -> str:
        """`Eel Wand ×2 (1 of 2 charges, stowed)`."""
        charges = "{} of {} charges".format(*self.charges) if self.charges else ""
        asides = ", ".join(filter(None, (charges, "stowed" * self.holding.stowed, "prepared" * self.holding.prepared)))
        return self.holding.in_words + f" ({asides})" * bool(asides)


class OnSale(Struct, frozen=True):
    """Without a `price`, the GM must name one. Without a `stock`, there is no end of it."""

    card: ItemCard
    price: ItemPrice | None
    stock: int | None

    @property
    def price_in_words(self) -> str:
        return "Ask" if self.price is None else cost_in_words(self.price) or "Free"


def item_card(state: State, name: str) -> ItemCard:
    """Return the card of the library's item of this name, or of a plain one."""
    if (item := library_of(state).item(name)) is None:
        return ItemCard(0, name)
    price = price_of(state, item.name)
    does, cost = tuple(what_it_does(state, item)), cost_in_words(price) if price else ""
    return ItemCard(item.id, item.name, does, item.text, cost, item.tags, _motif(state, item), item.runs_out)


def carried_by(state: State, holder: int) -> list[Carried]:
    """Return what a character, a foe or with 0 the stash holds, but for its currencies."""
    hidden = hidden_goods(state)
    return [carried(state, one) for one in held_by(state, holder) if one.name not in hidden]


def carried(state: State, holding: Holding) -> Carried:
    library, card = library_of(state), item_card(state, holding.name)
    item = library.item(holding.name)
    if (dice := holding.dice) and dice != (item and item.weapon):
        others = card.does[1:] if item and item.weapon else card.does
        card = replace(card, does=(f"{weapon_in_words(dice)}.", *others), motif=card.motif or "weapon")
    if item is None:
        return Carried(card, holding, None, holding.name in known_goods(state), bool(dice))
    is_cast = any(power and power.when in CAST_BY_CHOICE for power in map(library.power, item.powers))
    can_use = is_cast or (item.runs_out and not item.powers) or holding.name in known_goods(state)
    charges = (charges_left(item, holding), item.charges.count) if item.charges else None
    return Carried(card, holding, charges, can_use, bool(dice or item.conditions))


def on_sale(state: State, shop: Shop) -> list[OnSale]:
    hidden = hidden_goods(state)
    wares = (ware for ware in shop.wares if ware.name not in hidden)
    return [OnSale(item_card(state, ware.name), asking_price(state, ware), ware.stock) for ware in wares]


def _motif(state: State, item: Item) -> str:
    library = library_of(state)
    powers, conditions = (
        filter(None, map(library.power, item.powers)),
        filter(None, map(library.condition, item.conditions)),
    )
    return (
        "weapon"
        if item.weapon
        else next(filter(None, (*map(power_motif, powers), *map(condition_motif, conditions))), "")
    )

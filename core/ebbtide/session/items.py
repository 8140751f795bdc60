"""Items, shops and treasure as the window and the phones handle them: the calls to make, and what they would bring."""

from ebbtide.model.holdings import Holdings
from ebbtide.model.item import Find
from ebbtide.model.item_words import treasure_in_words
from ebbtide.model.prices import cost_in_words, halved, price_of
from ebbtide.model.purse import Purse, added
from ebbtide.model.state import State
from ebbtide.moves.move import Call, call
from ebbtide.rules.common.goods import STASH, holdings
from ebbtide.rules.common.item_links import keepers_of
from ebbtide.rules.common.loot import NOBODY, Extra
from ebbtide.rules.common.treasure import waiting
from ebbtide.views.items import Carried
from ebbtide.views.story.treasure_tables import with_treasure_tables

__all__ = [
    "NOBODY",
    "Extra",
    "buying",
    "fetches",
    "found_between",
    "keepers_of",
    "selling",
    "stowing",
    "treasure_waiting",
    "using",
    "with_treasure_tables",
]


def using(who: int, one: Carried) -> Call:
    return call("use item", who=who, item=one.card.name)


def stowing(who: int, one: Carried) -> Call:
    """Stow it, or equip it if it is stowed."""
    return call("equip" if one.holding.stowed else "stow", who=who, item=one.card.name)


def buying(who: int, name: str, count: int = 1, shop: int = 0, price: str = "") -> Call:
    """A `price` is as the GM typed it, for the whole lot."""
    return call("purchase", who=who, item=name, count=count, **_terms(shop, price))


def selling(who: int, name: str, count: int = 1, shop: int = 0, price: str = "") -> Call:
    seller = {} if who == STASH else {"who": who}
    return call("sell" if seller else "stash sell", item=name, count=count, **seller, **_terms(shop, price))


def _terms(shop: int, price: str) -> dict[str, int | str]:
    terms: dict[str, int | str] = {"shop": shop, "price": price.strip()}
    return {name: value for name, value in terms.items() if value}


def fetches(state: State, name: str, shop: int = 0) -> str:
    """Return what selling one would bring, in words; or nothing, where the GM must name a price."""
    price = price_of(state, name, state.shops.get(shop))
    return "" if price is None or price.wealth else cost_in_words(halved(price)) or "nothing"


def treasure_waiting(state: State) -> list[str]:
    """Return a few words for each part of the treasure that the next loot will award."""
    finds, dropped = waiting(state)
    return [treasure_in_words([find]) for find in (*finds, *_as_finds(dropped))]


def _as_finds(things: Holdings) -> list[Find]:
    return [Find(one.name, str(one.quantity)) for one in things]


def found_between(before: State, after: State) -> Purse:
    """Count all that a loot has brought the party. Any of it can be named in the move's `shares`."""
    found: Purse = {}
    for holder in (STASH, *before.characters):
        found = added(added(found, holdings(after, holder)), holdings(before, holder), -1)
    return found

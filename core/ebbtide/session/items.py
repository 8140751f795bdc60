"""Items, shops and treasure as the window and the phones handle them: the calls to make, and what they would bring."""

from msgspec import Struct

from ebbtide.model.fight import Foe
from ebbtide.model.holdings import Holdings
from ebbtide.model.item import Find
from ebbtide.model.item_words import treasure_in_words
from ebbtide.model.library import library_of
from ebbtide.model.prices import cost_in_words, halved, price_of
from ebbtide.model.purse import CURRENCIES, Purse, added, described
from ebbtide.model.state import Combatant, State
from ebbtide.moves.move import Call, call
from ebbtide.rules import registry
from ebbtide.rules.common.holding import STASH, held_by, holdings
from ebbtide.rules.common.item_links import keepers_of
from ebbtide.rules.common.loot import NOBODY, Extra
from ebbtide.rules.common.treasure import waiting
from ebbtide.rules.powers.cast import can_be_wasted, first_power
from ebbtide.views.gist import gist_of
from ebbtide.views.items import Carried, carried_by
from ebbtide.views.registry import views_of
from ebbtide.views.story.treasure_tables import with_treasure_tables

__all__ = [
    "NOBODY",
    "Extra",
    "ItemAtHand",
    "buying",
    "cast_by_items",
    "fetches",
    "found_between",
    "is_in_wealth",
    "is_unneeded",
    "items_at_hand",
    "keepers_of",
    "means_of",
    "selling",
    "stowing",
    "treasure_waiting",
    "using",
    "with_treasure_tables",
]


class ItemAtHand(Struct, frozen=True):
    """`usual` is what its key does, if anything: it is used, or else stowed or equipped."""

    carried: Carried
    gist: str
    usual: Call | None


def items_at_hand(state: State, who: int) -> list[ItemAtHand]:
    """Return what a combatant carries: what can be used, then what can be stowed, then the rest.

    Their only weapon is left out while it is just dice and at hand, since their attack says all of it.
    """
    things, owner = carried_by(state, who), state.find(who)
    weapons = [one for one in things if one.holding.damage]
    if len(weapons) == 1 and not (weapons[0].card.key or weapons[0].holding.stowed):
        things.remove(weapons[0])
    things.sort(key=lambda one: (not one.can_use, not one.can_stow, bool(one.holding.damage)))
    return [ItemAtHand(one, _gist(state, owner, one), _usual(who, one)) for one in things if owner]


def _usual(who: int, one: Carried) -> Call | None:
    return using(who, one) if one.can_use else stowing(who, one) if one.can_stow else None


def _gist(state: State, owner: Combatant, one: Carried) -> str:
    if power := library_of(state).power(first_power(state, one.card.name)):
        return gist_of(state, owner, power, 1)
    if one.holding.damage:
        return f"{one.holding.deals} {one.holding.damage_type}".strip()
    return " ".join(words.partition(": ")[2] or words for words in one.card.does).rstrip(".")


def cast_by_items(state: State, who: int) -> set[str]:
    """Return the powers that they cast by using an item, and have not learnt. These are listed as their items."""
    owner = state.find(who)
    sheet = state.fight.bestiary[owner.enemy] if state.fight and isinstance(owner, Foe) else state.characters.get(who)
    learnt = {known.name for known in sheet.powers} if sheet else set()
    return {first_power(state, one.name) for one in held_by(state, who)} - learnt


def using(who: int, one: Carried, on: int = 0, anyway: bool = False) -> Call:
    options = {"targets": (on,) if on else (), "anyway": anyway}
    return call("use item", who=who, item=one.card.name, **{name: value for name, value in options.items() if value})


def is_unneeded(state: State, who: int, one: Carried) -> bool:
    """Say whether using it is refused only because it would be wasted."""
    owner = state.find(who)
    if not (owner and one.can_use and can_be_wasted(state, owner, first_power(state, one.card.name))):
        return False
    return bool(registry.barred(state, using(who, one))) and not registry.barred(state, using(who, one, anyway=True))


def stowing(who: int, one: Carried) -> Call:
    """Stow it, or equip it if it is stowed."""
    return call("equip" if one.holding.stowed else "stow", who=who, item=one.card.name)


def buying(who: int, name: str, count: int = 1, shop: int = 0, price: str = "", blind: bool = False) -> Call:
    """A `price` is as the GM typed it, for the whole lot."""
    return call(
        "purchase", who=who, item=name, count=count, **_terms(shop, price), **({"blind": True} if blind else {})
    )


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


def is_in_wealth(state: State, name: str, shop: int, typed: str = "") -> bool:
    """Say whether buying it is a large purchase, at the typed price or else at the shop's."""
    price = price_of(state, name, state.shops.get(shop))
    return "wealth" in typed.lower() if typed.strip() else bool(price and price.wealth)


def means_of(state: State, who: int) -> str:
    """Say what a character or the stash can pay with: `3 Common, 1 Prism · Wealth d8`."""
    coins = {name: count for name, count in holdings(state, who).items() if name in CURRENCIES and count}
    dice = [die for game in views_of(state) for die in game.open_dice(state.characters[who])] if who else []
    wealth = [f"Wealth {die}" for name, die in dice if name.lower() == "wealth"]
    return " · ".join([*([described(coins)] if coins else []), *wealth]) or "Nothing"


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

"""Our own items and shops as a campaign's games have them, and the one move that adds any of them."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from ebbtide.exchange.catalogue import suits
from ebbtide.exchange.sharing.packing import plan_share, powers_file
from ebbtide.model.catalogue_entries import everything, lacking, read_sample
from ebbtide.model.item import Item, Shop
from ebbtide.model.library import library_of
from ebbtide.model.links import Linked, link_to, with_needs
from ebbtide.model.names import one_named, some
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import COLLECTIONS, Entity, GameKey, State
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal


def items(state: State) -> list[Item]:
    """Return those that suit the campaign's games. Their ids mean nothing in the campaign."""
    return [one for one in _entries(state.party.games).values() if isinstance(one, Item)]


def shops(state: State) -> list[Shop]:
    names = {item.name for item in items(state)}
    listed = (msgspec.convert(row | {"id": 0}, Shop) for row in _rows()["shops"])
    return [replace(shop, wares=tuple(ware for ware in shop.wares if ware.name in names)) for shop in listed]


def as_a_library(state: State) -> State:
    """Return a campaign of the same games that holds the whole catalogue, in which an item's card can be made."""
    return with_entries(State(state.party), [*_entries(state.party.games).values()], range(1_000, 2_000))


def adding(state: State, *wanted: Item | Shop) -> Call:
    """Add items and shops, with what they need. An item of the campaign's own stays in place of its namesake here."""
    library, ours = library_of(state), _entries(state.party.games)
    new_shops = [one for one in wanted if isinstance(one, Shop)]
    new_shops = [one for one in new_shops if not one_named(one.name, (shop.name for shop in state.shops.values()))]
    absent = {link: one for link, one in ours.items() if not library.item(one.name)}
    own = with_needs([*(one for one in wanted if isinstance(one, Item)), *new_shops], absent)
    if not own and not new_shops:
        raise Refusal(f"The campaign already has {some([one.name for one in wanted], 3)}.")
    file = powers_file([*own, *lacking(state, with_needs(own, everything())), *new_shops])
    return replace(plan_share(state, file).intake, title=f"Add {some([one.name for one in wanted], 3)}").move


def with_entries(state: State, roots: Collection[Entity], ids: Iterable[int]) -> State:
    """Return a state with these of our items and shops, and all that they need, numbered from `ids`."""
    own: list[Entity] = [*with_needs(roots, _entries(state.party.games))]
    own += (one for one in roots if isinstance(one, Shop))
    numbered = [replace(one, id=key) for one, key in zip(own, ids, strict=False)]
    for one in (*numbered, *lacking(state, with_needs(own, everything()))):
        collection = COLLECTIONS[type(one)]
        state = replace(state, **{collection: getattr(state, collection) | {one.id: one}})
    return state


@cache
def _rows() -> dict[str, Any]:
    return read_sample("items")


@cache
def _entries(games: tuple[GameKey, ...]) -> dict[tuple[type, str], Linked]:
    made: list[Linked] = []
    for row in (dict(row) for row in _rows()["items"] if suits(row["tags"], games)):
        price, alone = row.pop("price", {}), row.pop("alone", {})
        for field, kind in (("power", Power), ("condition", Condition)):
            if own := row.pop(field, None):
                entry: Any = msgspec.convert(own | {"id": 0, "name": row["name"], "tags": ["item"]}, kind)
                made.append(entry)
                row[f"{field}s"] = [row["name"]]
        made.append(msgspec.convert(row | {"id": 0, "price": price if price and "tidal" in games else alone}, Item))
    return {link_to(one): one for one in made}

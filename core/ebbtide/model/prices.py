"""What things cost and fetch, and prices as they are said and typed."""

import re
from collections.abc import Collection

from msgspec.structs import asdict, replace

from ebbtide.model.item import ItemPrice, Shop, Ware
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless, listed, one_named
from ebbtide.model.purse import CURRENCIES, SHELLS, SPICE
from ebbtide.model.state import GAME_KEYS, State
from ebbtide.refusal import Refusal

FREE = ItemPrice()
_OF_GAME = {"tidal": tuple(name.lower() for name in (*SHELLS, SPICE)), "dwindle": ("loot", "wealth")}
_PART = re.compile(r"([0-9]{1,7}) *([a-z]+)(?: +(?:shells?|fragments?|checks?))?(?:,? +and +|[,+;] *| +|$)", re.I)


def hidden_fields(games: Collection[str]) -> list[str]:
    """Return the parts of a price that belong to a game which is off."""
    return [field for game, fields in _OF_GAME.items() if game not in games for field in fields]


def in_games(price: ItemPrice, games: Collection[str]) -> ItemPrice:
    return replace(price, **dict.fromkeys(hidden_fields(games), 0))


def times(price: ItemPrice, count: int) -> ItemPrice:
    return ItemPrice(**{field: number * count for field, number in asdict(price).items()})


def halved(price: ItemPrice) -> ItemPrice:
    """Return what a sale brings: half of each currency, rounded down. Wealth is not counted out, so it brings none."""
    return ItemPrice(**{name.lower(): count // 2 for name, count in price.coins.items()})


def ware_in(shop: Shop | None, name: str) -> Ware | None:
    return one_named(name, shop.wares, lambda ware: ware.name) if shop else None


def price_of(state: State, name: str, shop: Shop | None = None) -> ItemPrice | None:
    """Return what one costs in this shop, or else by the library. None means that nobody has said."""
    ware, item = ware_in(shop, name), library_of(state).item(name)
    return asking_price(state, ware) if ware else _said(state, item.price if item else FREE)


def asking_price(state: State, ware: Ware) -> ItemPrice | None:
    """A shop may give a thing away, by a price of nothing."""
    return FREE if ware.price == FREE else _said(state, ware.price or FREE) or price_of(state, ware.name)


def _said(state: State, price: ItemPrice) -> ItemPrice | None:
    return None if (shown := in_games(price, state.party.games)) == FREE else shown


def cost_in_words(price: ItemPrice, games: Collection[str] = GAME_KEYS) -> str:
    """`4 Common and 1 Prism`, or `3 Wealth`; nothing if it is free."""
    return listed(f"{count} {field.title()}" for field, count in asdict(in_games(price, games)).items() if count)


def price_typed(text: str, games: Collection[str]) -> ItemPrice:
    """Read `3 Common and 1 Prism`, `2 Wealth` or `nothing`."""
    rest, counts = " ".join(text.split()).rstrip("."), dict[str, int]()
    if caseless(rest) in ("nothing", "free", "0"):
        return FREE
    fields = [name.lower() for name in (*CURRENCIES, "Wealth") if name.lower() not in hidden_fields(games)]
    while (part := _PART.match(rest)) and (field := part[2].lower().removesuffix("s")) in fields:
        counts[field], rest = counts.get(field, 0) + int(part[1]), rest[part.end() :]
    if rest or not counts:
        kinds = listed((field.title() for field in fields), "or")
        raise Refusal(f"'{text[:60]}' is not a price. Give a count of {kinds}, such as '4 {fields[0].title()}'.")
    if counts.get("wealth") and len(counts) > 1:
        raise Refusal("A price is in currencies or in Wealth, and not both.")
    return ItemPrice(**counts)

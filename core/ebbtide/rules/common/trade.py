"""Buying and selling, and the shops that it is done in."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.item import ItemPrice, Shop, Ware
from ebbtide.model.names import listed, one_named
from ebbtide.model.prices import cost_in_words, halved, price_of, price_typed, times, ware_in
from ebbtide.model.purse import CURRENCIES, Purse, described
from ebbtide.model.state import GAME_KEYS, State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Name, Pick, Text, flag, kept_while
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Word, mentions, spelled
from ebbtide.refusal import Refusal
from ebbtide.rules.common.good_names import QUANTITY, Held, known_things, so_many, thing_meant, things_of
from ebbtide.rules.common.holding import (
    STASH,
    check_not_hidden,
    good_named,
    holder_name,
    holdings,
    pay_goods,
    receive,
    take_chosen,
    within_reach,
)
from ebbtide.rules.common.targets import CHARACTER

MOVES = Moves("Goods")


@kept_while("shops")
def shops(state: State, args: Args) -> list[Option]:
    return [Option(key, shop.name) for key, shop in sorted(state.shops.items())]


def _wares(state: State, args: Args) -> list[Option]:
    """What the shop lists, or before it is named, what any does."""
    listing = [state.shops[args["shop"]]] if args.get("shop") in state.shops else state.shops.values()
    return [Option(name, name) for name in dict.fromkeys(ware.name for shop in listing for ware in shop.wares)]


class _Price(Text, frozen=True, kw_only=True):
    """It ends where its words stop being a price, so that an offer may follow: `for 2 Wealth debt`."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        for length in range(len(words), 0, -1):
            with suppress(Refusal):
                price_typed(spelled(words[:length]), GAME_KEYS)
                return spelled(words[:length]), length
        return super().read(words, state, args, keywords)


_SHOP = Pick(name="shop", label="Which shop?", options=shops, noun="shop", none="There is no shop yet.")
_PRICE = _Price(name="price", keyword="for", label="For another price", optional=True)
_FOR_SALE = Pick(
    name="item", label="Which item?", options=known_things, noun="item", none="The library has no items yet."
)
_SELLING = (
    QUANTITY,
    Held(
        name="item",
        label="Sell what?",
        options=lambda state, args: things_of(state, args.get("who", STASH)),
        noun="item in hand",
        none="There is nothing to sell.",
    ),
    replace(_SHOP, keyword="to", label="To", optional=True),
    _PRICE,
)


def _may_be_in_wealth(state: State, args: Args) -> bool:
    price = price_of(state, args.get("item", ""), state.shops.get(args.get("shop") or state.party.shop))
    return bool(price and price.wealth) or "wealth" in args.get("price", "").lower()


def _names_a_ware(state: State, words: Sequence[Word]) -> bool:
    """Say whether an item comes first or after a count. A game's own `buy` has only a number and keywords."""
    rest = words[1:] if words and words[0].text.isdecimal() else words
    if not rest or rest[0].plain in ("blind", "to", "for", "from", "debt", "walk"):
        return False
    return bool(mentions(rest, known_things(state, {})))


def shortfall(state: State, who: int, price: Purse, what: str) -> str:
    """Return how far a character's purse and the stash fall short of a price, or nothing."""
    reach = within_reach(state, who) if who else holdings(state, STASH)
    short = {name: count - reach.get(name, 0) for name, count in price.items() if count > reach.get(name, 0)}
    have = listed(f"{reach.get(name, 0)} {name}" for name in short)
    payers = f"{holder_name(state, who)} and the stash have" if who else "the stash has"
    lack = f"{payers} {have}: {described(short)} short."
    return f"{what} costs {described(price)}; {lack}" if short else ""


_BUYING = (QUANTITY, _FOR_SALE, replace(_SHOP, keyword="from", label="From", optional=True), _PRICE)


@MOVES.add(
    "purchase",
    "Buy an item",
    *_BUYING,
    replace(flag("blind", "Pay Wealth blind"), applies=_may_be_in_wealth),
    actor=CHARACTER,
    aliases=("purchases", "buy", "buys"),
    shares="buy",
    fit=_names_a_ware,
    yields=True,
)
def purchase(
    table: MoveContext, who: int, item: str, count: int = 1, shop: int = 0, price: str = "", blind: bool = False
) -> None:
    """Buy from the shop that is named, or else from the open one if it lists the item, or else at the library's price.

    A typed `price` is for the whole lot.
    """
    state, what = table.state, so_many(count, item)
    seller = state.shops.get(shop or state.party.shop)
    ware = ware_in(seller, item)
    if seller and shop and ware is None:
        raise Refusal(f"{seller.name} does not sell {item}.")
    if seller and ware and ware.stock is not None and ware.stock < count:
        raise Refusal(f"{seller.name} has {f'only {ware.stock}' if ware.stock else 'no'} {item} left.")
    cost = price_typed(price, state.party.games) if price else times(_listed(state, item, seller), count)
    if reason := shortfall(state, who, cost.coins, what):
        raise Refusal(reason)
    # Before any die is rolled, see that there is room for it.
    receive(table, who, item, count)
    table.state, name = state, seller.name if seller and ware else ""
    paid = _pay(table, who, cost, what, name, blind)
    table.title = f"{holder_name(state, who)} {'does not buy' if paid is None else 'buys'} {what}"
    if paid is not None:
        receive(table, who, item, count)
        _restock(table, seller, item, -count)
        buys = f"{'buys' if who else 'The stash buys'} {what}{f' from {name}' * bool(name)}"
        table.announce(who, f"{buys} for {cost_in_words(cost) or 'nothing'}.", paid)


@MOVES.add("stash purchase", "Buy for the stash", *_BUYING, aliases=("stash buy",), yields=True)
def purchase_for_stash(table: MoveContext, item: str, count: int = 1, shop: int = 0, price: str = "") -> None:
    purchase(table, STASH, item, count, shop, price)


def _listed(state: State, item: str, shop: Shop | None) -> ItemPrice:
    if (price := price_of(state, item, shop)) is None:
        raise Refusal(f"{item} has no price. Name one after 'for', or give it one in the Library.")
    return price


def _pay(table: MoveContext, who: int, cost: ItemPrice, what: str, seller: str, blind: bool) -> str | None:
    """Return what came out of the stash, in words, or None if the buyer walked away or fell short."""
    if cost.wealth > limits.WEALTH_CHECKS:
        raise Refusal(f"A price is limited to {limits.WEALTH_CHECKS:,} Wealth checks.")
    if cost.wealth and who == STASH:
        raise Refusal(f"The stash has no Wealth. Have a character buy {what}, or name another price after 'for'.")
    if cost.wealth:
        return (
            "" if any(game.pay_wealth(table, who, cost.wealth, what, seller, blind) for game in table.games) else None
        )
    from_stash = pay_goods(table, who, cost.coins, what)
    return f"{described(from_stash)} from the stash" if any(from_stash.values()) else ""


def _restock(table: MoveContext, shop: Shop | None, item: str, more: int) -> None:
    if shop and (ware := ware_in(shop, item)) and ware.stock is not None:
        _put_ware(table, shop, replace(ware, stock=ware.stock + more))


def _put_ware(table: MoveContext, shop: Shop, ware: Ware) -> None:
    old = ware_in(shop, ware.name)
    wares = tuple(ware if one is old else one for one in shop.wares) if old else (*shop.wares, ware)
    table.put(replace(shop, wares=wares))


@MOVES.add("sell", "Sell an item", *_SELLING, actor=CHARACTER, aliases=("sells",), yields=True)
def sell(table: MoveContext, who: int, item: str, count: int = 1, shop: int = 0, price: str = "") -> None:
    """Each brings half its price, as the named or the open shop has it. A typed `price` is for the whole lot."""
    state, what = table.state, so_many(count, item)
    buyer = state.shops.get(shop or state.party.shop)
    take_chosen(table, who, item, count)
    offered = price_typed(price, state.party.games) if price else _listed(state, item, buyer)
    if offered.wealth:
        raise Refusal(f"Wealth is not handed over in a sale. Say what {item} fetches after 'for', such as 2 Loot.")
    takings = offered if price else times(halved(offered), count)
    for name, coins in takings.coins.items():
        receive(table, who, name, coins)
    _restock(table, buyer, item, count)
    table.title = f"{holder_name(state, who)} sells {what}"
    table.announce(who, f"{'sells' if who else 'The stash sells'} {what} for {cost_in_words(takings) or 'nothing'}.")


@MOVES.add("stash sell", "Sell from the stash", *_SELLING, yields=True)
def sell_from_stash(table: MoveContext, item: str, count: int = 1, shop: int = 0, price: str = "") -> None:
    sell(table, STASH, item, count, shop, price)


@MOVES.add("new shop", "New shop", Text(name="name", label="Name"), group="Prep")
def new_shop(table: MoveContext, name: str) -> None:
    if taken := one_named(name, (shop.name for shop in table.state.shops.values())):
        raise Refusal(f"There is already a shop called {taken}.")
    table.put(Shop(table.new_id(), name))
    table.say(0, f"New shop: {name}.")


@MOVES.add(
    "stock",
    "Stock a shop",
    replace(QUANTITY, label="How many, if there is an end to them"),
    Name(name="item", label="Which item?", suggestions=known_things, before=("in",)),
    replace(_SHOP, keyword="in", label="In which shop?"),
    _PRICE,
    group="Prep",
    yields=True,
)
def stock(table: MoveContext, item: str, shop: int, count: int | None = None, price: str = "") -> None:
    """List an item. One that is listed keeps its price, or its stock, where only the other is given."""
    state, item = table.state, thing_meant(table.state, item, bool(count))
    check_not_hidden(state, item)
    if item in CURRENCIES:
        raise Refusal(f"{item} is a currency, and no shop sells it.")
    seller = state.shops[shop]
    old = ware_in(seller, item) or Ware(item)
    asked = price_typed(price, state.party.games) if price else old.price
    ware = Ware(old.name, asked, old.stock if price and count is None else count)
    _put_ware(table, seller, ware)
    cost = price_of(table.state, item, table.state.shops[shop])
    terms = "with no price yet" if cost is None else f"for {cost_in_words(cost) or 'nothing'}"
    table.say(0, f"{seller.name} sells {item} {terms}.", "" if ware.stock is None else f"{ware.stock} in stock")


@MOVES.add(
    "unstock",
    "Take an item out of a shop",
    Pick(name="item", label="Which item?", options=_wares, noun="ware", none="No shop lists anything."),
    replace(_SHOP, keyword="in", label="In which shop?", also=("from",)),
    group="Prep",
    yields=True,
)
def unstock(table: MoveContext, item: str, shop: int) -> None:
    seller = table.state.shops[shop]
    if (ware := ware_in(seller, good_named(table.state, item))) is None:
        raise Refusal(f"{seller.name} does not sell {item}.")
    table.put(replace(seller, wares=tuple(one for one in seller.wares if one is not ware)))
    table.say(0, f"{seller.name} no longer sells {item}.")


@MOVES.add("open shop", "Open a shop", _SHOP, flag("quietly", "Not on the player screen"))
def open_shop(table: MoveContext, shop: int, quietly: bool = False) -> None:
    """Phones may buy from the one that is open."""
    table.edit_party(shop=shop, shop_shown=not quietly)
    table.announce(0, f"{table.state.shops[shop].name} is open.")


def _one_is_open(table: MoveContext) -> None:
    if not table.party.shop:
        raise Refusal("No shop is open.")


@MOVES.add("close shop", "Close the shop", ready=_one_is_open)
def close_shop(table: MoveContext) -> None:
    table.announce(0, f"{table.state.shops[table.party.shop].name} is closed.")
    table.edit_party(shop=0, shop_shown=False)

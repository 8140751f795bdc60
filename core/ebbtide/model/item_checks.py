"""What must be true of an item, of holdings, of a treasure and of a shop."""

from collections.abc import Sequence

from ebbtide import limits
from ebbtide.dice.notation import parse_dice
from ebbtide.model.bounds import check_counts, check_dice, check_name, check_number, check_text
from ebbtide.model.item import TOP_WEAPON_TIER, Find, Holding, Item, ItemPrice, Shop, WeaponDice
from ebbtide.model.names import caseless, one_named
from ebbtide.model.power_checks import within
from ebbtide.model.purse import CURRENCIES, Purse
from ebbtide.refusal import Refusal


def check_item(item: Item) -> None:
    if currency := one_named(item.name, CURRENCIES):
        raise Refusal(f"name: {currency} is a currency. Give the item another name.")
    check_text("text", item.text, limits.NOTES)
    for tag in item.tags:
        check_name("A tag", tag)
    _check_price(item.price)
    for field, names in (("conditions", item.conditions), ("powers", item.powers)):
        check_number(f"{field}: their number", len(names), 0, limits.STEPS)
        for name in names:
            check_name(f"{field}: a name", name)
            if names.count(name) > 1:
                raise Refusal(f"{field}: {name} is there twice.")
    if item.charges:
        check_number("charges: count", item.charges.count, 1, 1_000)
        if item.used_up:
            raise Refusal("charges: an item has charges or is used up, and not both.")
    if item.weapon:
        with within("weapon"):
            _check_weapon(item.name, item.weapon)


def check_purse(what: str, purse: Purse) -> None:
    check_counts(what, purse)
    if thing := next((name for name in purse if name not in CURRENCIES), ""):
        raise Refusal(f"{thing} in {what} is no currency. It belongs among the items.")


def check_holdings(holdings: Sequence[Holding], most: int = limits.HOLDINGS) -> None:
    check_number("The number of things held", len(holdings), 0, most)
    for one in holdings:
        check_name("A weapon's name" if one.damage else "An item's name", one.name)
        if one.quantity != 1 or one.spent:
            check_number(f"The quantity of {one.name}", one.quantity, 1)
            check_number(f"The charges that {one.name} has spent", one.spent, 0, 1_000)
        if dice := one.dice:
            _check_weapon(one.name, dice)
            check_number(f"The Tier of {one.name}", one.tier, 1, TOP_WEAPON_TIER)


def check_treasure(treasure: Sequence[Find]) -> None:
    for find in treasure:
        check_name("A treasure's name", find.name)
        check_dice(f"The count of {find.name}", find.count)
        dice = parse_dice(find.count)
        most = limits.TABLE_ROLLS if find.is_table else limits.NUMBER
        if dice.least < 0 or not 0 < dice.most <= most or dice.labelled:
            raise Refusal(f"The count of {find.name} must be a number or dice, from 1 to {most:,}, not {find.count}.")


def check_shop(shop: Shop) -> None:
    check_text("Its text", shop.text, limits.NOTES)
    check_number("The number of wares", len(shop.wares), 0, limits.HOLDINGS)
    seen = set()
    for ware in shop.wares:
        check_name("A ware's name", ware.name)
        if caseless(ware.name) in seen:
            raise Refusal(f"It lists {ware.name} twice.")
        seen.add(caseless(ware.name))
        with within(ware.name):
            _check_price(ware.price or ItemPrice())
            check_number("stock", ware.stock or 0)


def _check_price(price: ItemPrice) -> None:
    for name, count in price.coins.items():
        check_number(f"price: {name.lower()}", count)
    check_number("price: wealth", price.wealth, 0, limits.WEALTH_CHECKS)
    if price.wealth and price.coins:
        raise Refusal("price: it is in currencies or in Wealth, and not both.")


def _check_weapon(name: str, dice: WeaponDice) -> None:
    check_dice(f"The damage of {name}", dice.damage)
    check_text("A damage type", dice.type)
    check_number(f"The range of {name}", dice.range, 0, limits.ZONES)

"""Adding to a list of holdings and taking from it. Weapons come first in it, and what is in the purse last."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.item import Holding, Item
from ebbtide.model.names import caseless
from ebbtide.model.purse import CURRENCIES, Purse, added
from ebbtide.refusal import Refusal

Holdings = tuple[Holding, ...]


def packed(holdings: Iterable[Holding]) -> Holdings:
    """Return them in their order, each weapon on its own, and without any that has run out."""
    apart: list[Holding] = []
    for one in holdings:
        if one.damage and one.quantity > 1:
            if one.quantity > limits.HOLDINGS:
                raise Refusal(f"Nobody can hold more than {limits.HOLDINGS:,} weapons.")
            apart += [replace(one, quantity=1)] * one.quantity
        elif one.quantity:
            apart.append(one)
    return tuple(sorted(apart, key=lambda one: (not one.damage, one.in_purse, one.name if one.in_purse else "")))


def counts_of(holdings: Iterable[Holding]) -> Purse:
    counts: Purse = {}
    for one in holdings:
        counts[one.name] = counts.get(one.name, 0) + one.quantity
    return counts


def joined(holdings: Holdings, more: Iterable[Holding]) -> Holdings:
    """Return the holdings with more. Each joins a stack that is like it in all but its quantity and capitals."""
    stacks = list(holdings)
    for new in more:
        alike = (at for at, one in enumerate(stacks) if not one.damage and _is_like(one, new))
        if (index := next(alike, None)) is None:
            stacks.append(new)
        else:
            stacks[index] = replace(stacks[index], quantity=stacks[index].quantity + new.quantity)
    return packed(stacks)


def parted(holdings: Holdings, name: str, count: int) -> tuple[Holdings, Holdings]:
    """Return what is left, and up to so many of this name that are taken. Those least missed go first."""
    left, taken = list(holdings), list[Holding]()
    named = [at for at, one in enumerate(holdings) if caseless(one.name) == caseless(name)]

    def worth_keeping(at: int) -> tuple[bool, ...]:
        one = holdings[at]
        return one.name != name, bool(one.damage), not one.in_purse, not one.stowed

    for index in sorted(named, key=worth_keeping):
        if some := min(count, left[index].quantity):
            taken.append(replace(left[index], quantity=some))
            left[index], count = replace(left[index], quantity=left[index].quantity - some), count - some
    return packed(left), tuple(taken)


def armed(holding: Holding, item: Item | None) -> Holding:
    """Return it with the dice of its entry in the library, if that is a weapon and it has none of its own yet."""
    return holding.with_dice(item.weapon) if item and item.weapon and not holding.damage else holding


def recounted(holdings: Holdings, goods: Mapping[str, int], in_purse: bool) -> tuple[Purse, Holdings]:
    """Return the currencies among some goods, and the holdings changed so as to have just the rest."""
    things = {name: count for name, count in goods.items() if name not in CURRENCIES}
    for name, more in sorted(added(things, counts_of(holdings), -1).items(), key=lambda change: change[::-1]):
        if more > 0:
            holdings = joined(holdings, [Holding(name, quantity=more, in_purse=in_purse)])
        elif things.get(name, 0) < 0:
            raise Refusal(f"{name} must be 0 or more, not {things[name]:,}.")
        else:
            holdings, _ = parted(holdings, name, -more)
    return {name: count for name, count in goods.items() if name in CURRENCIES and count}, holdings


def _is_like(one: Holding, other: Holding) -> bool:
    return (
        caseless(one.name) == caseless(other.name) and replace(one, name=other.name, quantity=other.quantity) == other
    )

"""What someone's items are in the library, what they grant, and how many uses are left in them."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.enemy import Attack, Enemy
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.holdings import Holdings, armed, joined, packed, parted
from ebbtide.model.item import Holding, Item
from ebbtide.model.library import Library, library_of
from ebbtide.model.power import PERIODS, Period
from ebbtide.model.state import Party, State

Holder = TypeVar("Holder", Character, Enemy, Foe, Party)


def entries_of(library: Library, holdings: Holdings) -> list[Item]:
    """Return the library's entry for each kind of item, once. Those that never run out come first."""
    items = {item.id: item for one in holdings if (item := library.item(one.name))}
    return sorted(items.values(), key=lambda item: (item.used_up, item.runs_out))


def worn(library: Library, holdings: Holdings) -> dict[str, Item]:
    """Return the conditions that are in force through these holdings, each with the item that gives it."""
    in_use = entries_of(library, tuple(one for one in holdings if not one.stowed))
    return {name: item for item in reversed(in_use) for name in item.conditions}


def charges_left(item: Item, holding: Holding) -> int:
    """Return how many uses each of a stack has left. One that is used up has one."""
    return max(0, item.charges.count - holding.spent) if item.charges else 1


def uses_of(library: Library, item: Item, holdings: Holdings) -> tuple[int, int]:
    """Return the uses that are left in all of one kind of item, and how many they have when full."""
    alike = [one for one in holdings if library.item(one.name) is item]
    left = sum(charges_left(item, one) * one.quantity for one in alike)
    return left, sum(one.quantity for one in alike) * (item.charges.count if item.charges else 1)


def with_uses_left(library: Library, item: Item, holdings: Holdings, wanted: int) -> Holdings:
    """Return the holdings with so many uses left of one kind of item. The emptiest is used first."""
    left, most = uses_of(library, item, holdings)
    if not item.charges:
        return parted(holdings, item.name, left - wanted)[0]
    if wanted > left:
        holdings, left = _refilled(holdings, lambda one: library.item(one.name) is item), most
    for _ in range(left - wanted):
        usable = (at for at, one in enumerate(holdings) if library.item(one.name) is item and charges_left(item, one))
        index = max(usable, key=lambda at: holdings[at].spent)
        stack = holdings[index]
        used, rest = replace(stack, quantity=1, spent=stack.spent + 1), replace(stack, quantity=stack.quantity - 1)
        holdings = joined((), packed((*holdings[:index], used, rest, *holdings[index + 1 :])))
    return holdings


def recharged(library: Library, holdings: Holdings, period: Period) -> Holdings:
    """Return holdings that nobody carries, with the charges back that last this long or less."""

    def is_due(one: Holding) -> bool:
        item = library.item(one.name)
        return bool(item and item.charges and PERIODS.index(item.charges.per) <= PERIODS.index(period))

    return _refilled(holdings, is_due)


def _refilled(holdings: Holdings, is_due: Callable[[Holding], bool]) -> Holdings:
    full = tuple(replace(one, spent=0) if one.spent and is_due(one) else one for one in holdings)
    return holdings if full == holdings else joined((), full)


def attacks_of(enemy: Enemy, holdings: Holdings) -> tuple[Attack, ...]:
    """Return an enemy's own attacks, and then one for each weapon that it has at hand."""
    weapons = (one for one in holdings if one.damage and not one.stowed)
    return (*enemy.attacks, *(Attack(one.name, one.damage, one.damage_type, one.range) for one in weapons))


def holders(state: State) -> Iterator[tuple[str, Holdings]]:
    """Yield everyone who could hold something, by name, with what they hold."""
    fights = [*filter(None, [state.fight]), *(paused.fight for paused in state.party.paused.values())]
    foes = (foe for fight in fights for foe in fight.foes.values())
    everyone: list[Character | Enemy | Foe] = [*state.roster, *state.enemies.values(), *foes]
    yield from ((one.name, one.items) for one in everyone)
    yield "the stash", state.party.items
    yield "the unclaimed loot", state.party.dropped


def with_every_holding(state: State, change: Callable[[Holding], Holding]) -> State:
    """Pass all that anyone holds through `change`, in every fight too. What stays as it is stays the same object."""

    def changed(holdings: Holdings) -> Holdings:
        after = tuple(map(change, holdings))
        return holdings if after == holdings else packed(after)

    def each(many: dict[int, Holder]) -> dict[int, Holder]:
        after = {key: replace(one, items=new) for key, one in many.items() if (new := changed(one.items)) != one.items}
        return many | after if after else many

    def in_fight(fight: Fight) -> Fight:
        after = replace(fight, foes=each(fight.foes), bestiary=each(fight.bestiary))
        return fight if after == fight else after

    party = state.party
    paused = {key: replace(one, fight=in_fight(one.fight)) for key, one in party.paused.items()}
    after = replace(party, items=changed(party.items), dropped=changed(party.dropped), paused=paused)
    return replace(
        state,
        party=party if after == party else after,
        characters=each(state.characters),
        enemies=each(state.enemies),
        fight=state.fight and in_fight(state.fight),
    )


def with_weapons_kept(before: State, after: State) -> State:
    """Give what is held the dice of its entry in the library, once either has changed. Forged dice stay as they are."""
    if not after.items or (after.items is before.items and not _has_unarmed(before, after)):
        return after
    library = library_of(after)

    def kept(holding: Holding) -> Holding:
        item = library.item(holding.name)
        was = item and before.items.get(item.id)
        if item and was and was.weapon and was.weapon == holding.dice:
            return holding.with_dice(item.weapon)
        return armed(holding, item)

    return with_every_holding(after, kept)


def _has_unarmed(before: State, after: State) -> bool:
    """Say whether a sheet has just been given a weapon of the library by its name alone."""
    sheets: list[tuple[Character | Enemy | None, Character | Enemy]] = []
    if after.characters is not before.characters:
        sheets += ((before.characters.get(key), one) for key, one in after.characters.items())
    if after.enemies is not before.enemies:
        sheets += ((before.enemies.get(key), one) for key, one in after.enemies.items())
    written = (one for old, new in sheets if old is None or old.items is not new.items for one in new.items)
    return any(armed(one, library_of(after).item(one.name)) is not one for one in written)

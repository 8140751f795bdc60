"""The stash, purses and items: setting them, handing them over and paying from them."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from ebbtide.model.character import Character, Item
from ebbtide.model.event import Event
from ebbtide.model.games import games_on
from ebbtide.model.names import caseless, one_named
from ebbtide.model.purse import SHELLS, SPICE, Purse, added, described
from ebbtide.model.state import State
from ebbtide.model.visible import hidden_goods, known_goods, visible_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Count, Name, Number, Pick, Text, Unrecognised
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Reserved, Word
from ebbtide.refusal import Refusal
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.common.weapons import GoodOrWeapon, hand_over_weapon, weapons_of

MOVES = Moves("Goods")
STASH = 0
_LONG_NAMES = {shell: (f"{shell} Shells",) for shell in SHELLS} | {SPICE: ("Spice Fragments",)}


def holdings(state: State, holder: int) -> Purse:
    """What the stash or a character has."""
    if holder == STASH:
        return visible_goods(state, state.party.stash)
    character = state.characters[holder]
    held = visible_goods(state, character.purse)
    for item in character.items:
        held = added(held, {good_named(state, item.name): item.quantity})
    return held


def within_reach(state: State, who: int) -> Purse:
    """What a character can pay with: their own goods and the stash."""
    return added(holdings(state, who), holdings(state, STASH))


def good_named(state: State, name: str) -> str:
    """Return the rules' own spelling of a currency or fruit, and any other name as it is."""
    return one_named(name, known_goods(state)) or name


def good_meant(state: State, typed: str) -> str:
    """Return the currency, fruit or stashed thing that a typed name stands for, or else the name as it is."""
    known = known_goods(state)
    return one_named(typed, {*known, *state.party.stash}) or one_named(typed, known, loosely=True) or typed


def cannot_pay_goods(state: State, who: int, price: Purse, what: str) -> str:
    """Return what the character and the stash are short of, or nothing."""
    reach = within_reach(state, who) if price else {}
    have = ", ".join(f"{reach.get(good, 0)} {good}" for good, count in price.items() if reach.get(good, 0) < count)
    return have and f"{what} costs {described(price)}; {state.characters[who].name} and the stash have {have}."


def pay_goods(table: MoveContext, who: int, price: Purse, what: str) -> Purse:
    """Pay from the character's purse, then the stash. Returns the part that came from the stash."""
    if reason := cannot_pay_goods(table.state, who, price, what):
        raise Refusal(reason)
    own = holdings(table.state, who)
    from_stash = {good: max(0, count - own.get(good, 0)) for good, count in price.items()}
    for good, count in price.items():
        _take(table, who, good, count - from_stash[good])
        _take(table, STASH, good, from_stash[good])
    return from_stash


def receive(table: MoveContext, holder: int, name: str, count: int) -> None:
    """Currencies and fruit go in a character's purse; anything else becomes items."""
    name = good_named(table.state, name)
    _check_not_hidden(table.state, name)
    if holder == STASH:
        name = one_named(name, table.party.stash) or name
        table.edit_party(stash=added(table.party.stash, {name: count}))
        return
    character = table.character(holder)
    if name in known_goods(table.state):
        table.edit(holder, purse=added(character.purse, {name: count}))
    else:
        items = list(character.items)
        like = next((one for one in items if not one.prepared and caseless(one.name) == caseless(name)), None)
        if like:
            items[items.index(like)] = replace(like, quantity=like.quantity + count)
        else:
            check_room(table.state, character, 1)
            items.append(Item(name, quantity=count))
        table.edit(holder, items=tuple(items))


def check_room(state: State, character: Character, items: int) -> None:
    """Where no game counts slots, only the length of a list limits what is carried."""
    slots = min((game.slots(character) for game in games_on(state) if game.slots), default=1_000)
    if items > 0 and character.slots_used + items > slots:
        free = max(0, slots - character.slots_used)
        raise Refusal(f"{character.name} has {free} of {slots} item slots free, and that needs {items}.")


def _take(table: MoveContext, holder: int, name: str, count: int) -> None:
    if not count:
        return
    if holder == STASH:
        table.edit_party(stash=added(table.party.stash, {name: count}, -1))
        return
    character = table.character(holder)
    from_purse = min(count, character.purse.get(name, 0))
    items, wanted = [], count - from_purse
    for item in character.items:
        taken = min(wanted, item.quantity) if good_named(table.state, item.name) == name else 0
        wanted -= taken
        items += [replace(item, quantity=item.quantity - taken)] * (taken < item.quantity)
    table.edit(holder, purse=added(character.purse, {name: from_purse}, -1), items=tuple(items))


def _check_not_hidden(state: State, name: str) -> None:
    if one_named(name, hidden_goods(state)):
        raise Refusal(f"{name} belongs to a game that is turned off in this campaign.")


def good_option(name: str, note: str = "") -> Option:
    return Option(name, name, note, aliases=_LONG_NAMES.get(name, ()))


def any_goods(state: State, args: Args) -> list[Option]:
    return [good_option(name) for name in dict.fromkeys([*known_goods(state), *holdings(state, STASH)])]


def _held(state: State, args: Args) -> list[Option]:
    who = args.get("who", STASH)
    held = holdings(state, who) if who == STASH or who in state.characters else {}
    holder = state.characters[who].name if who in state.characters else "The stash"
    lacking = (replace(good_option(name), barred=f"{holder} has no {name}.") for name in known_goods(state))
    return [
        *(good_option(name, str(count)) for name, count in held.items()),
        *(o for o in lacking if o.name not in held),
    ]


def _receivers(state: State, args: Args) -> list[Option]:
    everyone = [*(Option(character.id, character.name) for character in state.roster), Reserved(STASH, "Stash")]
    giver = args.get("who", STASH)
    return [replace(o, barred=f"{o.name} has it already." if o.value == giver else "") for o in everyone]


def _could_be_several(state: State, args: Args) -> bool:
    good = args.get("good")
    return good is None or (isinstance(good, str) and holdings(state, args.get("who", STASH)).get(good, 0) > 1)


_COUNT = Count(name="count", label="How many?", least=1, default=1, applies=_could_be_several)
_HELD = Pick(name="good", label="What?", options=_held, noun="item in hand", none="There is nothing to hand over.")
_HANDING = (Pick(name="to", label="To whom?", options=_receivers, noun="character"), _COUNT, _HELD)


@MOVES.add(
    "stash set",
    "Set the stash",
    Name(name="good", label="Set what?", suggestions=any_goods),
    Number(name="count", label="How many?"),
)
def set_stash(table: MoveContext, good: str, count: int) -> None:
    good = good_named(table.state, good)
    _check_not_hidden(table.state, good)
    before = table.party.stash.get(good, 0)
    table.edit_party(stash=added(table.party.stash, {good: count - before}))
    table.say(0, f"The stash has {count} {good}.", f"{before} → {count}")


def _in_hand(state: State, args: Args) -> list[Option]:
    return [*_held(state, args), *weapons_of(state, args.get("who", STASH))]


_IN_HAND = GoodOrWeapon(name="good", label=_HELD.label, options=_in_hand, noun=_HELD.noun, none=_HELD.none)


@MOVES.add("give", "Hand over", *_HANDING[:-1], _IN_HAND, actor=CHARACTER, aliases=("gives",))
def give(table: MoveContext, who: int, to: int, good: str | int, count: int = 1) -> None:
    """A `good` that is a number is that one of their weapons."""
    if isinstance(good, int):
        hand_over_weapon(table, who, to, good, count)
        return
    giver = table[who].name if who else "The stash"
    if (held := holdings(table.state, who).get(good, 0)) < count:
        raise Refusal(f"{giver} has only {held} {good}.")
    _take(table, who, good, count)
    receive(table, to, good, count)
    table.tell(Event("gave", table.actor(who), table.actor(to), good, amount=count))


@MOVES.add("stash give", "Hand over from the stash", *_HANDING)
def give_from_stash(table: MoveContext, to: int, good: str, count: int = 1) -> None:
    give(table, STASH, to, good, count)


class _Quantity(Count, frozen=True, kw_only=True):
    """A count only if a name follows: `Bo gets 3`, `Bo gets d20` and `Bo gets "3 Torch"` each name one item."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        if (
            len(words) == 1
            or words[0].quoted
            or not re.fullmatch(r"0*[1-9][0-9]*(d[0-9]+([+-][0-9]+)?)?", words[0].text)
        ):
            raise Unrecognised("That is no quantity.")
        return super().read(words, state, args, keywords)


_QUANTITY = _Quantity(name="count", label="How many?", least=1, optional=True)


@MOVES.add("gets", "Get an item", _QUANTITY, Text(name="item", label="Which item?"), actor=CHARACTER, aliases=("get",))
def get_item(table: MoveContext, who: int, item: str, count: int = 1) -> None:
    receive(table, who, one_named(item, known_goods(table.state), loosely=True) or item, count)
    table.announce(who, f"gets {f'{count} ' * (count > 1)}{item}.")


@MOVES.add("drop", "Drop an item", _HELD, replace(_COUNT, optional=True), actor=CHARACTER)
def drop(table: MoveContext, who: int, good: str, count: int = 1) -> None:
    if (held := holdings(table.state, who)[good]) < count:
        raise Refusal(f"{table[who].name} has only {held} {good}.")
    _take(table, who, good, count)
    table.announce(who, f"drops {f'{count} ' * (count > 1)}{good}.")

"""The stash, purses and items: setting them, handing them over and paying from them."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.event import Event
from ebbtide.model.games import games_on
from ebbtide.model.holdings import Holdings, armed, joined, packed, parted
from ebbtide.model.item import Holding
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless, counted, one_named, singulars
from ebbtide.model.purse import CURRENCIES, SHELLS, SPICE, Purse, added, described
from ebbtide.model.state import State
from ebbtide.model.visible import hidden_goods, known_goods, visible_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Count, Name, Number, Options, Pick, Text, Unrecognised, kept_while
from ebbtide.moves.questions import Choice, Option, Positional
from ebbtide.moves.words import EXACT, Reserved, Word, mentions
from ebbtide.refusal import Refusal
from ebbtide.rules.common.targets import COMBATANT

MOVES = Moves("Goods")
STASH = 0
# Answers ahead of time which of several namesakes is meant: `Bo give Cy Spear which 2`.
WHICH = Number(
    name="which", keyword="which", label="Which of that name", only=("give", "stash give", "drop", "sell", "stash sell")
)
_LONG_NAMES = {shell: (f"{shell} Shells",) for shell in SHELLS} | {SPICE: ("Spice Fragments",)}


def held_by(state: State, holder: int) -> Holdings:
    """Return the things that the stash, a character or a foe holds."""
    one = state.find(holder) if holder else state.party
    return one.items if one else ()


def holder_name(state: State, holder: int) -> str:
    return one.name if (one := state.find(holder)) else "The stash"


def holdings(state: State, holder: int) -> Purse:
    """Count all that the stash, a character or a foe has, by name."""
    held, library = dict(_coins(state, holder)), library_of(state)
    known = {caseless(name): name for name in known_goods(state)}
    for one in held_by(state, holder):
        item = library.item(one.name)
        name = known.get(caseless(one.name), item.name if item else one.name)
        held[name] = held.get(name, 0) + one.quantity
    return visible_goods(state, held)


def _coins(state: State, holder: int) -> Purse:
    return state.characters[holder].purse if holder in state.characters else {} if holder else state.party.stash


def within_reach(state: State, who: int) -> Purse:
    """What a character can pay with: their own goods and the stash."""
    return added(holdings(state, who), holdings(state, STASH))


def good_named(state: State, name: str) -> str:
    """Return the rules' spelling of a currency or fruit, the library's of an item, and any other name as it is."""
    item = library_of(state).item(name)
    return one_named(name, known_goods(state)) or (item.name if item else name)


def good_meant(state: State, typed: str) -> str:
    """Return the currency, fruit or stashed thing that a typed name stands for, or else the name as it is."""
    known = known_goods(state)
    return (
        one_named(typed, {*known, *state.party.goods})
        or one_named(typed, known, loosely=True)
        or good_named(state, typed)
    )


def thing_meant(state: State, typed: str, may_be_plural: bool = False) -> str:
    """Return the currency, fruit or item of the library that a typed name stands for, or else the name as it is."""
    names = [typed, re.sub(r"(?i)^(a|an|the)\s+", "", typed)]
    if may_be_plural:
        names += singulars(typed)
    for name in names:
        item = library_of(state).item(name) or one_named(name, state.items.values(), lambda one: one.name, loosely=True)
        if meant := (item and item.name) or one_named(name, known_goods(state), loosely=True):
            return meant
    return typed


def cannot_pay_goods(state: State, who: int, price: Purse, what: str) -> str:
    """Return what the character and the stash are short of, or nothing."""
    reach = within_reach(state, who) if price else {}
    have = ", ".join(f"{reach.get(good, 0)} {good}" for good, count in price.items() if reach.get(good, 0) < count)
    return have and f"{what} costs {described(price)}; {holder_name(state, who)} and the stash have {have}."


def pay_goods(table: MoveContext, who: int, price: Purse, what: str) -> Purse:
    """Pay from the character's purse, then the stash. Returns the part that came from the stash."""
    if reason := cannot_pay_goods(table.state, who, price, what):
        raise Refusal(reason)
    own = holdings(table.state, who)
    from_stash = {good: max(0, count - own.get(good, 0)) for good, count in price.items()}
    for good, count in price.items():
        take(table, who, good, count - from_stash[good])
        take(table, STASH, good, from_stash[good])
    return from_stash


def receive(table: MoveContext, holder: int, name: str, count: int) -> None:
    """Give the stash, a character or a foe so many new ones of something."""
    hold(table, holder, [Holding(name, quantity=count)])


def hold(table: MoveContext, holder: int, things: Iterable[Holding]) -> None:
    """Put things in someone's hands as they are, but in use. Currencies and fruit go in a character's purse."""
    state, coins, coming = table.state, _coins(table.state, holder), []
    known, character = known_goods(state), state.characters.get(holder)
    for thing in things:
        name = thing.name if thing.damage else good_named(state, thing.name)
        if not thing.damage:
            check_not_hidden(state, name)
        if name in CURRENCIES and not thing.damage and (character or holder == STASH):
            coins = added(coins, {name: thing.quantity})
            continue
        in_purse = character is not None and name in known and not thing.damage
        thing = replace(thing, name=name, prepared=False, stowed=False, in_purse=in_purse)
        coming.append(armed(thing, library_of(state).item(name)))
    _keep(table, holder, coins, joined(held_by(state, holder), coming))
    if character:
        check_room(state, character, table.character(holder).slots_used - character.slots_used)


def check_room(state: State, character: Character, items: int) -> None:
    """Where no game counts slots, only the length of a list limits what is carried."""
    slots = min((game.slots(character) for game in games_on(state) if game.slots), default=1_000)
    if items > 0 and character.slots_used + items > slots:
        free = max(0, slots - character.slots_used)
        raise Refusal(f"{character.name} has {free} of {slots} item slots free, and that needs {items}.")


def take(table: MoveContext, holder: int, name: str, count: int) -> Holdings:
    """Take so many of something from the stash, a character or a foe, and return them as they are."""
    state = table.state
    if not count:
        return ()
    if (held := holdings(state, holder).get(name, 0)) < count:
        raise Refusal(f"{holder_name(state, holder)} has {f'only {held}' if held else 'no'} {name}.")
    coins = _coins(state, holder)
    in_coin = min(count, coins.get(name, 0))
    left, taken = parted(held_by(state, holder), name, count - in_coin)
    _keep(table, holder, added(coins, {name: in_coin}, -1), left)
    return (Holding(name, quantity=in_coin), *taken) if in_coin else taken


def take_chosen(table: MoveContext, holder: int, name: str, count: int) -> Holdings:
    """As `take`, but ask which, where they hold several of that name that differ in their dice, state or charges."""
    taken: list[Holding] = []
    while count:
        things = held_by(table.state, holder)
        kinds: dict[Holding, int] = {}
        for at, one in enumerate(things):
            if caseless(one.name) == caseless(name):
                kinds.setdefault(replace(one, name=name, quantity=1, stowed=False, prepared=False, in_purse=False), at)
        if len(kinds) < 2 or count >= holdings(table.state, holder).get(name, 0):
            return (*taken, *take(table, holder, name, count))
        options = tuple(Positional(number, _told_apart(one)) for number, one in enumerate(kinds, 1))
        label = f"Which {name}{' next' * bool(taken)}?"
        which = table.ask(Choice(label=label, who=holder, word=WHICH.keyword, options=options))
        at = list(kinds.values())[which - 1]
        some = min(count, things[at].quantity)
        rest = replace(things[at], quantity=things[at].quantity - some)
        set_held(table, holder, packed((*things[:at], rest, *things[at + 1 :])))
        taken.append(replace(things[at], quantity=some))
        count -= some
    return tuple(taken)


def _told_apart(one: Holding) -> str:
    """`Spear (Tier 2, 1d8, Jammed)` or `Flare (1 charge used)`."""
    facts = [f"Tier {one.tier}", f"{one.deals} {one.damage_type}".strip()] if one.damage else []
    facts += [f"range {one.range}"] if one.range else []
    facts += [state.title() for state in ("jammed", "shattered", "broken") if getattr(one, state)]
    facts += [f"{counted(one.spent, 'charge')} used"] if one.spent else []
    return f"{one.name} ({', '.join(facts) or 'unused'})"


def set_held(table: MoveContext, holder: int, things: Holdings) -> None:
    _keep(table, holder, _coins(table.state, holder), things)


def _keep(table: MoveContext, holder: int, coins: Purse, things: Holdings) -> None:
    if holder == STASH:
        table.edit_party(stash=coins, items=things)
    elif holder in table.state.characters:
        table.edit(holder, purse=coins, items=things)
    else:
        table.edit(holder, items=things)


def check_not_hidden(state: State, name: str) -> None:
    if one_named(name, hidden_goods(state)):
        raise Refusal(f"{name} belongs to a game that is turned off in this campaign.")


def good_option(name: str, note: str = "") -> Option:
    return Option(name, name, note, aliases=_LONG_NAMES.get(name, ()))


def any_goods(state: State, args: Args) -> list[Option]:
    return [good_option(name) for name in dict.fromkeys([*known_goods(state), *holdings(state, STASH)])]


@kept_while("items", "shops")
def known_things(state: State, args: Args) -> list[Option]:
    """The library's items, and whatever else a shop lists."""
    wares = (ware.name for shop in state.shops.values() for ware in shop.wares)
    names = (*(one.name for _, one in sorted(state.items.items())), *(good_named(state, name) for name in wares))
    return [Option(name, name) for name in dict.fromkeys(names)]


def things_of(state: State, holder: int) -> list[Option]:
    """Return all that they hold but currencies."""
    return [Option(name, name, str(count)) for name, count in holdings(state, holder).items() if name not in CURRENCIES]


class Held(Pick, frozen=True, kw_only=True):
    """Something that the actor or the stash holds. An item that they lack is read too, to be refused by its name."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        held, known = mentions(words, self.options(state, args)), mentions(words, known_things(state, args))
        if known and known[0].closeness == EXACT and (not held or held[0].length < known[0].length):
            return known[0].only(words).value, known[0].length
        return super().read(words, state, args, keywords)

    def check(self, value: Any, state: State, args: Args) -> None:
        if isinstance(value, str) and all(option.value != value for option in self.options(state, args)):
            raise Refusal(f"{holder_name(state, args.get('who', STASH))} has no {value}.")
        super().check(value, state, args)


def _held(state: State, args: Args) -> list[Option]:
    who = args.get("who", STASH)
    held, holder = holdings(state, who), holder_name(state, who)
    lacking = (replace(good_option(name), barred=f"{holder} has no {name}.") for name in known_goods(state))
    return [
        *(good_option(name, str(count)) for name, count in held.items()),
        *(o for o in lacking if o.name not in held),
    ]


def _receivers(state: State, args: Args) -> list[Option]:
    allies = (Option(foe.id, foe.name) for foe in state.foes if foe.ally and not foe.hidden)
    everyone = [
        *(Option(character.id, character.name) for character in state.roster),
        *allies,
        Reserved(STASH, "Stash"),
    ]
    giver = args.get("who", STASH)
    return [replace(o, barred=f"{o.name} has it already." if o.value == giver else "") for o in everyone]


def _could_be_several(state: State, args: Args) -> bool:
    good = args.get("good")
    return good is None or (isinstance(good, str) and holdings(state, args.get("who", STASH)).get(good, 0) > 1)


def _has_things(state: State, who: int) -> bool:
    return who in state.characters or bool(held_by(state, who))


def tell_of(table: MoveContext, who: int, text: str, detail: str = "") -> None:
    """Log what someone does with their things. What a foe carries is the GM's to know."""
    (table.announce if who == STASH or who in table.state.characters else table.say)(who, text, detail)


def so_many(count: int, name: str) -> str:
    return f"{count} {name}" if count > 1 else name


_COUNT = Count(name="count", label="How many?", least=1, default=1, applies=_could_be_several)
_HELD = Held(name="good", label="What?", options=_held, noun="item in hand", none="There is nothing to hand over.")
_HANDING = (Pick(name="to", label="To whom?", options=_receivers, noun="character"), _COUNT, _HELD)


@MOVES.add(
    "stash set",
    "Set the stash",
    Name(name="good", label="Set what?", suggestions=any_goods),
    Number(name="count", label="How many?"),
)
def set_stash(table: MoveContext, good: str, count: int) -> None:
    good = good_named(table.state, good)
    check_not_hidden(table.state, good)
    good = one_named(good, table.party.goods) or good
    before = table.party.goods.get(good, 0)
    if count > before:
        receive(table, STASH, good, count - before)
    else:
        take(table, STASH, good, before - count)
    table.say(0, f"The stash has {count} {good}.", f"{before} → {count}")


@MOVES.add("give", "Hand over", *_HANDING, actor=COMBATANT, suits=_has_things, aliases=("gives",))
def give(table: MoveContext, who: int, to: int, good: str, count: int = 1) -> None:
    """A weapon goes with its Tier and whatever is wrong with it, and an item with the charges that it has left."""
    hold(table, to, things := take_chosen(table, who, good, count))
    if count == 1 and (weapon := things[0]).damage:
        good, count = f"{weapon.name} (Tier {weapon.tier}, {weapon.deals})", 0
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


QUANTITY = _Quantity(name="count", label="How many?", least=1, optional=True)


@MOVES.add(
    "gets",
    "Get an item",
    QUANTITY,
    Text(name="item", label="Which item?", suggestions=known_things),
    actor=COMBATANT,
    suits=lambda state, who: who in state.characters,
    aliases=("get",),
)
def get_item(table: MoveContext, who: int, item: str, count: int = 1) -> None:
    name = thing_meant(table.state, item, count > 1)
    receive(table, who, name, count)
    tell_of(table, who, f"gets {so_many(count, name)}.")


@MOVES.add("drop", "Drop an item", _HELD, replace(_COUNT, optional=True), actor=COMBATANT, suits=_has_things)
def drop(table: MoveContext, who: int, good: str, count: int = 1) -> None:
    take_chosen(table, who, good, count)
    tell_of(table, who, f"drops {so_many(count, good)}.")


def _in_state(stowed: bool) -> Options:
    def options(state: State, args: Args) -> list[Option]:
        who = args.get("who", -1)
        first, holdings = next((one for one in held_by(state, who) if not one.stowed), None), held_by(state, who)
        # To equip a weapon that is at hand is to take it up before the others.
        fitting = {caseless(one.name) for one in holdings if one.stowed == stowed or (one.damage and one is not first)}
        fitting &= {caseless(one.name) for one in holdings if stowed or not one.stowed}
        already = f"is already {'in use' if stowed else 'stowed'}."
        things = things_of(state, who)
        return [
            one if caseless(one.name) in fitting else replace(one, barred=f"{one.name} {already}") for one in things
        ]

    return options


_STOWED = Held(
    name="item", label="Which item?", options=_in_state(True), noun="item in hand", none="Nothing is stowed."
)
_IN_USE = replace(_STOWED, options=_in_state(False), none="They have nothing to stow.")


@MOVES.add(
    "stow", "Stow an item", _IN_USE, actor=COMBATANT, suits=_has_things, aliases=("stows", "unequip"), yields=True
)
def stow(table: MoveContext, who: int, item: str) -> None:
    """All of that name are put away: their conditions end, and a weapon is not at hand."""
    things = (replace(one, stowed=True) if caseless(one.name) == caseless(item) else one for one in table[who].items)
    set_held(table, who, joined((), things))
    tell_of(table, who, f"stows {item}.")


@MOVES.add(
    "equip",
    "Equip an item",
    _STOWED,
    actor=COMBATANT,
    suits=_has_things,
    aliases=("equips", "wear", "wears", "wield", "wields"),
    yields=True,
)
def equip(table: MoveContext, who: int, item: str) -> None:
    """A weapon also becomes their first, and so the one that they attack with."""
    named = [one for one in table[who].items if caseless(one.name) == caseless(item)]
    things = (replace(one, stowed=False) if one in named else one for one in table[who].items)
    set_held(table, who, joined((), sorted(things, key=lambda one: not one.damage or one.name != named[0].name)))
    tell_of(table, who, f"equips {item}.")

"""The moves that set the stash, and get, hand over, drop, stow and equip things."""

from msgspec.structs import replace

from ebbtide.model.event import Event
from ebbtide.model.holdings import joined
from ebbtide.model.names import caseless, one_named
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Count, Name, Number, Options, Pick, Text
from ebbtide.moves.questions import Option
from ebbtide.moves.words import Reserved
from ebbtide.rules.common.good_names import (
    QUANTITY,
    Held,
    any_goods,
    good_option,
    known_things,
    so_many,
    thing_meant,
    things_of,
)
from ebbtide.rules.common.holding import (
    STASH,
    check_not_hidden,
    held_by,
    hold,
    holder_name,
    holdings,
    receive,
    set_held,
    take,
    take_chosen,
    tell_of,
)
from ebbtide.rules.common.targets import COMBATANT

MOVES = Moves("Goods")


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
    good = one_named(good, table.party.goods) or thing_meant(table.state, good)
    check_not_hidden(table.state, good)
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

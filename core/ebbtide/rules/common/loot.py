"""Loot: each game finds its own, the fights before it leave their treasure, and one move awards it all."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.holdings import Holdings, counts_of, parted
from ebbtide.model.item import Holding
from ebbtide.model.purse import Purse, added, described
from ebbtide.model.visible import known_goods
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Pick, Text, flag
from ebbtide.refusal import NothingFound, Refusal, Unconfirmed
from ebbtide.rules.common.holding import STASH, good_named, hold, receive
from ebbtide.rules.common.targets import present
from ebbtide.rules.common.treasure import Tables, open_spoils, waiting

MOVES = Moves("Goods")
# The holder of a share that is left lying.
NOBODY = -1


class Extra(Struct, frozen=True):
    """So many of something, for a character or the stash."""

    name: str
    count: int = 1
    holder: int = STASH


_SPLIT = flag("split", "Split evenly")
_TAKER = Pick(
    name="taker", keyword="to", label="Items to", options=present, noun="character", optional=True, yields=True
)


@MOVES.add(
    "loot",
    "Loot",
    flag("again", "Again in this scene"),
    _SPLIT,
    Text(name="item", keyword="item", label="Extra item", optional=True),
    _TAKER,
)
def loot(
    table: MoveContext,
    again: bool = False,
    split: bool = False,
    item: str = "",
    taker: int = STASH,
    extras: tuple[Extra, ...] = (),
    shares: tuple[Extra, ...] = (),
    tables: Tables | None = None,
) -> None:
    """Award the games' own loot and any treasure. `extras` are added by hand, and `shares` say who gets what was found.

    The rules cannot read a note, so the `tables` that the treasure rolls on come with the call.
    """
    if table.party.looted and not again:
        raise Unconfirmed("Loot has been awarded in this scene.", "Use 'loot again' for more.")
    if not table.state.present:
        raise Refusal("Nobody is present to take loot.")
    table.title = "Loot"
    found: Purse = {}
    for game in table.games:
        found = added(found, game.loot(table))
    goods = (Holding(name, quantity=count) for name, count in found.items())
    _share_out(table, (*goods, *open_spoils(table, tables or {})), shares, split, taker)
    for extra in (*extras, *([Extra(item, holder=taker)] if item else [])):
        receive(table, extra.holder, extra.name, extra.count)
        table.announce(extra.holder, f"{'gets' if extra.holder else 'To the stash:'} {extra.count} {extra.name}.")
    if not table.told:
        raise NothingFound("There is nothing to award. Name some loot, XP or an item.")
    table.edit_party(looted=True)


def _some_waits(table: MoveContext) -> None:
    if not any(waiting(table.state)):
        raise Refusal("No treasure is waiting. A fight leaves what its encounter and its defeated enemies hold.")


@MOVES.add("treasure take", "Take the treasure", _SPLIT, _TAKER, ready=_some_waits)
def take_treasure(
    table: MoveContext,
    split: bool = False,
    taker: int = STASH,
    shares: tuple[Extra, ...] = (),
    tables: Tables | None = None,
) -> None:
    """Award the treasure alone. The scene's own loot is still to be had."""
    table.title = "Take the treasure"
    _share_out(table, open_spoils(table, tables or {}), shares, split, taker)
    if not table.told:
        table.announce(0, "The treasure comes to nothing.")


def _share_out(table: MoveContext, found: Holdings, shares: Iterable[Extra], split: bool, taker: int) -> None:
    """Hand out the shares. Other items go to the `taker`, and currencies and fruit are `split` or stashed."""
    state = table.state
    found = tuple(replace(one, name=good_named(state, one.name)) for one in found)
    for share in shares:
        found, things = parted(found, share.name, share.count)
        if (there := sum(one.quantity for one in things)) < share.count:
            raise Refusal(f"{share.count} {share.name} cannot be shared out, since the loot has {there} left.")
        _award(table, share.holder, things)
    goods, present = known_goods(state), state.present
    counted = counts_of(one for one in found if one.name in goods)
    each = added({}, {name: count // len(present) for name, count in counted.items()}) if split and present else {}
    for character in present if each else ():
        hold(table, character.id, _things(each))
    if each:
        table.announce(0, f"Each takes {described(each)}.")
    rest, items = _things(added(counted, each, -len(present))), tuple(one for one in found if one.name not in goods)
    _award(table, STASH, rest if taker else (*rest, *items))
    _award(table, taker, items if taker else ())


def _things(goods: Purse) -> Holdings:
    return tuple(Holding(name, quantity=count) for name, count in goods.items())


def _award(table: MoveContext, holder: int, things: Holdings) -> None:
    words = described(counts_of(things))
    if things and holder == NOBODY:
        table.say(0, f"Left behind: {words}.")
    elif things:
        hold(table, holder, things)
        table.announce(holder, f"{'gets' if holder else 'To the stash:'} {words}.")

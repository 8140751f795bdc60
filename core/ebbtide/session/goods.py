"""The stash and loot as the window handles them: who can hold goods, what they have, and the moves that shift them."""

import re
from collections.abc import Iterable

from ebbtide.model.character import Character
from ebbtide.model.purse import Purse, added, in_order
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods
from ebbtide.moves.move import Call, call
from ebbtide.rules.common.good_names import good_meant, thing_meant
from ebbtide.rules.common.holding import STASH, good_named, held_by, holdings
from ebbtide.rules.common.loot import Extra

__all__ = ["STASH", "Extra", "goods_typed", "handing_over", "holders", "on_hand", "stashing_one"]


def holders(characters: Iterable[Character]) -> list[tuple[int, str]]:
    return [(STASH, "The stash"), *((one.id, one.name) for one in characters)]


def on_hand(state: State, holder: int) -> list[tuple[str, int]]:
    """Weapons come last, since they are seldom what is handed over."""
    weapons = {one.name for one in held_by(state, holder) if one.damage}
    return sorted(in_order(holdings(state, holder)), key=lambda good: good[0] in weapons)


def handing_over(giver: int, receiver: int, count: int, good: str) -> Call:
    if giver == STASH:
        return call("stash give", to=receiver, count=count, good=good)
    return call("give", who=giver, to=receiver, count=count, good=good)


def stashing_one(state: State, typed: str) -> Call:
    """A number before something known is a count: `3 Prism`, but not `10 foot pole`."""
    name, count = good_meant(state, thing_meant(state, typed)), 1
    known = {*known_goods(state), *state.party.goods, *(one.name for one in state.items.values())}
    if name not in known and (counted := re.fullmatch(r"([0-9]{1,9})\s+(.+)", typed)):
        meant = good_meant(state, thing_meant(state, counted[2], may_be_plural=True))
        if meant in known:
            name, count = meant, int(counted[1])
    return call("stash set", good=name, count=state.party.goods.get(name, 0) + count)


def goods_typed(state: State, text: str) -> Purse:
    """`2 Prism, Golden Fig`."""
    goods: Purse = {}
    for count, name in re.findall(r"\s*(?:([0-9]{1,9})\s+)?([^,;\s][^,;]*)", text):
        goods = added(goods, {good_named(state, name.strip()): int(count or 1)})
    return goods

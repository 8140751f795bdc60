"""The numbers that tell like enemies apart. The GM and the players use the same ones."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ebbtide.model.fight import Fight, Foe
from ebbtide.model.state import State


class Unseen(NamedTuple):
    """A foe that was not in sight before a move. `kind` is its name in the bestiary."""

    id: int
    name: str
    kind: str
    still_hidden: bool


def kind_and_number(fight: Fight, foe: Foe) -> tuple[str, int]:
    """`Sentry 2` is `("Sentry", 2)`. One with no number, or that the GM has named, is its own kind, with 0."""
    kind = fight.bestiary[foe.enemy].name
    return (kind, number) if (number := _number(foe.name, kind)) else (foe.name, 0)


def without_number(name: str, kind: str) -> str:
    """`Sentry 2` of the kind `Sentry` is `Sentry`. A name that the GM gave stays as it is."""
    return kind if _number(name, kind) else name


def names_on_coming_into_sight(before: State, after: State) -> dict[int, str]:
    """Return the new names that a move gives, by id."""
    now = after.fight
    if now is None or not any(foe.hidden for foe in now.foes.values()):
        return {}
    was = paused.fight if (paused := before.party.paused.get(now.id)) else before.fight
    seen = {key for key, foe in was.foes.items() if not foe.hidden} if was else set()
    unseen = (foe for key, foe in now.foes.items() if foe.hidden or key not in seen)
    return traded_names(Unseen(foe.id, foe.name, now.bestiary[foe.enemy].name, foe.hidden) for foe in unseen)


def traded_names(unseen: Iterable[Unseen]) -> dict[int, str]:
    """Whoever comes into sight takes the lowest number that a hidden foe has, or the gap would tell of that one."""
    alike: dict[str, list[Unseen]] = {}
    for foe in sorted(unseen, key=lambda foe: _number(foe.name, foe.kind)):
        if _number(foe.name, foe.kind):
            alike.setdefault(foe.kind, []).append(foe)
    return {
        foe.id: holder.name
        for foes in alike.values()
        for foe, holder in zip(sorted(foes, key=lambda foe: foe.still_hidden), foes, strict=True)
        if foe is not holder
    }


def _number(name: str, kind: str) -> int:
    found = re.fullmatch(rf"{re.escape(kind)} ([0-9]{{1,9}})", name)
    return int(found[1]) if found else 0

"""The numbers that tell like enemies apart. The GM and the players use the same ones."""

import re

from ebbtide.model.fight import Fight, Foe
from ebbtide.model.state import State


def kind_and_number(fight: Fight, foe: Foe) -> tuple[str, int]:
    """`Sentry 2` is `("Sentry", 2)`. One with no number, or that the GM has named, is its own kind, with 0."""
    kind = fight.bestiary[foe.enemy].name
    found = re.fullmatch(rf"{re.escape(kind)} ([0-9]{{1,9}})", foe.name)
    return (kind, int(found[1])) if found else (foe.name, 0)


def names_on_coming_into_sight(before: State, after: State) -> dict[int, str]:
    """Return the new names, by id. Whoever comes into sight takes the lowest number that a hidden foe has.

    Otherwise the gap would tell the players that there is another.
    """
    now = after.fight
    if now is None or not any(foe.hidden for foe in now.foes.values()):
        return {}
    was = paused.fight if (paused := before.party.paused.get(now.id)) else before.fight
    seen = {key for key, foe in was.foes.items() if not foe.hidden} if was else set()
    unseen = [foe for key, foe in now.foes.items() if foe.hidden or key not in seen]
    alike: dict[str, list[tuple[int, Foe]]] = {}
    for foe in unseen:
        kind, number = kind_and_number(now, foe)
        if number:
            alike.setdefault(kind, []).append((number, foe))
    names = {}
    for numbered in alike.values():
        foes = [foe for _, foe in sorted(numbered, key=lambda pair: pair[0])]
        for foe, holder in zip(sorted(foes, key=lambda foe: foe.hidden), foes, strict=True):
            if foe is not holder:
                names[foe.id] = holder.name
    return names

"""Counted goods: a character's purse, or the party's stash."""

from collections.abc import Mapping

Purse = dict[str, int]

SHELLS = ("Common", "Prism", "Glimmer")
SPICE = "Spice"
LOOT = "Loot"


def added(purse: Purse, goods: Mapping[str, int], times: int = 1) -> Purse:
    """Return the purse with the goods added; `times=-1` takes them out. What runs out leaves no entry."""
    counts = {**purse, **{name: purse.get(name, 0) + count * times for name, count in goods.items()}}
    return {name: count for name, count in counts.items() if count}


def in_order(purse: Mapping[str, int]) -> list[tuple[str, int]]:
    """Currencies first, from common to rare, then the rest by name."""
    first = (*SHELLS, SPICE, LOOT)
    return sorted(purse.items(), key=lambda good: (first.index(good[0]) if good[0] in first else len(first), good[0]))


def described(purse: Mapping[str, int], between: str = ", ") -> str:
    return between.join(f"{count} {name}" for name, count in in_order(purse) if count) or "nothing"

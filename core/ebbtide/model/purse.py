"""Counts of goods by name. A character's purse and the party's stash are such counts, of currencies alone."""

from collections.abc import Mapping

Purse = dict[str, int]

SHELLS = ("Common", "Prism", "Glimmer")
SPICE = "Spice"
LOOT = "Loot"
CURRENCIES = (*SHELLS, SPICE, LOOT)


def added(purse: Purse, goods: Mapping[str, int], times: int = 1) -> Purse:
    """Return the purse with the goods added; `times=-1` takes them out. What runs out leaves no entry."""
    counts = {**purse, **{name: purse.get(name, 0) + count * times for name, count in goods.items()}}
    return {name: count for name, count in counts.items() if count}


def in_order(purse: Mapping[str, int]) -> list[tuple[str, int]]:
    """Currencies first, from common to rare, then the rest by name."""
    places = {name: place for place, name in enumerate(CURRENCIES)}
    return sorted(purse.items(), key=lambda good: (places.get(good[0], len(places)), good[0]))


def described(purse: Mapping[str, int], between: str = ", ") -> str:
    return between.join(f"{count} {name}" for name, count in in_order(purse) if count) or "nothing"

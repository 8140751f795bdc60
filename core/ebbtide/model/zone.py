"""The places of a fight, who stands where, and what has become of each place."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ebbtide.model.effect import Effect
from ebbtide.model.power import Usage
from ebbtide.model.value import Value

# A map is measured in thousandths of its width and of its height.
MAP_SIDE = 1_000


class Box(Value, frozen=True):
    """Where a zone is drawn, in parts of `MAP_SIDE`."""

    left: int
    top: int
    width: int
    height: int


class Zone(Value, frozen=True):
    """A place with a name. Its `id` is its own within one encounter, and it `joins` others by theirs, both ways.

    It `holds` conditions of the library on whoever is in it, and its `powers` have no owner. Without a `box`, the map
    finds it a place.
    """

    id: int
    name: str
    joins: tuple[int, ...] = ()
    hidden: bool = False
    holds: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    box: Box | None = None


class Position(Value, frozen=True):
    """Where a combatant stands, and how many zones they have `moved` since their turn started.

    A foe that is `veiled` is hidden only because its zone is.
    """

    zone: int
    moved: int = 0
    veiled: bool = False


class Terrain(Value, frozen=True):
    """The conditions that were put on a zone in a fight, and what it has `used`. A spent power has been seen."""

    effects: tuple[Effect, ...] = ()
    used: dict[str, Usage] = {}


def neighbours(zones: Sequence[Zone]) -> dict[int, list[int]]:
    """Return the ids that each zone is joined to, in the zones' own order."""
    pairs = {pair for zone in zones for other in zone.joins for pair in ((zone.id, other), (other, zone.id))}
    return {zone.id: [other.id for other in zones if (zone.id, other.id) in pairs] for zone in zones}


def next_zone_id(zones: Iterable[Zone]) -> int:
    return max((zone.id for zone in zones), default=0) + 1


def with_join(zones: Sequence[Zone], one: int, other: int, joined: bool = True) -> tuple[Zone, ...]:
    """Return the zones with these two joined, or parted."""
    if joined and other in neighbours(zones)[one]:
        return tuple(zones)

    def changed(zone: Zone, to: int) -> Zone:
        kept = tuple(key for key in zone.joins if key != to)
        return replace(zone, joins=(*kept, to) if joined and zone.id == one else kept)

    ends = {one: other, other: one}
    return tuple(changed(zone, ends[zone.id]) if zone.id in ends else zone for zone in zones)


def without_zone(zones: Iterable[Zone], key: int) -> tuple[Zone, ...]:
    return tuple(replace(one, joins=tuple(to for to in one.joins if to != key)) for one in zones if one.id != key)

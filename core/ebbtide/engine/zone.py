"""A zone as the engine is given it. What becomes of one in a fight is kept by a fighter that stands for its ground."""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from ebbtide.engine.condition import ALWAYS, Condition, Effect, Timer

if TYPE_CHECKING:
    from ebbtide.engine.sheet import Sheet

# The distance between zones that no way joins. It is beyond any speed and any range but a power's that has no limit.
APART: Final = 1 << 20
NO_LIMIT: Final = 1 << 30


class Zone:
    """A place, which never changes. `index` is where it stands among its scene's, and `distances` go by that.

    It `holds` effects on whoever is in it. Their `timer` names the zone, by its `id` below 0.
    """

    def __init__(self, id: i64, index: i64, name: str, holds: list[Condition]) -> None:
        self.id = id
        self.index = index
        self.name = name
        self.timer = Timer(ALWAYS, -id, 0, 0, 0)
        self.holds = [Effect(condition, self.timer, 1, 0) for condition in holds]
        self.joined: list[Zone] = []
        self.distances: list[int] = []

    def distance_to(self, other: "Zone") -> i64:
        """Return the fewest joins between them. Whoever has no position is near everyone."""
        if other is self or self.index < 0 or other.index < 0:
            return 0
        return self.distances[other.index]


NOWHERE: Final = Zone(0, -1, "", [])


class Layout:
    """A fight's zones, each with the sheet of its ground, and where the party and the enemies start."""

    def __init__(self, zones: list[Zone], grounds: list["Sheet"], party: Zone) -> None:
        self.zones = zones
        self.grounds = grounds
        self.party = party
        self.enemies = zones[-1] if zones else NOWHERE


def measure(zones: list[Zone]) -> None:
    """Work out the distances between zones that have been joined."""
    for zone in zones:
        zone.distances = _distances_from(zone, len(zones))


def _distances_from(start: Zone, count: i64) -> list[int]:
    distances = [APART] * count
    distances[start.index] = 0
    reached = [start]
    for zone in reached:
        for other in zone.joined:
            if distances[other.index] == APART:
                distances[other.index] = distances[zone.index] + 1
                reached.append(other)
    return distances


NO_LAYOUT: Final = Layout([], [], NOWHERE)

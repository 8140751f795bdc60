"""What is on a map: zones, joins, terrain and tokens."""

from typing import Literal

from msgspec import Struct

from ebbtide.model.enemy import Role
from ebbtide.model.zone import Box

Side = Literal["party", "ally", "enemy"]


class Token(Struct, frozen=True):
    """Someone in a zone. `share` is how full their bar of HP is, if they have one, and `health` says it in words.

    The `id` is a combatant's in the GM's fight. The players' tokens are numbered from 1, and in Prep a token is a
    squad, numbered from 1, or the party. `caption` is written under it. A character's `initials` are their face, and
    anyone else's `tag` is written in its corner, so that those who look alike can be told apart.
    """

    id: int
    name: str
    side: Side
    role: Role = "standard"
    tint: int = 0
    portrait: str = ""
    share: float | None = None
    health: str = ""
    standing: bool = True
    up: bool = False
    hidden: bool = False
    caption: str = ""
    initials: str = ""
    tag: str = ""


class Feature(Struct, frozen=True):
    """A condition that a zone holds, a power for whoever enters it, or one for each round."""

    name: str
    kind: Literal["terrain", "trap", "hazard"]
    spent: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} (spent)" if self.spent else self.name


class MapZone(Struct, frozen=True):
    """`note` follows its name: `1 away`, `hidden`. `here` marks the zone that distances are counted from."""

    id: int
    name: str
    box: Box
    note: str = ""
    hidden: bool = False
    here: bool = False
    features: tuple[Feature, ...] = ()
    tokens: tuple[Token, ...] = ()


class Fog(Struct, frozen=True):
    """Covers all of a picture but the `known` zones. The `hidden` ones may lie within those, and are secret."""

    known: tuple[Box, ...]
    hidden: tuple[Box, ...]


class Map(Struct, frozen=True):
    """`joins` are pairs of zones' ids. `picture` names what it is drawn on, and changes whenever that does."""

    zones: tuple[MapZone, ...] = ()
    joins: tuple[tuple[int, int], ...] = ()
    picture: str = ""

    def next_to(self, key: int) -> list[MapZone]:
        near = {other for pair in self.joins if key in pair for other in pair} - {key}
        return [zone for zone in self.zones if zone.id in near]


def zone_aloud(shown: Map, zone: MapZone) -> str:
    """Return all that the map shows of a zone, for a screen reader."""
    near, there = (", ".join(one.name for one in some) for some in (shown.next_to(zone.id), zone.tokens))
    parts = (zone.name, zone.note, *(one.label for one in zone.features), near and f"Next to {near}")
    return ". ".join(filter(None, (*parts, f"In it: {there}" if there else "Nobody is in it")))


def token_aloud(token: Token, zone: MapZone) -> str:
    parts = (token.name, f"in {zone.name}", token.health, "up" * token.up, "hidden" * token.hidden, token.caption)
    return ", ".join(filter(None, parts))

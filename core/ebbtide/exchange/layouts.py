"""Our ready layouts of zones."""

from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.catalogue_entries import read_sample
from ebbtide.model.encounter import Encounter
from ebbtide.model.zone import Zone


class Layout(Struct, frozen=True):
    name: str
    text: str
    zones: tuple[Zone, ...]


@cache
def layouts() -> list[Layout]:
    return msgspec.convert(read_sample("layouts")["layouts"], list[Layout])


def laid_out(encounter: Encounter, layout: Layout) -> Encounter:
    """Return the encounter with a layout in place of its zones. Each side starts at its own end."""
    squads = tuple(replace(squad, zone=0) for squad in encounter.squads)
    return replace(encounter, zones=layout.zones, squads=squads, party_zone=0)

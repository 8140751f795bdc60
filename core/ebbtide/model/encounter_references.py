"""Every place where an encounter names a power or a condition: its zones and its hazards."""

from collections.abc import Callable

from msgspec.structs import replace

from ebbtide.model.encounter import Encounter
from ebbtide.model.references import Kind, Reference


def renamed_in_encounter(encounter: Encounter, rename: Callable[[Reference], str]) -> Encounter:
    """Pass each name through `rename`. One that comes back empty is left out."""

    def names(kind: Kind, old: tuple[str, ...], place: str) -> tuple[str, ...]:
        return tuple(filter(None, (rename(Reference(kind, name, place)) for name in old)))

    zones = (
        replace(one, holds=names("condition", one.holds, one.name), powers=names("power", one.powers, one.name))
        for one in encounter.zones
    )
    hazards = (
        replace(one, name=name)
        for one in encounter.hazards
        for name in (names("power", (one.name,), "hazards") if one.from_library else (one.name,))
    )
    return replace(encounter, zones=tuple(zones), hazards=tuple(hazards))


def encounter_references(encounter: Encounter) -> list[Reference]:
    found: list[Reference] = []

    def note(reference: Reference) -> str:
        found.append(reference)
        return reference.name

    renamed_in_encounter(encounter, note)
    return found

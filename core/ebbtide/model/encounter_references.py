"""Every place where an encounter names a power or a condition: its zones and its hazards."""

from collections.abc import Callable

from msgspec.structs import replace

from ebbtide.model.encounter import Encounter
from ebbtide.model.power import Condition, Power
from ebbtide.model.references import Kind, Reference, kind_of
from ebbtide.model.state import State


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


def encounters_with(state: State, entry: Power | Condition) -> list[str]:
    """Return the names of the encounters whose zones or hazards have it."""
    wanted = kind_of(entry), entry.name
    return [
        one.name for one in state.encounters.values() if any(used[:2] == wanted for used in encounter_references(one))
    ]

"""The catalogue's encounters, sized for whoever is present, and the move that adds one."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.exchange.catalogue import arriving, starter_enemies
from ebbtide.model.catalogue_entries import read_sample
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import caseless, unused_name
from ebbtide.model.state import State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call

# The size of party that they were written for.
_PARTY, _RAID = 5, 8


class Ready(Struct, frozen=True):
    """`enemies` has the starter enemy of each squad, in order. One that is not `gentle` needs seasoned characters."""

    encounter: Encounter
    enemies: tuple[Enemy, ...]
    gentle: bool


def ready_encounters(state: State) -> list[Ready]:
    """The gentlest first. A crowd grows or shrinks with the party, and one of a kind stays one."""
    starters = {one.id: one for one in starter_enemies()}
    gentle, seasoned = (
        msgspec.convert(read_sample(name)["encounters"], list[Encounter]) for name in ("encounters", "campaign")
    )
    ready = []
    # The sample's notes speak of its own party.
    for one in (*gentle, *(replace(one, notes="") for one in seasoned)):
        meant = _RAID if one.raid else _PARTY
        share = min(len(state.present) or meant, _RAID) / meant
        squads = tuple(
            squad.numbering(max(1, round(squad.count * share))) if squad.count > 1 else squad for squad in one.squads
        )
        enemies = tuple(starters[squad.enemy] for squad in squads)
        ready.append(Ready(replace(one, squads=squads), enemies, one in gentle))
    return ready


def adding_encounter(state: State, ready: Ready) -> Call:
    """With the enemies and powers that the campaign lacks. Its own Mudskip Poacher will do."""
    new = arriving(state, ready.enemies)
    ids = {caseless(one.name): one.id for one in (*state.enemies.values(), *new) if isinstance(one, Enemy)}
    pairs = zip(ready.encounter.squads, ready.enemies, strict=True)
    encounter = replace(
        ready.encounter,
        id=state.last_id + len(new) + 1,
        name=unused_name(ready.encounter.name, (one.name for one in state.encounters.values())),
        squads=tuple(replace(squad, enemy=ids[caseless(enemy.name)]) for squad, enemy in pairs),
    )
    return bringing_in(state, [*new, encounter], f"Add {encounter.name}")

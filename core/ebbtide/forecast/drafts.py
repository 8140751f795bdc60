"""An encounter with some changes, and storing it so that no other encounter changes."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.forecast.scenario import Scenario, after
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import knowers, users_of
from ebbtide.model.names import unused_name
from ebbtide.model.power import Power
from ebbtide.model.state import State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call

TUNED = "tuned"
Tuned = TypeVar("Tuned", Enemy, Power)


class Draft(Struct, frozen=True):
    """`hp` and `powers` are by an enemy's id. A squad may have a count of 0 until it is stored."""

    encounter: Encounter
    changes: tuple[str, ...] = ()
    hp: tuple[tuple[int, int], ...] = ()
    powers: tuple[tuple[int, Power], ...] = ()


def storing(state: State, draft: Draft) -> Call:
    """The one move that stores all of it. An enemy or a power is copied, unless it is a copy that nothing else uses."""
    squads, made = [squad for squad in draft.encounter.squads if squad.count], list[Enemy | Power]()

    def copy(one: Tuned, others: Iterable[Enemy | Power]) -> Tuned:
        names = [other.name for other in (*others, *made)]
        name = unused_name(f"{one.name.removesuffix(f' ({TUNED})')[:180]} ({TUNED})", names)
        key = max([state.last_id, *(other.id for other in made)]) + 1
        return replace(one, id=key, name=name, tags=tuple(dict.fromkeys((*one.tags, TUNED))))

    for key in dict.fromkeys(key for key, _ in (*draft.hp, *draft.powers)):
        enemy = state.enemies[key]
        if not any(squad.enemy == key and not squad.ally for squad in squads):
            continue
        is_own = TUNED in enemy.tags and not _is_used_elsewhere(state, draft.encounter, enemy)
        for power in (power for owner, power in draft.powers if owner == key):
            is_kept = is_own and TUNED in power.tags and len(knowers(state, power)) == 1
            made.append(power if is_kept else copy(power, state.powers.values()))
            known = (replace(one, name=made[-1].name) if one.name == power.name else one for one in enemy.powers)
            enemy = replace(enemy, powers=tuple(known))
        enemy = replace(enemy, hp=dict(draft.hp).get(key, enemy.hp))
        made.append(enemy if is_own else copy(enemy, state.enemies.values()))
        squads = [replace(one, enemy=made[-1].id) if one.enemy == key and not one.ally else one for one in squads]
    encounter = replace(draft.encounter, squads=tuple(squads))
    return bringing_in(state, (*made, encounter), f"Auto-tune {encounter.name}", [f"{one}." for one in draft.changes])


def as_drafted(scenario: Scenario, draft: Draft) -> Scenario:
    """Return the scenario as storing the draft would leave it."""
    state = after(scenario.state, storing(scenario.state, draft))
    return replace(scenario, state=state, encounter=state.encounters[draft.encounter.id])


def _is_used_elsewhere(state: State, encounter: Encounter, enemy: Enemy) -> bool:
    squads = [(other.id, squad) for other in state.encounters.values() for squad in other.squads]
    elsewhere = any(squad.enemy == enemy.id and (key != encounter.id or squad.ally) for key, squad in squads)
    return elsewhere or bool(users_of(state, enemy))

"""The small changes that auto-tune may make to an encounter: a count, an enemy's HP, or a hazard."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.encounter import Encounter, Hazard
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import unused_name
from ebbtide.model.state import State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call

UNDERTOW = "Undertow"
TUNED = "tuned"
_MAIN_SQUADS = 3
_MORE = (1, 2, 3, 4, 6, 8)
_MORE_HP = (15, 30, 50, 75, 100, 150)
_LESS_HP = (-10, -20, -30, -40, -50, -60, -75)


class Draft(Struct, frozen=True):
    """An encounter with some changes. `turned` names what they touch, so that none is changed twice.

    `hp` is by squad. The enemy is left alone until the draft is stored, and is then copied if others need it as it is.
    """

    encounter: Encounter
    changes: tuple[str, ...] = ()
    turned: frozenset[str] = frozenset()
    hp: tuple[tuple[int, int], ...] = ()

    def then(self, dial: str, change: str, **fields: object) -> "Draft":
        return Draft(replace(self.encounter, **fields), (*self.changes, change), self.turned | {dial}, self.hp)


def ladders(state: State, draft: Draft, harder: bool) -> Iterator[list[Draft]]:
    """For each thing that could change, ever larger changes to it."""
    squads = draft.encounter.squads
    enemies = [index for index, squad in enumerate(squads) if squad.count and not squad.ally]
    enemies.sort(key=lambda index: -squads[index].count * state.enemies[squads[index].enemy].hp)
    for index in enemies[:_MAIN_SQUADS]:
        if f"count {index}" not in draft.turned:
            yield list(_counts(state, draft, index, harder))
        if f"hp {index}" not in draft.turned:
            yield list(_hit_points(state, draft, index, harder))
    if "hazard" not in draft.turned:
        yield from [list(_undertows(draft))] if harder else _calmer(draft)


def things_of(state: State, draft: Draft) -> tuple[Encounter, list[Enemy]]:
    """The encounter as it would be stored, and the enemies that it needs. New ones are numbered on from the state."""
    squads, enemies = list(draft.encounter.squads), list[Enemy]()
    for index, hp in draft.hp:
        if squads[index].count:
            enemies.append(_with_hp(state, state.enemies[squads[index].enemy], hp, enemies))
            squads[index] = replace(squads[index], enemy=enemies[-1].id)
    return replace(draft.encounter, squads=tuple(squad for squad in squads if squad.count)), enemies


def with_draft(state: State, draft: Draft) -> State:
    encounter, enemies = things_of(state, draft)
    return replace(
        state,
        encounters=state.encounters | {encounter.id: encounter},
        enemies=state.enemies | {enemy.id: enemy for enemy in enemies},
    )


def storing(state: State, draft: Draft) -> Call:
    """The one move that stores all of it."""
    encounter, enemies = things_of(state, draft)
    notes = tuple(f"{change}." for change in draft.changes)
    return bringing_in(state, (*enemies, encounter), f"Auto-tune {encounter.name}", notes)


def _with_hp(state: State, enemy: Enemy, hp: int, made: Sequence[Enemy]) -> Enemy:
    """A copy, so that no other encounter changes. A copy made by earlier tuning, and used only once, is reused."""
    uses = sum(squad.enemy == enemy.id for encounter in state.encounters.values() for squad in encounter.squads)
    if TUNED in enemy.tags and uses == 1:
        return replace(enemy, hp=hp)
    names = [other.name for other in (*state.enemies.values(), *made)]
    return replace(
        enemy,
        id=max([state.last_id, *(other.id for other in made)]) + 1,
        name=unused_name(f"{enemy.name.removesuffix(f' ({TUNED})')[:180]} ({TUNED})", names),
        hp=hp,
        tags=tuple(dict.fromkeys((*enemy.tags, TUNED))),
    )


def _counts(state: State, draft: Draft, index: int, harder: bool) -> Iterator[Draft]:
    squads = draft.encounter.squads
    squad, enemy = squads[index], state.enemies[squads[index].enemy]
    room = limits.COMBATANTS - len(state.present) - sum(one.count for one in squads)
    least = 0 if sum(bool(one.count) and not one.ally for one in squads) > 1 else 1
    most = min(squad.count + room, 3 * squad.count + 1)
    if enemy.role == "boss":
        # One more boss, or none, makes another encounter and not a small change to this one.
        least, most = 1, squad.count
    for step in _MORE:
        count = squad.count + max(1, squad.count // 10) * (step if harder else -step)
        if least <= count <= most:
            changed = (*squads[:index], replace(squad, count=count), *squads[index + 1 :])
            yield draft.then(f"count {index}", f"{enemy.name}: {squad.count} → {count or 'none'}", squads=changed)


def _hit_points(state: State, draft: Draft, index: int, harder: bool) -> Iterator[Draft]:
    enemy = state.enemies[draft.encounter.squads[index].enemy]
    sizes = (max(1, (enemy.hp * (100 + percent) + 50) // 100) for percent in (_MORE_HP if harder else _LESS_HP))
    for hp in dict.fromkeys(sizes):
        if enemy.hp != hp <= limits.NUMBER:
            changed = draft.then(f"hp {index}", f"{enemy.name}: {enemy.hp} → {hp} HP")
            yield replace(changed, hp=(*draft.hp, (index, hp)))


def _undertows(draft: Draft) -> Iterator[Draft]:
    """A hazard on the pools adds drain with little danger."""
    hazards = draft.encounter.hazards
    name = unused_name(UNDERTOW, (hazard.name for hazard in hazards))
    for amount in (1, 2, 3, 4, 6):
        hazard = Hazard(name, "highest", str(amount), repeats=False)
        change = f"New hazard: everyone's highest pool loses {amount}, once"
        yield draft.then("hazard", change, hazards=(*hazards, hazard))
    for amount in (2, 3, 4):
        hazard = Hazard(name, "all", str(amount), repeats=False)
        yield draft.then("hazard", f"New hazard: every pool loses {amount}, once", hazards=(*hazards, hazard))


def _calmer(draft: Draft) -> Iterator[list[Draft]]:
    hazards = draft.encounter.hazards
    for index, hazard in enumerate(hazards[:_MAIN_SQUADS]):
        options: list[tuple[str, tuple[Hazard, ...]]] = []
        if hazard.targets == "everyone":
            options.append(("strikes one character", (replace(hazard, targets="one"),)))
        if hazard.repeats:
            options.append(("strikes only once", (replace(hazard, repeats=False),)))
        for how, new in (*options, ("is taken out", ())):
            calmer = (*hazards[:index], *new, *hazards[index + 1 :])
            yield [draft.then("hazard", f"{hazard.name} {how}", hazards=calmer)]

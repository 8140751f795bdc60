"""What the players can see of a fight: which foes, under what names, and how hurt."""

from collections import Counter
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.loading.standing import powers_at_hand
from ebbtide.model.character import Character
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.numbering import kind_and_number
from ebbtide.model.state import Combatant, State


class Met(Struct, frozen=True):
    """An enemy or ally that the players can see. `name` is what they know it by, and `kind` that without its number."""

    name: str
    kind: str
    ally: bool
    defeated: bool


def met(state: State) -> dict[int, Met]:
    """The foes that are not hidden, by id, under the GM's names for them.

    A number 1 that is alone in sight goes without it, since it would tell that there is a second.
    """
    if state.fight is None:
        return {}
    foes = [foe for _, foe in sorted(state.fight.foes.items()) if not foe.hidden]
    numbered = {foe.id: kind_and_number(state.fight, foe) for foe in foes}
    alike = Counter([*(kind for kind, _ in numbered.values()), *(character.name for character in state.roster)])
    known = {}
    for foe in foes:
        kind, number = numbered[foe.id]
        known[foe.id] = Met(kind if number == alike[kind] == 1 else foe.name, kind, foe.ally, not foe.hp)
    return known


def known_enemies(state: State, but: Collection[int] = ()) -> dict[str, tuple[str, ...]]:
    """Each kind of enemy in sight, with the vulnerabilities that the players have learnt."""
    fight, seen = state.fight, [(key, one) for key, one in met(state).items() if key not in but]
    return {one.kind: known_weaknesses(fight, fight.foes[key]) for key, one in seen} if fight else {}


def health_in_words(combatant: Combatant) -> str:
    hp, most = combatant.hp, combatant.max_hp
    if not hp:
        return "Down" if isinstance(combatant, Character) else "Defeated"
    return "Unhurt" if hp >= most else "Hurt" if hp * 2 > most else "Badly hurt" if hp * 4 > most else "Near defeat"


def without_the_unseen(state: State) -> State:
    """Return the campaign without the conditions that hidden enemies have given or hold, which would give them away.

    What any foe carries is left out too, and so is what that gives it.
    """
    everyone: list[Combatant] = [*state.characters.values(), *state.foes]
    state = state.with_combatants(
        replace(one, effects=tuple(effect for effect in one.effects if not effect.unseen_giver))
        for one in everyone
        if any(effect.unseen_giver for effect in one.effects)
    )
    if state.fight and state.fight.encounter.zones:
        state = _without_unseen_terrain(state, state.fight)
    state = state.with_combatants(replace(foe, items=()) for foe in state.foes if foe.items)
    # The fallen hold none.
    state = state.with_combatants(replace(foe, hp=0) for foe in state.foes if foe.hidden)
    winding_up = [one for one in state.combatants if one.windups] if state.fight else []
    return state.with_combatants(seen for one in winding_up if (seen := _without_secret_windups(state, one)) != one)


def _without_unseen_terrain(state: State, fight: Fight) -> State:
    """Return it without what hidden zones hold, and what hidden enemies have put on any zone."""
    hidden = {zone.id for zone in fight.encounter.zones if zone.hidden}
    zones = tuple(replace(zone, holds=()) if zone.hidden else zone for zone in fight.encounter.zones)
    terrain = {
        key: replace(one, effects=tuple(effect for effect in one.effects if not effect.unseen_giver))
        for key, one in fight.terrain.items()
        if key not in hidden
    }
    if (zones, terrain) == (fight.encounter.zones, fight.terrain):
        return state
    return replace(state, fight=replace(fight, encounter=replace(fight.encounter, zones=zones), terrain=terrain))


def _without_secret_windups(state: State, one: Combatant) -> Combatant:
    """Return them without the wind-ups of powers that some condition grants, where none of theirs does."""
    granted = {name for condition in state.conditions.values() for name in condition.powers}
    secret = granted - {power.name for power, _ in powers_at_hand(state, one)}
    return replace(one, windups=tuple(windup for windup in one.windups if windup.power not in secret))


def known_weaknesses(fight: Fight, foe: Foe) -> tuple[str, ...]:
    enemy = fight.bestiary[foe.enemy]
    return tuple(weakness for weakness in enemy.revealed if weakness in enemy.vulnerabilities)

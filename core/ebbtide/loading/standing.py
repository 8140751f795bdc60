"""How things stand, as the engine works them out, for whatever only reads a state."""

from typing import Literal

from ebbtide.engine import condition as engine
from ebbtide.engine import order
from ebbtide.engine.condition import STOPS_TARGETING
from ebbtide.engine.fighter import Fighter
from ebbtide.engine.host import Host
from ebbtide.loading.loaded import Loaded
from ebbtide.loading.loader import loader_of
from ebbtide.loading.powers import use_of
from ebbtide.model.carrying import entries_of
from ebbtide.model.effect import Effect, Until
from ebbtide.model.fight import Place
from ebbtide.model.library import anyone_knows, condition_of, library_of, powers_known
from ebbtide.model.power import Condition, Power
from ebbtide.model.recalling import recalled
from ebbtide.model.state import Combatant, State, on_party_side
from ebbtide.model.visible import is_visible

Modified = Literal["accuracy", "evasion", "armor", "damage", "checks", "saves"]


@recalled
def as_loaded(state: State) -> Loaded:
    """Return the state in the engine. It is shared, so nothing may be played on it."""
    loaded = Loaded(state, Host())
    loaded.load(state)
    return loaded


def fighter_of(state: State, one: Combatant) -> Fighter:
    """Return a combatant alone, with what zones and `always` powers hold on them. It is the caller's to change."""
    sheet = loader_of(state).sheet(state, one)
    who = Fighter(sheet, True)
    who.take_up(sheet)
    if auras := _auras_on(state, one):
        who.auras = auras.copy()
        who.recount()
    return who


def effects_on(state: State, one: Combatant) -> tuple[Effect, ...]:
    """Return what was put on them, then what items, zones and `always` powers hold. An item is its `giver`."""
    return (*one.effects, *map(_held, _auras_on(state, one)))


def _auras_on(state: State, one: Combatant) -> list[engine.Effect]:
    if not (_may_have_auras(state) and state.find(one.id)):
        return []
    # One who is away bears only their own, so they are lit alone.
    return (as_loaded(state).scene.by_id.get(one.id) or Loaded(state, Host())[one.id]).auras


def _held(aura: engine.Effect) -> Effect:
    written = aura.condition.source
    assert isinstance(written, Condition)
    until = Until("always", aura.timer.anchor)
    return Effect(f"always {written.name}", written.name, until=until, giver=aura.condition.giver)


def visible_effects(state: State, one: Combatant) -> list[Effect]:
    """Return their effects, but for those of a game that is turned off."""
    return [effect for effect in effects_on(state, one) if is_visible(state, effect)]


def modifiers(state: State, one: Combatant, *numbers: Modified) -> list[tuple[str, int]]:
    """Return what each condition adds to these numbers with anyone at all, by its name."""
    return [
        (effect.condition.name, amount)
        for effect in (fighter_of(state, one).in_force() if effects_on(state, one) else ())
        if (amount := sum(getattr(effect.condition, number) for number in numbers) * effect.stacks)
        and not effect.condition.scope
    ]


def modifier(state: State, one: Combatant, *numbers: Modified) -> int:
    return sum(amount for _, amount in modifiers(state, one, *numbers))


def guards(state: State, one: Combatant, kind: Literal["resist", "vulnerable", "immune"]) -> set[str]:
    """Return the words that they resist, are vulnerable to or are immune to, by nature or by a condition."""
    who = fighter_of(state, one)
    sources = [who.sheet.guards, *(effect.condition.guards for effect in who.in_force())]
    return {word for source in sources for word in getattr(source, kind)}


def powers_at_hand(state: State, one: Combatant) -> list[tuple[Power, int]]:
    """Return what they know, and then what their items and conditions grant, each with its rank."""
    known = powers_known(state, one)
    has_items = bool(state.items) and any(item.powers for item in entries_of(library_of(state), one.items))
    if not has_items and not any(condition_of(state, effect).powers for effect in effects_on(state, one)):
        return known
    castings = (it for it in fighter_of(state, one).castings if it.granted_by or use_of(it.power).item)
    granted = {it.power.name: use_of(it.power).power for it in castings if it.is_at_hand()}
    names = {power.name for power, _ in known}
    return known + [(power, 1) for name, power in granted.items() if name not in names]


def hidden_by(state: State, actor: Combatant | None, one: Combatant) -> str:
    """Return the name of the condition that keeps the actor from targeting them, or nothing."""
    if actor is None or on_party_side(actor) == on_party_side(one) or not effects_on(state, one):
        return ""
    return fighter_of(state, one).name_of(STOPS_TARGETING)


def is_won(state: State) -> bool:
    """Say whether no enemy stands in the fight, and none is still to come."""
    return state.fight is not None and as_loaded(state).scene.is_won()


def coming_up(state: State) -> list[Place]:
    """Return who goes after whoever is up, as things stand: the rest of this round, and then the next."""
    fight = state.fight
    return [fight.places[place.id] for place in order.coming_up(as_loaded(state).scene)] if fight else []


def _may_have_auras(state: State) -> bool:
    return bool(state.fight and state.fight.encounter.zones) or anyone_knows(state, "always")

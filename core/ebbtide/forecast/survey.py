"""What can come up in a scenario: its phases, and what it has that the forecast does not play."""

from collections.abc import Iterator

from ebbtide.forecast.games import enemies_roll
from ebbtide.forecast.scenario import Scenario
from ebbtide.loading.idle_powers import is_idle
from ebbtide.loading.loader import loader_of
from ebbtide.loading.powers import SLOTS
from ebbtide.loading.tactics import Tactics
from ebbtide.model.carrying import entries_of, worn
from ebbtide.model.enemy import Enemy
from ebbtide.model.house_rules import ruleset_with
from ebbtide.model.library import condition_of, library_of, powers_known
from ebbtide.model.names import caseless
from ebbtide.model.power import CAST_BY_CHOICE, Condition, Power
from ebbtide.model.references import references
from ebbtide.model.state import Combatant, State

_MOST_QUOTED = 60


def left_out(scenario: Scenario) -> tuple[str, ...]:
    state, encounter = scenario.state, scenario.encounter
    named = []
    for entry in _entries(scenario):
        if isinstance(entry, Power) and not entry.forecast:
            named.append(f"{entry.name}, which is marked to be left out")
        elif (
            isinstance(entry, Power) and is_idle(library_of(state), entry) and not any(one.text for one in entry.steps)
        ):
            named.append(f"{entry.name}, which changes no number")
        else:
            named += (f"what {entry.name} leaves to you (“{_short(one.text)}”)" for one in entry.steps if one.text)
            unfought = dict.fromkeys(one.pool.title() for one in entry.steps if one.pool and one.pool not in SLOTS)
            named += (f"what {entry.name} does to {resource}" for resource in unfought)
            if not encounter.zones and entry.steps and all(one.do in ("push", "pull") for one in entry.steps):
                named.append(f"{entry.name}, which moves nobody where there are no zones")
    named += _clocks(scenario)
    for one in scenario.characters if loader_of(state).has_ranks else ():
        named += (f"{one.name}'s {a.name}" for a in one.dwindle.abilities if a.kind not in ("damage", "restore"))
    named += (f"the objective {one.name}" for one in encounter.objectives if not one.awarded)
    played = {price.word for price in Tactics(state.rules, scenario.style, encounter.raid).deeds}
    for word, spend in state.rules.tidal.spends.items() if enemies_roll(state) else ():
        if word not in played and word not in ruleset_with({}).tidal.spends and (encounter.raid or not spend.raid_only):
            named.append(f"the spend {spend.name}")
    if enemies_roll(state) and state.rules.tidal.convergence.on and len(scenario.characters) > 1:
        named.append("Convergences")
    return tuple(dict.fromkeys(named))


def _clocks(scenario: Scenario) -> Iterator[str]:
    """Yield each clock that the fight could fill, and that would then cast a power or bring enemies."""
    state = scenario.state
    ticked = {caseless(step.clock) for entry in _entries(scenario) for step in entry.steps if step.clock}
    for _, clock in sorted(state.clocks.items()):
        is_ticked = caseless(clock.name) in ticked
        if is_ticked or (clock.each == "round" and not clock.is_full):
            if power := state.powers.get(clock.power):
                yield f"the clock {clock.name}, which casts {power.name} when it fills"
            elif encounter := state.encounters.get(clock.encounter):
                yield f"the clock {clock.name}, which brings {encounter.name} when it fills"


def unplayed_triggers(scenario: Scenario) -> list[str]:
    """Return the powers that are left out, but would happen by themselves in play."""
    powers = (entry for entry in _entries(scenario) if isinstance(entry, Power))
    return [power.name for power in powers if not power.forecast and power.when not in CAST_BY_CHOICE]


def enemies_to_come(scenario: Scenario) -> list[Enemy]:
    """Return the enemies of the squads that are not in the fight yet."""
    fight = scenario.state.fight
    squads = (
        squad for squad in scenario.encounter.squads if not squad.ally and (not fight or squad.round > fight.round)
    )
    return [(fight.bestiary if fight else scenario.state.enemies)[squad.enemy] for squad in squads]


def _entries(scenario: Scenario) -> Iterator[Power | Condition]:
    """Yield each power and condition that can come up, with those of whatever can be summoned."""
    state, library = scenario.state, library_of(scenario.state)
    bestiary = state.fight.bestiary if state.fight else state.enemies
    fighters: list[Combatant] = [*scenario.characters, *state.foes]
    waiting: list[Power | Condition] = [power for one in fighters for power, _ in powers_known(state, one)]
    waiting += (power for squad in scenario.encounter.squads for power in _powers_of(state, bestiary[squad.enemy]))
    waiting += (condition_of(state, effect) for one in fighters for effect in one.effects if effect.kind == "condition")
    carriers: list[Combatant | Enemy] = [*fighters, *(bestiary[squad.enemy] for squad in scenario.encounter.squads)]
    for one in carriers:
        waiting += filter(
            None, (library.power(name) for item in entries_of(library, one.items) for name in item.powers)
        )
        waiting += filter(None, map(library.condition, worn(library, one.items)))
    seen = set()
    for entry in waiting:
        if entry not in seen:
            seen.add(entry)
            yield entry
            for kind, name, place in () if isinstance(entry, Power) and not entry.forecast else references(entry):
                if kind == "enemy":
                    summoned = (one for one in (*bestiary.values(), *state.enemies.values()) if one.name == name)
                    waiting += _powers_of(state, next(summoned, None))
                elif kind == "power":
                    waiting += filter(None, [library.power(name)])
                elif place.endswith(": condition"):
                    waiting += filter(None, [library.condition(name)])


def _powers_of(state: State, enemy: Enemy | None) -> list[Power]:
    """Return what an enemy knows. A running fight's own copies come before the library's."""
    copies, library = state.fight.powers if state.fight else {}, library_of(state)
    found = (copies.get(known.name) or library.power(known.name) for known in (enemy.powers if enemy else ()))
    return [power for power in found if power]


def phases_ahead(scenario: Scenario) -> list[tuple[str, str]]:
    """Return each enemy's name with each of its `below` powers that is still to come."""
    state = scenario.state
    owners = [
        (state.fight.bestiary[foe.enemy], foe.used) for foe in state.foes if state.fight and foe.hp and not foe.ally
    ]
    owners += ((enemy, {}) for enemy in enemies_to_come(scenario))
    return list(
        dict.fromkeys(
            (enemy.name, power.name)
            for enemy, used in owners
            for power in _powers_of(state, enemy)
            if power.when == "below" and power.forecast and not (power.name in used and used[power.name].spent)
        )
    )


def _short(text: str) -> str:
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}…"

"""What Tidal Blades advises while an enemy or an encounter is built."""

from collections.abc import Iterable

from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Drain, Enemy
from ebbtide.model.fight import Level
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.rules.tidal.drains import drain_in_words
from ebbtide.rules.tidal.prep import at_preset, checklist
from ebbtide.views.tidal.difficulty import reading


def level_advice(state: State, previewed: Level | None) -> str:
    read = reading(state, previewed)
    cause = "a preview; the party is untouched" if previewed else read.scaling.cause
    return f"{read.level.title()}: {cause}. Enemies {read.changes}; aim to drain {read.drain[0]}–{read.drain[1]}%."


def level_checklist(state: State, encounter: Encounter, previewed: Level | None) -> list[str]:
    wants = checklist(state, encounter, reading(state, previewed).level)
    return [f"✓  {wanted}" if has else f"○  {wanted}: still wanted" for wanted, has in wants]


def sizes(state: State, enemy: Enemy) -> list[tuple[str, Enemy]]:
    """The enemy's starting point for each size of party, and what to call it."""
    found = []
    for preset in state.rules.tidal.presets:
        sized = at_preset(enemy, preset)
        facts = [
            f"{sized.hp} HP",
            *[f"Armor {sized.armor}"] * bool(sized.armor),
            *[counted(sized.actions, "action")] * (enemy.role == "boss"),
        ]
        ours = " (your table)" * (preset.low <= len(state.present) <= preset.high)
        found.append((f"{preset.low}–{preset.high} players{ours}: {', '.join(facts)}", sized))
    return found


def drains_described(enemies: Iterable[Enemy]) -> list[tuple[str, Drain]]:
    return [(f"{drain.name}: {drain_in_words(drain)}", drain) for one in enemies for drain in one.drains]

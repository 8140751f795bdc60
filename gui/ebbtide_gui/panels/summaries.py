"""An encounter or an enemy in one line."""

from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.state import State


def encounter_summary(state: State, encounter: Encounter) -> str:
    squads = [
        (squad.how_many, state.enemies[squad.enemy].name) for squad in encounter.squads if squad.enemy in state.enemies
    ]
    enemies = ", ".join(name if count == "1" else f"{count} × {name}" for count, name in squads) or "No enemies yet"
    return f"Played · {enemies}" if encounter.id in state.party.played else enemies


def enemy_summary(enemy: Enemy) -> str:
    return " · ".join([enemy.role.title(), f"{enemy.hp} HP", *enemy.tags])

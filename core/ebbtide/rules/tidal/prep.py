"""Advice for prep: what each difficulty level calls for, and starting points for enemies by party size."""

from msgspec.structs import replace

from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Level
from ebbtide.model.ruleset import Preset
from ebbtide.model.state import State


def checklist(state: State, encounter: Encounter, level: Level) -> list[tuple[str, bool]]:
    """What the level calls for, each with whether the encounter has it."""
    rewards = sum(bool(objective.points or objective.goods) for objective in encounter.objectives)
    wanted = {
        "high": [("A hazard that invites spending", bool(encounter.hazards))],
        "medium": [("One or two objectives that reward resources", 1 <= rewards <= 2)],
        "low": [("A chance to heal or take a Short Rest", bool(encounter.rest.strip()))],
        "depleted": [
            ("A way round the fight", bool(encounter.way_round.strip())),
            ("Resources as a reward for clever play", rewards > 0),
        ],
    }[level]
    players = len(state.present)
    return wanted + [(f"A raid, with {players} players", encounter.raid)] * (players >= state.rules.tidal.raid_players)


def at_preset(enemy: Enemy, preset: Preset) -> Enemy:
    """A standard enemy has no starting point, and stays as it is."""
    if enemy.role == "swarm":
        return replace(enemy, hp=preset.swarm)
    if enemy.role == "elite":
        return replace(enemy, hp=preset.elite_hp, armor=preset.elite_armor)
    if enemy.role == "boss":
        return replace(enemy, hp=preset.boss_hp, armor=preset.boss_armor, actions=preset.boss_actions)
    return enemy

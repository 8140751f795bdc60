"""Recovery Missions, as quests in the story."""

from ebbtide.model.state import State
from ebbtide.views.common.story import Thread


def quests(state: State) -> list[Thread]:
    return [
        Thread(
            "Quests",
            f"Recover {one.name}'s {weapon.name}",
            "Recovery Mission",
            (f"{weapon.name} was Shattered at the Forge, and deals 1 until {one.name} completes the mission.",),
        )
        for one in state.roster
        if one.attendance != "retired"
        for weapon in one.weapons
        if weapon.shattered
    ]

"""What a character expects of each action, from the numbers on the sheets."""

from collections.abc import Callable, Mapping

import numpy as np

from ebbtide.forecast.plan.arrays import Flags, Numbers, rough_mean
from ebbtide.forecast.plan.kits import Damaging, Kit
from ebbtide.forecast.plan.library import Casting
from ebbtide.model.library import damage_type


def sort_actions(
    kit: Kit, who: int, numbers: Mapping[str, Numbers], friendly: Flags, weapon: float, stat: Callable[[str], Numbers]
) -> None:
    """Fill in a character's kit. An ability is weighed as the styles say: its rank against the weapon's mean."""
    to_hit = numbers["evasion"] - numbers["accuracy"][who]
    kit.attack_worth = chance_to_reach(to_hit) * np.maximum(weapon - numbers["armor"], 0) * ~friendly
    for casting in kit.by_moment.get("action", ()):
        roll = casting.power.roll
        if casting.purpose != "damage":
            (kit.once_a_fight if casting.purpose == "other" else kit.tending).append(casting)
            continue
        damage = _damage(casting, who, numbers)
        armor = 0 if any(step.piercing for step in casting.aimed_steps) else numbers["armor"]
        worth = np.maximum(damage - armor, 0)
        if roll and roll.kind == "save":
            saves = chance_to_reach(roll.against - stat(roll.stat))
            worth = (1 - saves) * worth + saves * roll.half * np.maximum(damage / 2 - armor, 0)
        elif roll:
            worth *= chance_to_reach(
                to_hit - roll.bonus if roll.kind == "attack" else roll.against - stat("spirit")[who]
            )
        worth *= ~friendly
        is_outdone = casting.power.targets == "enemy" and not (worth > kit.attack_worth).any()
        if not is_outdone and not (casting.line[0] == "ability" and damage.max() <= weapon):
            kit.damaging.append(Damaging(casting, worth))
    kit.tending.sort(key=lambda casting: casting.purpose != "heal")


def chance_to_reach(needed: Numbers) -> Numbers:
    chance: Numbers = (21 - np.clip(needed, 2, 20)) / 20
    return chance


def _damage(casting: Casting, who: int, numbers: Mapping[str, Numbers]) -> Numbers:
    """The mean, after each fighter's resistances."""
    total, none = np.zeros(len(numbers["armor"])), np.zeros_like(numbers["armor"])
    for index in casting.each:
        if (step := casting.power.steps[index]).do == "damage":
            ways = ("resist", "vulnerable", "immune")
            resists, suffers, immune = (numbers.get(f"{way} {damage_type(step.type)}", none) for way in ways)
            total += max(0, rough_mean(casting.dice(index, who))) * 2.0 ** (suffers - resists) * (1 - immune)
    return total

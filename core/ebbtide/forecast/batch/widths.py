"""How large a fight's numbers can get. Narrow arrays stay in the processor's cache, and wide ones do not."""

import numpy as np

from ebbtide.forecast.plan.combatant_arrays import Plan

_OF_A_ROLL = ("accuracy", "evasion", "checks", "saves")


def narrowest(most: int) -> type:
    """A type for whole numbers up to this size either way, with one to spare."""
    return np.int8 if most < 127 else np.int16 if most < 32_767 else np.int32


def largest_number(plan: Plan, harder_by: int) -> int:
    """No one's `numbers` can pass it, nor can the total that any d20 has to reach."""
    marks, effects = plan.known.marks.values(), [fighter.effects for fighter in plan.fighters]
    piled = max((effect.stacks for theirs in effects for effect in theirs), default=1)
    most = {name: int(np.abs(values).max()) for name, values in plan.numbers.items()}
    for mark in marks:
        for name, amount in mark.changes.items():
            # An aura holds one more.
            most[name] += abs(amount) * (max(mark.condition.stacks, piled) + 1)
    castings = (*plan.castings, *(casting for _, casting in plan.known.hazards))
    rolls = [roll for casting in castings if (roll := casting.power.roll)]
    saves = [save for mark in marks if (save := mark.condition.save)]
    stats = {"spirit", *(roll.stat for roll in rolls), *(save.stat for save in saves)}
    parts = (
        [most.get(name, 0) for name in _OF_A_ROLL],
        [harder_by, abs(plan.rules.tidal.heavy_penalty)],
        [max([0, *(abs(roll.against) + abs(roll.bonus) for roll in rolls), *(abs(save.against) for save in saves)])],
        [max(int(np.abs(plan.stat(name)).max()) for name in stats)],
        # Help and a boost can both be waiting.
        [2 * max((abs(price.amount) for price in plan.tactics.deeds), default=0)],
        [max(sum(abs(effect.amount) for effect in theirs) for theirs in effects)],
    )
    return max(sum(map(sum, parts)), 2 * max(most.values()))

"""Conditions, and what spends leave on a combatant."""

from typing import Literal

from ebbtide.model.power import Condition, Tie
from ebbtide.model.value import Value

EffectKind = Literal["condition", "advantage", "help", "boost", "damage", "pierce", "armor", "steadfast", "push"]
# How the key of an Overclock begins.
OVERCLOCK = "overclock"
# The key of the disadvantage that a Plot Point leaves.
HINDERED = "plot disadvantage"


class Until(Value, frozen=True):
    """When an effect ends. It names a moment instead of counting down, so nothing can tick twice.

    `start` and `end` are the next turn of the combatant `anchor`, and `next end` becomes `end` once that has begun.
    `round` is when the place `anchor` (0 for the top) comes up in that round; `last` pairs each of the bearer's places
    with the last round that it covers, so that no change of order adds or drops a turn. `rounds` is so many, waiting
    for a fight. `used` lasts to the roll that it helps, or the scene's end. `always` is held by a power of `anchor`.
    """

    moment: Literal["removed", "used", "scene", "start", "end", "next end", "round", "rounds", "always"] = "removed"
    anchor: int = 0
    round: int = 0
    last: tuple[tuple[int, int], ...] = ()


class Effect(Value, frozen=True):
    """One with a `target` applies only to attacks on that combatant, and no two have the same `key` and `target`.

    A condition does what the library says for its name, unless it was improvised, and has its `own`.
    One that belongs to a paused `fight` has its id, and no time passes for it.
    One that a hidden foe gave has that foe's id as its `unseen_giver`, until the foe is seen.
    `source` is who applied a condition, or 0, and its `tie` says what of theirs ends it.
    """

    key: str
    name: str
    kind: EffectKind = "condition"
    until: Until = Until()
    tag: str = ""
    amount: int = 0
    dice: str = ""
    target: int = 0
    giver: str = ""
    stacks: int = 1
    own: Condition | None = None
    fight: int = 0
    unseen_giver: int = 0
    source: int = 0
    tie: Tie | Literal[""] = ""

    @property
    def chip(self) -> str:
        """The few letters that stand for it in a row."""
        return (self.tag or self.name) + f" ×{self.stacks}" * (self.stacks > 1)

"""Conditions, and what spends leave on a combatant."""

from typing import Literal

from ebbtide.model.value import Value

EffectKind = Literal["condition", "advantage", "help", "boost", "damage", "pierce", "armor", "steadfast", "push"]


class Until(Value, frozen=True):
    """When an effect ends. It names a moment instead of counting down, so nothing can tick twice.

    `start` and `end` are the next turn of the combatant `anchor`. `round` is when the place `anchor` comes up in that
    round. `used` lasts to the roll that it helps, or the scene's end.
    """

    moment: Literal["removed", "used", "scene", "start", "end", "round"] = "removed"
    anchor: int = 0
    round: int = 0


class Effect(Value, frozen=True):
    """Two effects with one `key` never stack. One with a `target` applies only to attacks on that combatant."""

    key: str
    name: str
    kind: EffectKind = "condition"
    until: Until = Until()
    tag: str = ""
    amount: int = 0
    dice: str = ""
    target: int = 0
    giver: str = ""

    @property
    def chip(self) -> str:
        """The few letters that stand for it in a row."""
        return self.tag or self.name

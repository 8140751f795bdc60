"""The chance that an attack hits, and what a spend would do for it."""

from fractions import Fraction

from ebbtide import Refusal
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide.moves.odds import percent
from ebbtide.rules.registry import chance_of_success


def chance_to_hit(state: State, who: int, target: int, move: str = "attack") -> Fraction | None:
    """None if there is no such attack to make."""
    try:
        return chance_of_success(state, call(move, who=who, target=target)) if target else None
    except Refusal:
        return None


def change_in_chance(before: Fraction | None, after: Fraction | None) -> str:
    """`50% → 75%`, or nothing if it makes no difference."""
    return "" if before is None or after is None or before == after else f"{percent(before)} → {percent(after)}"

"""In a volley, each enemy rolls to hit with its first attack."""

from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result
from ebbtide.rules.common.volleys import volley_moves
from ebbtide.rules.tidal.attacks import arms, damage_of, roll_attack


def _roll(table: MoveContext, who: int, target: int) -> Result:
    # A hit that was called on one target says nothing of another.
    return roll_attack(table, who, target, f"Attack: {table[target].name}")


def _dice(table: MoveContext, who: int) -> tuple[str, str, str]:
    return damage_of(table.state, table[who], arms(table.state, {"who": who})[0])


MOVES = volley_moves(_roll, _dice)

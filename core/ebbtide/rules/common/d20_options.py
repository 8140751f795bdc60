"""What the GM may give to any d20: advantage, disadvantage and a bonus."""

from ebbtide.moves.context import MoveContext
from ebbtide.moves.params import Flag, Number
from ebbtide.rules.common.engine_dice import edges_of
from ebbtide.rules.common.engine_host import playing

ADVANTAGE = Flag(name="advantage", keyword="advantage", label="Advantage", optional=True, yields=True)
DISADVANTAGE = Flag(name="disadvantage", keyword="disadvantage", label="Disadvantage", optional=True, yields=True)
BONUS = Number(name="bonus", keyword="bonus", label="Bonus", least=-100, most=100, optional=True, yields=True)
EDGES = (ADVANTAGE, DISADVANTAGE)
D20_OPTIONS = (*EDGES, BONUS)


def give_to_d20s(table: MoveContext, advantage: bool = False, disadvantage: bool = False, bonus: int = 0) -> None:
    """Give these to each d20 that the move goes on to roll, but to none that it only sets off."""
    if advantage or disadvantage or bonus or table.host:
        with playing(table) as host:
            host.scene.given_edges, host.scene.given_bonus = edges_of(advantage, disadvantage), bonus

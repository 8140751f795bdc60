"""Advantage and disadvantage."""

from collections.abc import Set

from ebbtide.dice.expression import Dice
from ebbtide.dice.terms import Term
from ebbtide.model.in_force import in_force
from ebbtide.model.power import Edge
from ebbtide.moves.context import MoveContext


def d20_with(edges: Set[Edge]) -> Dice:
    """The higher of two, the lower of two, or with both the middle of three."""
    return Dice((Term(1 + len(edges), 20, keep=1, lowest=edges == {"disadvantage"}, skip=int(len(edges) == 2)),))


def attack_edges(table: MoveContext, who: int, target: int) -> frozenset[Edge]:
    """What the conditions on the attacker and on the target give."""
    own = (borne.condition.attacks for borne in in_force(table.state, table[who]))
    theirs = (borne.condition.attacked for borne in in_force(table.state, table[target]))
    return frozenset(edge for edge in (*own, *theirs) if edge)

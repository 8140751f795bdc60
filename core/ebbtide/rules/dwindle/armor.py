"""Repairing Armor ranks."""

from ebbtide.model.character import TOP_RANK
from ebbtide.model.names import counted
from ebbtide.model.purse import LOOT
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Number
from ebbtide.refusal import Refusal
from ebbtide.rules.common.holding import pay_goods
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.dwindle.check import rank_of, set_rank

MOVES = Moves("Resources")


def _worn(table: MoveContext, who: int) -> int:
    """Return how many ranks can be repaired, or refuse."""
    bought = table.character(who).full_rank("armor", table.party.tier)
    if not (worn := bought - rank_of(table, who, "armor")):
        raise Refusal(
            f"{table[who].name}'s Armor needs no repair." if bought else f"{table[who].name} has no Armor rank."
        )
    return worn


@MOVES.add(
    "repair",
    "Repair Armor",
    Number(name="ranks", label="Ranks", least=1, most=TOP_RANK, optional=True),
    actor=CHARACTER,
    ready=_worn,
)
def repair(table: MoveContext, who: int, ranks: int = 1) -> None:
    rules, worn = table.rules.dwindle, _worn(table, who)
    if ranks > worn:
        raise Refusal(f"{table[who].name}'s Armor is only {counted(worn, 'rank')} down.")
    ranks, price = (worn, rules.repair_cost) if rules.repair_all_at_once else (ranks, rules.repair_cost * ranks)
    pay_goods(table, who, {LOOT: price}, "The repair")
    change = set_rank(table, who, "armor", rank_of(table, who, "armor") + ranks)
    table.announce(who, f"repairs their Armor for {price} {LOOT}.", change)

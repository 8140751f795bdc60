"""Blocking damage with Armor ranks, and repairing them."""

from ebbtide.model.character import TOP_RANK, Character
from ebbtide.model.names import counted
from ebbtide.model.purse import LOOT
from ebbtide.model.ruleset import DwindleRules
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Hit
from ebbtide.moves.move import Moves
from ebbtide.moves.odds import percent
from ebbtide.moves.params import Number
from ebbtide.moves.questions import Choice, Option
from ebbtide.refusal import Refusal
from ebbtide.rules.common.goods import pay_goods
from ebbtide.rules.common.targets import CHARACTER, fallen
from ebbtide.rules.dwindle.check import rank_of, ranks_after, set_rank, spend_checks

MOVES = Moves("Resources")


def block(table: MoveContext, hit: Hit) -> Hit:
    target, rules = table[hit.who], table.rules.dwindle
    rank = rank_of(table, hit.who, "armor") if isinstance(target, Character) else 0
    cap = rank * rules.block_per_rank
    if not cap or hit.pierces or not target.hp:
        barred = fallen(target) or (
            "That hit ignores Armor." if cap else f"{target.name} has no Armor rank to block with."
        )
        table.ask.bar("block", hit.who, barred)
        return hit

    def fit(points: int) -> int:
        if points > cap:
            raise Refusal(f"{target.name} can block at most {cap}, with Armor at rank {rank}.")
        return min(points, hit.damage)

    if not hit.damage:
        fit(table.ask.ahead("block", hit.who) or 0)
        return hit
    points = table.ask(
        Choice(
            label="Block how much?",
            who=hit.who,
            word="block",
            detail=f"{hit.damage} gets through · HP is {target.hp} · one check a point, from a {rules.die_name(rank)}",
            options=tuple(
                Option(points, f"Block {points}" if points else "None") for points in range(min(cap, hit.damage) + 1)
            ),
            default=0,
            about=hit.damage,
            hint=lambda points: _risk(rules, rank, points),
            fit=fit,
            counts=True,
        )
    )
    if not points:
        return hit
    run, change = spend_checks(table, hit.who, "armor", points)
    return hit.less(run.checks, "blocked", change)


def _risk(rules: DwindleRules, rank: int, points: int) -> str:
    if not points:
        return "no risk"
    after = ranks_after(rules, rank, points)
    ruin = f", {percent(after[0])} to 0" if rank > 1 and 0 in after else ""
    return f"{percent(1 - after.get(rank, 0))} to dwindle{ruin}"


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
    table.say(who, f"repairs their Armor for {price} {LOOT}.", change)

"""Large purchases, and counting your wealth."""

from ebbtide import limits
from ebbtide.model.character import TOP_RANK
from ebbtide.model.names import counted
from ebbtide.model.story.people import known_people
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Number, Text, flag
from ebbtide.moves.questions import Offer, Typed
from ebbtide.refusal import Refusal
from ebbtide.rules.common.resource_checks import Run
from ebbtide.rules.common.targets import CHARACTER
from ebbtide.rules.dwindle.check import count_checks, rank_of, set_rank, spend_checks, usable_rank
from ebbtide.rules.dwindle.debts import incur

MOVES = Moves("Wealth")


def _has_wealth(table: MoveContext, who: int) -> None:
    usable_rank(table, who, "wealth")


def _check_floor(table: MoveContext, who: int, floor: int) -> None:
    if floor >= (rank := rank_of(table, who, "wealth")):
        raise Refusal(f"{table[who].name}'s Wealth is rank {rank}; name a lower rank to count down to.")


@MOVES.add(
    "buy",
    "Large purchase",
    Number(name="price", label="The price, in Wealth checks", least=1, most=limits.WEALTH_CHECKS),
    flag("blind", "Pay blind"),
    Number(name="floor", keyword="to", label="Stop at rank", most=TOP_RANK, optional=True),
    Text(name="what", keyword="for", label="For", optional=True),
    Text(name="creditor", keyword="from", label="From", optional=True),
    actor=CHARACTER,
    ready=_has_wealth,
    tested=True,
    aim="to meet the price",
    aliases=("buys",),
)
def buy(
    table: MoveContext, who: int, price: int, blind: bool = False, floor: int = 0, what: str = "", creditor: str = ""
) -> None:
    """Count first and lose nothing by walking away, or pay `blind` and keep every dwindle."""
    _check_floor(table, who, floor)
    if pay_for(table, who, price, what or "a purchase", creditor, blind, floor) and what:
        table.write(who, ("dwindle", "possessions"), (*table.character(who).dwindle.possessions, what))


def pay_for(table: MoveContext, who: int, price: int, what: str, creditor: str, blind: bool, floor: int = 0) -> bool:
    """Make the checks of a large purchase, with any debt, and say whether it is bought."""
    _has_wealth(table, who)
    table.title = f"{table[who].name} pays {counted(price, 'check')} for {what}"
    run, dice = (spend_checks if blind else count_checks)(table, who, "wealth", price, floor)
    table.ask.conclude("success" if run.checks == price else "failure")
    table.announce(who, f"{'pays blind' if blind else 'counts their wealth'}: {run.checks} of {price}.", dice)
    leaves = f"Paying leaves Wealth at rank {run.rank}"
    if run.checks == price:
        settled = blind or not table.ask.offer(
            Offer(label="Walk away instead", who=who, word="walk", detail=f"The price is met. {leaves}")
        )
    else:
        settled = _takes_debt(table, who, run, price, leaves)
    not_bought = f"{table[who].name} does not buy {what}"
    if not settled:
        table.title = not_bought
        table.announce(who, "falls short, and the money is gone." if blind else "walks away, with nothing lost.")
        return False
    paid, change = (run, "") if blind else _pay(table, who, run, floor)
    if paid.checks < price == run.checks and not _takes_debt(table, who, paid, price, "The fresh rolls fell short"):
        table.title = not_bought
        table.announce(who, f"pays {paid.checks} of {price}, falls short, and the money is gone.", change)
        return False
    table.announce(who, f"pays {counted(paid.checks, 'check')} for {what}.", change)
    if paid.checks < price:
        table.title = f"{table[who].name} goes into debt for {what}"
        known = tuple(known_people(table.state))
        asked = Typed(label="Who is owed?", who=who, default="", suggestions=known, is_a_person=True)
        incur(table, who, creditor or table.ask(asked) or "the seller", price - paid.checks)
    return True


def _takes_debt(table: MoveContext, who: int, run: Run, price: int, detail: str) -> bool:
    label = f"Pay {run.checks} and owe {price - run.checks}"
    return table.ask.offer(Offer(label=label, who=who, word="debt", detail=detail))


def _pay(table: MoveContext, who: int, counted_run: Run, floor: int) -> tuple[Run, str]:
    if table.rules.dwindle.pay_rolls_afresh:
        return spend_checks(table, who, "wealth", counted_run.checks, floor)
    return counted_run, set_rank(table, who, "wealth", counted_run.rank) or "Wealth holds"


@MOVES.add(
    "count",
    "Count your wealth",
    Number(name="floor", label="Down to which rank?", most=TOP_RANK, default=0),
    actor=CHARACTER,
    ready=_has_wealth,
)
def count(table: MoveContext, who: int, floor: int) -> None:
    _check_floor(table, who, floor)
    table.title = f"{table[who].name} counts their wealth"
    run, dice = count_checks(table, who, "wealth", limits.WEALTH_CHECKS, floor)
    table.announce(who, f"counts {counted(run.checks, 'check')} down to rank {run.rank}.", dice)
    label = f"Pay the {counted(run.checks, 'check')}"
    if table.ask.offer(Offer(label=label, who=who, word="pay", detail=f"Paying leaves Wealth at rank {run.rank}")):
        paid, change = _pay(table, who, run, floor)
        table.announce(who, f"pays {counted(paid.checks, 'check')}.", change)

"""The resource check: use it, then roll its die, and on a 1 or 2 it dwindles."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ebbtide.dice.expression import die
from ebbtide.model.character import Character, resource_name
from ebbtide.model.entry import Throw
from ebbtide.model.ruleset import DwindleRules
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.odds import chances
from ebbtide.moves.questions import Roll
from ebbtide.refusal import Refusal

HELD, DWINDLED = "held", "dwindled"


class Run(NamedTuple):
    """Where a run of checks stands: the rank left, and the checks made."""

    rank: int
    checks: int = 0


def resource_check(rules: DwindleRules, rank: int, ask: Ask, label: str = "Resource check", who: int = 0) -> int:
    """Return the rank left after one use."""
    roll = Roll(
        label=label,
        who=who,
        dice=die(rules.sides(rank)),
        read=lambda face: HELD if face > rules.dwindles_on else DWINDLED,
        good=(HELD,),
        aim="to hold",
        detail=f"Rank {rank} · dwindles on {' or '.join(map(str, range(1, rules.dwindles_on + 1)))}",
    )
    return rank if ask.throw(roll).outcome == HELD else rank - 1


def run_checks(
    rules: DwindleRules, rank: int, checks: int, ask: Ask, label: str = "Resource check", who: int = 0, floor: int = 0
) -> Run:
    """Check up to so many times on the shrinking die, stopping at the `floor` rank. The last check still counts."""
    return ask.repeat(
        Run(rank),
        lambda run, ask: Run(resource_check(rules, run.rank, ask, label, who), run.checks + 1),
        lambda run: run.checks >= checks or run.rank <= floor,
    )


def chance_to_dwindle(rules: DwindleRules, rank: int) -> Fraction:
    return chances(lambda ask: resource_check(rules, rank, ask))[rank - 1] if rank else Fraction()


def expected_uses(rules: DwindleRules, rank: int) -> Fraction:
    return sum((1 / chance_to_dwindle(rules, step) for step in range(1, rank + 1)), Fraction())


def ranks_after(rules: DwindleRules, rank: int, checks: int) -> dict[int, Fraction]:
    """The chance of each rank being left after up to so many checks."""
    return chances(lambda ask: run_checks(rules, rank, checks, ask).rank)


def chance_to_last(rules: DwindleRules, rank: int, checks: int, floor: int = 0) -> Fraction:
    """The chance that a resource gives so many more uses before it is down to the `floor`."""
    return chances(lambda ask: run_checks(rules, rank, checks, ask, floor=floor).checks >= checks).get(True, Fraction())


def rank_of(table: MoveContext, who: int, resource: str) -> int:
    return table.character(who).rank(resource, table.party.tier)


def why_useless(character: Character, resource: str) -> str:
    """What to say of a resource at rank 0."""
    if not character.owns(resource):
        return f"{character.name} has not bought {resource_name(resource)}."
    return f"{character.name}'s {resource_name(resource)} is spent: it has no use until a rank returns."


def usable_rank(table: MoveContext, who: int, resource: str) -> int:
    rank = rank_of(table, who, resource)
    if not rank:
        raise Refusal(why_useless(table.character(who), resource))
    return rank


def set_rank(table: MoveContext, who: int, resource: str, rank: int) -> str:
    """Returns the change for the log, or nothing. An unchanged rank keeps what a lowered Tier hides."""
    before, sheet = rank_of(table, who, resource), table.character(who).dwindle
    if rank == before:
        return ""
    table.write(who, (*sheet.path_to(resource), "bought"), max(rank, sheet.all_ranks[resource].bought))
    table.write(who, (*sheet.path_to(resource), "now"), rank)
    return f"{resource_name(resource)} rank {before} → {rank}"


def spend_checks(table: MoveContext, who: int, resource: str, checks: int = 1, floor: int = 0) -> tuple[Run, str]:
    """Make checks that count. Returns how far they went, and their dice and the change for the log."""
    run, dice = count_checks(table, who, resource, checks, floor)
    return run, f"{dice} · {set_rank(table, who, resource, run.rank) or f'{resource_name(resource)} holds'}"


def count_checks(table: MoveContext, who: int, resource: str, checks: int, floor: int = 0) -> tuple[Run, str]:
    """Make checks without losing a rank."""
    first = len(table.ask.throws)
    rank = usable_rank(table, who, resource)
    run = run_checks(table.rules.dwindle, rank, checks, table.ask, f"{resource_name(resource)} check", who, floor)
    return run, _dice_shown(table.ask.throws[first:])


def _dice_shown(throws: Sequence[Throw]) -> str:
    shown = [f"{throw.dice.removeprefix('1')} {throw.faces[0] if throw.faces else throw.outcome}" for throw in throws]
    return ", ".join(shown if len(shown) <= 12 else [*shown[:11], f"and {len(shown) - 11} more"])

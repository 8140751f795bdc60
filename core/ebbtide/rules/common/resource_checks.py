"""Runs of checks on Dwindle's shrinking die outside the engine, such as a price of many, and their exact odds."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine.ranks import rank_after
from ebbtide.model.ruleset import DwindleRules
from ebbtide.moves.ask import Ask
from ebbtide.moves.odds import chances
from ebbtide.rules.common.engine_dice import HELD, resource_check


class Run(NamedTuple):
    """Where a run of checks stands: the rank left, and the checks made."""

    rank: int
    checks: int = 0


def run_checks(
    rules: DwindleRules, rank: int, checks: int, ask: Ask, resource: str = "Resource", who: int = 0, floor: int = 0
) -> Run:
    """Check up to so many times on the shrinking die, stopping at the `floor` rank. The last check still counts."""
    is_counted_aloud = bool(who) and checks > 1
    of_all = f" of {checks}" if checks < limits.WEALTH_CHECKS else ""

    def check(run: Run, ask: Ask) -> Run:
        needed = rules.dwindles_on + 1
        roll = resource_check(who, resource, run.rank, rules.sides(run.rank), needed)
        if is_counted_aloud:
            roll = replace(roll, detail=f"Check {run.checks + 1}{of_all} · {roll.detail}")
        rolled = ask.throw(roll)
        face = rolled.total or (needed if rolled.outcome == HELD else needed - 1)
        return Run(rank_after(run.rank, face, rules.dwindles_on), run.checks + 1)

    return ask.repeat(Run(rank), check, lambda run: run.checks >= checks or run.rank <= floor)


def chance_to_dwindle(rules: DwindleRules, rank: int) -> Fraction:
    return ranks_after(rules, rank, 1).get(rank - 1, Fraction())


def expected_uses(rules: DwindleRules, rank: int) -> Fraction:
    return sum((1 / chance_to_dwindle(rules, step) for step in range(1, rank + 1)), Fraction())


def ranks_after(rules: DwindleRules, rank: int, checks: int) -> dict[int, Fraction]:
    """Return the chance of each rank being left after up to so many checks."""
    return chances(lambda ask: run_checks(rules, rank, checks, ask).rank)


def chance_to_last(rules: DwindleRules, rank: int, checks: int, floor: int = 0) -> Fraction:
    """Return the chance that a resource gives so many more uses before it is down to the `floor`."""
    return chances(lambda ask: run_checks(rules, rank, checks, ask, floor=floor).checks >= checks).get(True, Fraction())

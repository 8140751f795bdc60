"""How long a resource's die will last, exactly."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from ebbtide.model.ruleset import DwindleRules
from ebbtide.moves.odds import chances
from ebbtide.rules.common.resource_checks import chance_to_dwindle, chance_to_last, expected_uses, run_checks

_MOST_USES = 100


class RankOdds(Struct, frozen=True):
    """The chance that the next check dwindles it, and the mean number of uses that it has left."""

    to_dwindle: Fraction
    uses: float


def rank_odds(rules: DwindleRules, rank: int, floor: int = 0) -> RankOdds:
    """Uses are counted down to the `floor` rank."""
    return RankOdds(chance_to_dwindle(rules, rank), float(expected_uses(rules, rank) - expected_uses(rules, floor)))


@lru_cache(maxsize=16)
def outlook(rules: DwindleRules, rank: int) -> tuple[Fraction, ...]:
    """The chances of at least 1, 2, 3… more uses, to about twice the mean."""
    horizon = min(_MOST_USES, int(2 * expected_uses(rules, rank)) + 3)
    exactly = chances(lambda ask: run_checks(rules, rank, horizon, ask).checks)
    return tuple(accumulate(exactly.get(uses, Fraction()) for uses in range(horizon, 0, -1)))[::-1]


@lru_cache(maxsize=64)
def chance_to_afford(rules: DwindleRules, rank: int, price: int, floor: int) -> Fraction:
    return chance_to_last(rules, rank, price, floor)

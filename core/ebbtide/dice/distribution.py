"""The exact chance of each total."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from math import log2
from operator import add

from ebbtide.dice.expression import Dice, Term
from ebbtide.refusal import Refusal

# In rough steps of arithmetic: a second or two.
COST_LIMIT = 4_000_000


@lru_cache(maxsize=256)
def distribution(dice: Dice) -> Mapping[int, Fraction]:
    """Return the chance of each total, lowest first. Refuses what would take too long to work out."""
    if not is_countable(dice):
        raise Refusal(f"{dice} is past the limit for exact odds. It can still be rolled; for odds, use fewer dice.")
    import icepool

    summed = icepool.Die([dice.constant])
    for term in dice.terms:
        one = icepool.d(term.sides)
        if term.keep == term.count:
            # icepool's own `count @ one` recurses once for each die, and keeps every partial sum for good.
            kept = reduce(add, [one] * term.count)
        else:
            kept = (one.lowest if term.lowest else one.highest)(term.count, term.keep, term.skip or None)
        summed += kept * term.factor
    rolls = summed.denominator()
    return {total: Fraction(ways, rolls) for total, ways in summed.items()}


def at_least(dice: Dice) -> dict[int, Fraction]:
    """Return the chance of each total or more, lowest first."""
    reached, left = {}, Fraction(1)
    for total, chance in distribution(dice).items():
        reached[total] = left
        left -= chance
    return reached


def is_quick(dice: Dice) -> bool:
    """Say whether the odds come fast enough to follow typing."""
    return _cost(dice) <= COST_LIMIT / 10


def is_countable(dice: Dice) -> bool:
    return _cost(dice) <= COST_LIMIT


def mean(dice: Dice) -> Fraction:
    if all(term.keep == term.count for term in dice.terms):
        return Fraction(dice.least + dice.most, 2)
    return sum((total * chance for total, chance in distribution(dice).items()), Fraction())


def _cost(dice: Dice) -> float:
    cost, totals, span = 0, 1, 1
    for term in dice.terms:
        width = term.keep * (term.sides - 1) + 1
        cost += _term_cost(term, width) + totals * width
        span += (width - 1) * abs(term.factor)
        totals = min(totals * width, span)
    # Counts grow to many machine words, and each becomes a fraction in lowest terms.
    words = 1 + sum(log2(size) for size in dice.sides) / 512
    return (cost + 20 * totals) * words


def _term_cost(term: Term, width: int) -> int:
    if term.keep == term.count:
        return width * width // 2 if term.count > 1 else width
    if term.skip:
        return term.sides * term.count**2 * term.keep * width
    if term.keep == 1:
        return width * term.count
    return term.sides * term.count * term.keep * width + 20 * term.count**2

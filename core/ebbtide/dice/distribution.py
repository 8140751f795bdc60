"""The exact chance of each total."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from math import log2
from operator import add
from typing import Any

from ebbtide.dice.expression import Dice, Quotient, die
from ebbtide.dice.terms import EXPLOSIONS, Term
from ebbtide.refusal import Refusal

# In rough steps of arithmetic: a second or two.
COST_LIMIT = 4_000_000


@lru_cache(maxsize=256)
def distribution(dice: Dice) -> Mapping[int, Fraction]:
    """Return the chance of each total, lowest first. Refuses what would take too long to work out."""
    if not is_countable(dice):
        raise Refusal(f"{dice} is past the limit for exact odds. It can still be rolled; for odds, use fewer dice.")
    sides = dice.most - dice.least + 1
    if dice.terms == die(sides).terms:
        # The launch shows the chance of a d20, and need not load icepool for that.
        return dict.fromkeys(range(dice.least, dice.most + 1), Fraction(1, sides))
    summed = _summed(dice)
    rolls = summed.denominator()
    return {total: Fraction(ways, rolls) for total, ways in summed.items() if ways}


def _summed(dice: Dice) -> Any:
    import icepool

    summed = icepool.Die([dice.constant])
    for term in dice.terms:
        summed += (_summed(term.dice) // term.divisor if isinstance(term, Quotient) else _kept(term)) * term.factor
    return summed


def _kept(term: Term) -> Any:
    import icepool

    one = icepool.Die(list(term.faces))
    if term.rerolls:
        one = one.reroll([face for face in term.faces if face in term.rerolls], depth=1)
    if term.explodes:
        one = one.explode(depth=EXPLOSIONS)
    if term.floor:
        one = one.clip(term.floor)
    lowest = term.lowest
    if (hits := term.successes) is not None:
        one = one.map(lambda value: int(value in hits))
        # Where low faces succeed, the highest dice are the failures.
        lowest ^= term.sides not in hits
    if term.keep == term.count:
        # icepool's own `count @ one` recurses once for each die, and keeps every partial sum for good.
        return reduce(add, [one] * term.count)
    return (one.lowest if lowest else one.highest)(term.count, term.keep, term.skip or None)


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
    if dice.is_plain and all(term.keep == term.count for term in dice.thrown):
        return Fraction(dice.least + dice.most, 2)
    return sum((total * chance for total, chance in distribution(dice).items()), Fraction())


def _cost(dice: Dice) -> float:
    cost, totals, span = 0.0, 1, 1
    for term in dice.terms:
        width = term.ends[1] - term.ends[0] + 1
        cost += (_cost(term.dice) if isinstance(term, Quotient) else _term_cost(term, width)) + totals * width
        span += (width - 1) * abs(term.factor)
        totals = min(totals * width, span)
    # Counts grow to many machine words, and each becomes a fraction in lowest terms.
    throws = (
        term.count * (1 + bool(term.rerolls) + EXPLOSIONS * term.explodes) * log2(term.sides) for term in dice.thrown
    )
    words = 1 + sum(throws) / 512
    return (cost + 20 * totals) * words


def _term_cost(term: Term, width: int) -> int:
    if term.keep == term.count:
        return width * width // 2 if term.count > 1 else width
    if term.skip:
        return term.sides * term.count**2 * term.keep * width
    if term.keep == 1:
        return width * term.count
    return term.sides * term.count * term.keep * width + 20 * term.count**2

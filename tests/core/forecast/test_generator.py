"""The forecast's dice against exact odds."""

from collections import Counter

import pytest

from ebbtide.dice.distribution import distribution
from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.runner import Runner, dice_seed
from ebbtide.forecast.scenario import prepared_fight
from ebbtide.loading.dice import dice_for
from ebbtide.policy.generator import Generator
from tests.core.forecast.cases import crabs


@pytest.mark.parametrize("text", ["1d6+2", "2d6+1d4", "2d20kl1", "5d8-1d4*2", "2d4!", "2d6ro1min3", "4dF", "7d6/2"])
def test_each_expression_keeps_its_exact_odds(text):
    state, encounter, *_ = crabs()
    policy = Runner(prepared_fight(state, encounter, "typical", None, False, None), dice_seed(1)).policy
    policy.begin(0)
    dice, exact = dice_for(parse_dice(text), ""), distribution(parse_dice(text))
    totals = Counter(policy.roll(policy.scene.nobody, dice) for _ in range(10_000))
    assert set(totals) <= set(exact)
    for total, chance in exact.items():
        assert totals[total] / 10_000 == pytest.approx(float(chance), abs=0.015)


def test_the_first_dice_of_neighbouring_fights_are_independent():
    generator, firsts = Generator(dice_seed(1)), []
    for number in range(20_001):
        generator.begin_fight(number)
        firsts.append((generator.face(6), generator.face(6)))
    pairs = Counter((*firsts[number], firsts[number + 1][0]) for number in range(20_000))
    expected = 20_000 / 216
    # Chi-squared with 215 degrees of freedom passes 285 once in a thousand.
    assert len(pairs) == 216
    assert sum((count - expected) ** 2 / expected for count in pairs.values()) < 285

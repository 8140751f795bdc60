import numpy as np
import pytest

from ebbtide.dice.distribution import distribution
from ebbtide.dice.notation import parse_dice
from ebbtide.forecast.batch.dice_sampler import Sampler
from ebbtide.forecast.plan.arrays import Cup

DICE = [parse_dice(text) for text in ("1d6+2", "7", "2d20kl1", "6d6kh2", "1d6+2", "5d8-1d4*2", "7d4kl3", "3d20km1")]
DICE += [parse_dice(text) for text in ("2d4!", "2d6ro1min3", "4dF", "6d6>=4", "7d6/2")]


@pytest.mark.parametrize("which", range(len(DICE)))
def test_each_expression_in_a_cup_keeps_its_exact_odds(which):
    mixed = np.arange(320_000) % len(DICE)
    totals = Sampler(np.random.default_rng(1)).pour(Cup(DICE), mixed, mixed)[mixed == which]
    exact = distribution(DICE[which])
    assert set(totals.tolist()) <= set(exact)
    for total, chance in exact.items():
        assert (totals == total).mean() == pytest.approx(float(chance), abs=0.01)

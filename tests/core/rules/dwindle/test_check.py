from fractions import Fraction

import icepool
import pytest

from ebbtide.moves.odds import chances
from ebbtide.rules.common.resource_checks import chance_to_dwindle, chance_to_last, expected_uses, ranks_after
from ebbtide.rules.registry import chance_of_success, play
from tests.reading import ODDS, rank

SIDES = {1: 4, 2: 6, 3: 8, 4: 10, 5: 12}


def by_icepool(start, checks):
    """The rank left after so many checks, from faces and with none of the product's code."""

    def check(left):
        return icepool.d(SIDES[left]).map(lambda face: left - (face <= 2)) if left else 0

    left = icepool.Die([start]).map(check, repeat=checks)
    return {outcome: Fraction(ways, left.denominator()) for outcome, ways in left.items() if ways}


@pytest.mark.parametrize(("start", "sides"), SIDES.items())
def test_each_rank_rolls_its_die_and_dwindles_on_1_or_2(table, start, sides):
    table.do("tier 5", f"Ana set wealth {start}", "Ana use wealth rolled 3", f"Ana use wealth rolled {sides}")
    assert rank(table, "Ana", "wealth") == start
    assert table.refuses(f"Ana use wealth rolled {sides + 1}") == f"A d{sides} cannot show {sides + 1}."
    table.do("Ana use wealth rolled 2")
    assert rank(table, "Ana", "wealth") == start - 1
    assert chance_to_dwindle(table.state.rules.dwindle, start) == Fraction(2, sides)


def test_rank_0_is_spent(table):
    table.do("Bo use wealth rolled 1")
    assert "Wealth is spent" in table.refuses("Bo use wealth")


def test_lowering_the_tier_caps_use_and_erases_no_purchase(table):
    table.do("tier 1")
    assert table.asks("Di use wealth")[0].dice.sides == (4,)
    table.do("Di use wealth rolled 4", "tier 3")
    assert rank(table, "Di", "wealth") == 3
    assert "Raise the Tier" in table.refuses("Di set wealth 4")


@pytest.mark.parametrize(("start", "mean"), ODDS["dwindle_mean_uses_by_rank"].items())
def test_the_exact_mean_of_uses(table, start, mean):
    assert expected_uses(table.state.rules.dwindle, int(start)) == Fraction(mean)


@pytest.mark.parametrize(("start", "prices"), ODDS["dwindle_pays_n_checks_by_rank"].items())
def test_the_exact_chance_of_meeting_a_price(table, start, prices):
    table.do("tier 5", f"Ana set wealth {start}")
    for price, chance in prices.items():
        assert chance_of_success(table.state, table.call(f"Ana buy {price}")) == Fraction(chance)


@pytest.mark.parametrize(("start", "after"), ODDS["armor_rank_after_blocking_its_full_rank"].items())
def test_the_exact_odds_of_a_full_block(table, start, after):
    table.do("tier 5", f"Ed set armor rank {start}")
    blocking = table.call(f"Ed damage 9 block {start}")
    found = chances(lambda ask: play(table.state, blocking, ask).character(table["Ed"].id).rank("armor", 5))
    assert found == {int(left): Fraction(chance) for left, chance in after.items()}


@pytest.mark.parametrize("start", SIDES)
@pytest.mark.parametrize("checks", [1, 6, 25])
def test_icepool_agrees_on_the_chain(table, start, checks):
    rules = table.state.rules.dwindle
    assert ranks_after(rules, start, checks) == by_icepool(start, checks)
    assert chance_to_last(rules, start, checks + 1) == 1 - by_icepool(start, checks).get(0, 0)


def test_a_price_of_100_checks_is_worked_out_without_walking_every_path(table):
    table.do("tier 5", "Ana set wealth 5")
    assert chance_of_success(table.state, table.call("Ana buy 100")) == 1 - by_icepool(5, 99)[0]


def test_the_question_says_which_faces_dwindle(table):
    (roll,) = table.asks("Ana use wealth")
    assert roll.detail == "Rank 2 · dwindles on 1 or 2"

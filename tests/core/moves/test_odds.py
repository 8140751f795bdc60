from fractions import Fraction

import pytest

from ebbtide import Refusal
from ebbtide.dice.expression import die
from ebbtide.moves.odds import chances, percent
from ebbtide.rules.registry import chance_of_success


def test_odds_follow_what_a_move_does_with_its_dice():
    def exploding(ask):
        first = ask.roll(die(2), "Coin")
        return first + ask.roll(die(2), "Coin") if first == 2 else first

    assert chances(exploding) == {1: Fraction(1, 2), 3: Fraction(1, 4), 4: Fraction(1, 4)}


def test_a_chain_merges_the_paths_that_meet():
    def heads_in_60(ask):
        return ask.repeat(
            (0, 0), lambda at, ask: (at[0] + 1, max(at[1], ask.roll(die(2), "Coin"))), lambda at: at[0] == 60
        )

    assert chances(heads_in_60)[60, 1] == Fraction(1, 2**60)


def test_odds_go_on_from_the_answers_given(table):
    first = table.asks("Ana buy 3")[0]
    assert chance_of_success(table.state, table.call("Ana buy 3"), {first.key: (1,)}) == Fraction(1, 2)


def test_too_many_outcomes_are_refused():
    with pytest.raises(Refusal, match="limit for exact odds"):
        chances(lambda ask: sum(ask.roll(die(30), "Die") for _ in range(3)))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1", "100%"), ("351/400", "88%"), ("1/8", "13%"), ("1/250", "0.4%"), ("1/5000", "<0.1%")],
)
def test_a_percentage_rounds_half_up_and_never_claims_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown
    assert (percent(1 - Fraction(chance)) == "100%") == (chance == "0")

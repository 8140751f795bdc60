from fractions import Fraction

import pytest

from ebbtide import Refusal
from ebbtide.forecast.outlook import Demands, outlook
from tests.core.forecast.cases import party


def prospects(name, demands):
    state = party(name, games=("dwindle",)).state
    return {one.resource: one for one in outlook(state, demands)}


def test_two_uses_of_a_d6():
    # It holds twice; or dwindles once, first or second; or dwindles as a d6 and then as a d4.
    held, lost = Fraction(2, 3), Fraction(1, 3)
    assert prospects("Bo", Demands(class_uses=2))["class"].chances == {
        2: held * held,
        1: held * lost + lost / 2,
        0: lost / 2,
    }


def test_a_hit_is_blocked_up_to_the_rank_when_it_lands():
    assert prospects("Ana", Demands(hits=3, damage=9))["armor"].chance_spent == 1 - Fraction(1, 8)
    assert prospects("Bo", Demands(hits=1, damage=9))["armor"].chance_spent == Fraction(1, 6)
    assert prospects("Bo", Demands(hits=1, damage=1))["armor"].chance_spent == 0


def test_what_a_character_lacks_has_no_prospect():
    assert set(prospects("Cy", Demands())) == {"class", "contacts", "preparation"}


def test_too_many_uses_are_refused():
    with pytest.raises(Refusal, match="from 0 to 30"):
        prospects("Cy", Demands(class_uses=31))

from fractions import Fraction

import pytest

from ebbtide.views.tidal.forge_odds import AIDS, Plan, advise, aid_barred, outlook
from tests.reading import ODDS

ANA, BO = 1, 2
CASES = ODDS["ultra_jump_against_15_with_spirit_3_and_forge_trait_1"]
SETS = {
    "no options": "",
    "2 Spirit and 4 allies": "boost allies",
    "and the Focus reroll": "boost allies reroll",
    "and Forge Recovery on Collapse or Shattered": "boost allies reroll recover",
    "and Willpower Surge": "boost allies reroll recover surge",
}


@pytest.mark.parametrize("case", CASES)
def test_the_outlook_and_the_advisor_have_the_exact_odds_even_without_the_shells(table, case):
    aids, expected = frozenset(SETS[case].split()), {key.lower(): Fraction(one) for key, one in CASES[case].items()}
    assert outlook(table.state, Plan(ANA, ultra=True, aids=aids)).outcomes == expected
    (advice,) = [one for one in advise(table.state, Plan(ANA, ultra=True)) if one.aids == aids]
    assert (advice.success, advice.shattered) == (expected["success"], expected["shattered"])


@pytest.mark.parametrize("saves", [False, True])
def test_the_mean_loss_of_shells_and_what_becomes_of_the_weapon(table, saves):
    unstable, collapse, shattered = Fraction(3, 10), Fraction(3, 10), Fraction(9, 80)
    taxed = collapse + shattered + (unstable / 2 if saves else unstable)
    seen = outlook(table.state, Plan(ANA, ultra=True, saves=saves))
    assert seen.shells_lost == {"Common": 8 * taxed, "Prism": 6 * taxed, "Glimmer": collapse + shattered}
    assert (seen.jammed, seen.shattered) == ((0, 0) if saves else (collapse, shattered))


def test_the_outlook_goes_on_from_the_dice_that_have_fallen(table):
    table.do("stash set prism 3")
    answers = {table.asks("Ana forge")[0].key: (2,)}
    assert outlook(table.state, Plan(ANA), answers).outcomes["shattered"] == Fraction(15, 100)


def test_the_advisor_lists_only_what_can_be_paid_together(table):
    assert len(advise(table.state, Plan(ANA))) == 2 ** len(AIDS)
    table.do("Bo set spirit 2", "Bo set synergy 0", "Bo set focus 0")
    assert {one.aids for one in advise(table.state, Plan(BO))} == set(map(frozenset, [(), ["boost"], ["surge"]]))
    assert aid_barred(table.state, BO, "surge", frozenset({"boost"})).endswith("Bo has 0 left.")


def test_the_best_comes_first_and_a_dearer_worse_set_is_outdone(table):
    advice = advise(table.state, Plan(ANA, ultra=True))
    assert (advice[0].aids, advice[0].points) == (frozenset(AIDS), 2 + 1 + 1 + 1 + 3)
    outdone = {one.aids: one.outdone for one in advice}
    assert [outdone[frozenset(aids)] for aids in ([], ["allies"], ["boost"])] == [False, False, True]

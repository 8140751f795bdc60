from fractions import Fraction

import pytest

from ebbtide.model.item import own_weapon
from ebbtide.rules.registry import chance_of_success
from tests.reading import ODDS, effects, pools

# Cy has Accuracy 6 and deals 1d8+1. The target has Evasion 11 and Armor 1.


@pytest.fixture
def dealt(fight):
    fight.do("Reef Crab 1 set max hp 99", "Reef Crab 1 set hp 99")

    def play(*lines):
        before = fight["Reef Crab 1"].hp
        fight.do(*lines)
        return before - fight["Reef Crab 1"].hp

    return play


def test_an_attack_must_exceed_evasion(dealt):
    assert dealt("Cy attack Reef Crab 1 rolled 5") == 0
    assert dealt("Cy attack Reef Crab 1 rolled 6 5") == 5


def test_a_house_rule_lets_it_meet_evasion(dealt, house):
    house("tidal.attack_meets_evasion", True)
    assert dealt("Cy attack Reef Crab 1 rolled 4") == 0
    assert dealt("Cy attack Reef Crab 1 rolled 5 5") == 5


def test_the_species_bonus_adds_and_the_sum_shows_term_by_term(fight):
    fight.do("Cy set species accuracy 1", "Di help Cy enhanced", "Cy heavy Reef Crab 1 rolled 3 1")
    assert fight.log.startswith("Cy hits Reef Crab 1 for 1. HP 10 → 9")
    assert "3 +6 Accuracy +1 species −2 Heavy +4 from Di = 12, to beat 11" in fight.log


def test_a_natural_1_misses_and_a_natural_20_hits(dealt):
    assert dealt("Cy attack Reef Crab 1 bonus 50 rolled 1") == 0
    assert dealt("Cy attack Reef Crab 1 bonus -50 rolled 20 1") == 2 * 2 - 1


def test_a_critical_doubles_bonus_dice_too_before_armor(dealt):
    assert dealt("Cy infusion", "Cy heavy Reef Crab 1 elemental rolled 20 5 3 2") == (6 + 3 + 2) * 2 - 1


def test_a_heavy_attack_is_at_minus_2_and_gives_nothing_else(fight, dealt):
    assert dealt("Cy heavy Reef Crab 1 rolled 7") == 0
    assert dealt("Cy heavy Reef Crab 1 rolled 8 5") == 5
    assert dealt("Cy heavy Reef Crab 1 elemental rolled 14 5 3") == 8
    assert pools(fight["Cy"])[0] == 3


def test_aim_takes_the_higher_of_two_dice_once(dealt):
    assert dealt("Cy aim", "Cy attack Reef Crab 1 rolled 2 14 5") == 5
    assert dealt("Cy attack Reef Crab 1 rolled 2") == 0
    assert dealt("Cy attack Reef Crab 1 aim rolled 14 2 5") == 5


def test_a_miss_uses_up_what_was_readied(fight):
    fight.do("Cy aim", "Cy infusion", "Cy precision", "Di assist Cy", "Cy attack Reef Crab 1 rolled 1 1")
    assert effects(fight["Cy"]) == []


def test_precision_ignores_both_kinds_of_armor(fight):
    fight.do("Cy precision")
    assert "ignores Armor" in fight.refuses("Cy attack Ed block 1 rolled 15 5")
    fight.do("Ed shield", "Cy attack Ed rolled 15 5")
    assert fight["Ed"].hp == 24 - 6


def test_coordinated_strike_adds_a_d4_each_on_that_target(fight, dealt):
    fight.do("Ana strike Cy Reef Crab 1", "Cy attack Reef Crab 2 rolled 2")
    assert pools(fight["Cy"])[1] == 6
    assert dealt("Cy attack Reef Crab 1 rolled 14 5 4") == 6 + 4 - 1
    assert dealt("Ana attack Reef Crab 1 rolled 14 5 2") == 7 + 2 - 1


def test_critical_analysis_is_offered_on_a_19_and_only_when_affordable(fight, dealt):
    assert [question.word for question in fight.asks("Cy attack Reef Crab 1 rolled 19")] == ["critical"]
    assert fight.asks("Cy attack Reef Crab 1 rolled 18 5") == []
    assert fight.asks("Bo attack Reef Crab 1 rolled 19 5") == []
    assert dealt("Cy attack Reef Crab 1 critical rolled 19 5") == 11


def test_enemies_attack_through_the_same_flow(fight):
    fight.do("Reef Crab 1 attack Ed shrug block 1 rolled 10 6 8")
    assert fight["Ed"].hp == 24 - (8 - 1 - 3 - 1)


def test_a_jammed_weapon_cannot_attack_and_a_shattered_one_deals_1(fight, dealt, edit):
    edit("Cy", "weapons", (own_weapon("Bow", jammed=True),))
    assert fight.refuses("Cy attack Reef Crab 1") == "Cy's Bow is Jammed."
    edit("Cy", "weapons", (own_weapon("Bow", jammed=True), own_weapon("Knife", "2d6", shattered=True)))
    assert dealt("Cy precision", "Cy attack Reef Crab 1 rolled 15") == 1


@pytest.mark.parametrize("case", ODDS["attack_hits"], ids=lambda case: f"{case['bonus']}v{case['evasion']}")
def test_the_exact_chance_to_hit(fight, case):
    fight.do(f"Cy set accuracy {case['bonus']}", f"Reef Crab 1 set evasion {case['evasion']}")
    for key, words in {"plain": "", "advantage": "aim", "advantage_and_critical_analysis": "aim critical"}.items():
        assert chance_of_success(fight.state, fight.call(f"Cy attack Reef Crab 1 {words}")) == Fraction(case[key])
    assert fight.asks("Cy attack Reef Crab 1 aim")[0].chance() == Fraction(case["advantage"])

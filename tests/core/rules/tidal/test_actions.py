from fractions import Fraction

import pytest

from ebbtide.rules.registry import chance_of_success
from tests.reading import effects, pools


def least_face(table, line):
    """The lowest face of the d20 that succeeds."""
    return 21 - 20 * chance_of_success(table.state, table.call(line))


@pytest.mark.parametrize(("target", "face"), [("easy", 10), ("hard", 15), ("legendary", 20), ("12", 12), ("", 15)])
def test_a_check_succeeds_on_meeting_its_number(table, target, face):
    assert least_face(table, f"Ana check {target}") == face


def test_naturals_decide_a_check_whatever_the_number(table):
    assert (least_face(table, "Ana check 0"), least_face(table, "Ana check 99")) == (2, 20)


def test_each_kind_of_check_adds_its_own_terms(table, edit):
    edit("Ana", "stats", {"Agility": 4})
    table.do("Ana set species bonus 2", "Ana set species accuracy 5", "stash set spice 2")
    assert least_face(table, "Ana check agility 15 bonus 1") == 15 - 4 - 2 - 1
    assert least_face(table, "Ana spirit check 15 spice 2") == 15 - 3 - 4
    assert least_face(table, "Ana focus check 15") == 15 - 1 - 5
    assert least_face(table, "Ana spell 15") == 15 - 3


def test_spice_is_used_up_whatever_happens(table):
    table.do("stash set spice 2", "Ana spirit check spice 1 rolled 1")
    assert table.state.party.stash == {"Spice": 1}
    assert "have 1 Spice" in table.refuses("Ana spirit check spice 2")


def test_only_the_largest_help_applies_and_all_is_used_up(table):
    table.do("Di assist Cy", "Ed help Cy enhanced")
    assert least_face(table, "Cy check 15") == 11
    table.do("Cy check")
    assert effects(table["Cy"]) == []


def test_the_assist_action_is_free_unless_enhanced(table):
    table.do("Di help Cy")
    assert (least_face(table, "Cy check 15"), pools(table["Di"])[1]) == (13, 8)
    table.do("Di help Cy enhanced")
    assert (least_face(table, "Cy check 15"), pools(table["Di"])[1]) == (11, 7)


def test_boost_helps_a_spell_once_and_no_other_check(table):
    table.do("Ana boost")
    assert least_face(table, "Ana spirit check 15") == 12
    assert least_face(table, "Ana spell 15 boost") == 9
    table.do("Ana check", "Ana spell boost")
    assert (pools(table["Ana"])[0], effects(table["Ana"])) == (6, [])


def test_push_adds_a_d4_to_strength_alone(table):
    table.do("Ana push", "Ana check rolled 5")
    assert chance_of_success(table.state, table.call("Ana check strength 15")) == Fraction(7 + 8 + 9 + 10, 80)
    table.do("Ana check strength 15 rolled 11 4")
    assert table.log == "Ana Marín passes their Strength Check. 11 +4 Resilience Push = 15, to reach 15"


def test_surge_is_one_second_try_a_scene_for_each_character(table):
    assert table.asks("Ana check 15 rolled 15", {"0:Which stat?:1": ""}) == []
    table.do("Ana check 15 surge rolled 14 2")
    assert "fails" in table.log
    assert "in this scene" in table.refuses("Ana check 15 surge rolled 2 20")
    table.do("Cy check 15 surge rolled 2 20", "new scene", "Ana check 15 surge rolled 2 20")
    assert "passes" in table.log


def test_a_spell_takes_any_spirit_and_deals_what_the_gm_enters(fight):
    fight.do("Di spell 15 spend 4 at enemies damage 2d6 + 1 rolled 11 3 2")
    assert [foe.hp for foe in fight.state.foes] == [5, 5]
    fight.do("Di spell 15 spend 4 at enemies damage 9 rolled 10")
    assert ([foe.hp for foe in fight.state.foes], pools(fight["Di"])[0]) == ([5, 5], 2)
    fight.do("Di spell 15 at Ed damage 3 rolled 20")
    assert fight["Ed"].hp == 24 - (6 - 1)

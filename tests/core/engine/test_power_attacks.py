"""Powers that attack, and powers that come during a hit. Every enemy here has 1 Armor."""

import pytest

from tests.inventing import apply, damage, new_condition, new_power

ATTACK = {"kind": "attack"}


def heal_self(amount):
    return {"do": "heal", "amount": amount, "to": "self"}


def test_each_hit_of_a_sweep_sets_off_a_trigger_with_what_that_hit_took(begin):
    fight = begin(
        new_power("Sweep", damage("4"), targets="chosen", roll=ATTACK),
        new_power("Feast", heal_self("dealt"), when="hit", targets="self"),
        "teach Sweep to Di",
        "teach Feast to Di",
    )
    fight.do("Di cast Sweep on Reef Crab 1 and Reef Crab 2 rolled 15 15")
    assert fight["Di"].hp == 9 + 3 + 3


@pytest.mark.parametrize(("faces", "healed"), [("2 15", 2), ("15 2", 2), ("15 15", 2), ("2 2", 0)])
def test_a_step_falls_on_the_owner_once_if_any_attack_hits(begin, faces, healed):
    fight = begin(new_power("Sweep", damage("4"), heal_self("2"), targets="chosen", roll=ATTACK), "teach Sweep to Di")
    fight.do(f"Di cast Sweep on Reef Crab 1 and Reef Crab 2 rolled {faces}")
    assert fight["Di"].hp == 9 + healed


def test_an_attack_with_no_damage_of_its_own_carries_an_infusion(begin):
    fight = begin(new_power("Trip", apply("Prone"), roll=ATTACK), "teach Trip to Ana")
    fight.do("Ana infusion", "Ana cast Trip on Brine Stalker rolled 15 4")
    assert fight["Brine Stalker"].hp == 35 - (4 - 1)


def test_a_hit_that_is_halved_rounds_down_and_then_meets_armor(begin):
    fight = begin(new_power("Roll", {"do": "reduce", "half": True}, when="struck", targets="self"), "teach Roll to Ed")
    fight.do("Reef Crab 1 attack Ed rolled 18 5")
    assert fight["Ed"].hp == 24 - (7 // 2 - 1)


def test_a_condition_adds_once_to_a_hit_that_a_power_joins(begin):
    fight = begin(
        new_condition("Exposed", modifies={"taken": 2}),
        new_power("Twist", damage("3"), when="hitting", targets="other"),
        "teach Twist to Cy",
    )
    fight.do("Brine Stalker condition Exposed", "Cy attack Brine Stalker rolled 15 4")
    assert fight["Brine Stalker"].hp == 35 - (5 + 3 + 2 - 1)


def test_damage_to_the_owner_does_not_join_their_hit(begin):
    reckless = new_power("Reckless", damage("3"), damage("2", to="self"), when="hitting", targets="other")
    fight = begin(reckless, "teach Reckless to Cy")
    fight.do("Cy attack Brine Stalker rolled 15 4")
    assert (fight["Brine Stalker"].hp, fight["Cy"].hp) == (35 - (5 + 3 - 1), 18 - 2)

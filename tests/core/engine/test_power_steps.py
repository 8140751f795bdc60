"""Which steps of a power are taken, on whom, and what is told of them."""

import pytest

from tests.inventing import apply, damage, new_power
from tests.reading import effects, pools

SPELL = {"kind": "spell", "against": 11}
ROUND = ["next"] * 8


@pytest.mark.parametrize(("face", "left"), [(11, []), (12, ["Prone"])])
def test_a_spell_s_margin_is_its_total_less_its_number(begin, face, left):
    fight = begin(new_power("Gust", apply("Prone", **{"if": {"margin": 5}}), roll=SPELL), "teach Gust to Di")
    # Di adds 4 Spirit, so a 12 wins by 5.
    fight.do(f"Di cast Gust on Reef Crab 1 rolled {face}")
    assert effects(fight["Reef Crab 1"]) == left


@pytest.mark.parametrize("on", ["failure", "either"])
def test_a_failed_spell_takes_its_only_step_if_that_is_for_a_failure(begin, on):
    fight = begin(new_power("Fizzle", damage("3", on=on), roll=SPELL), "teach Fizzle to Di")
    fight.do("Di cast Fizzle on Reef Crab 1 rolled 2")
    assert fight["Reef Crab 1"].hp == 10 - (3 - 1)


def test_no_amount_is_rolled_before_a_save_for_a_step_that_fits_no_target(begin):
    stamp = damage("1d6", **{"if": {"has": "Prone"}})
    fight = begin(new_power("Stamp", damage("1d4"), stamp, roll={"kind": "save", "against": 13}), "teach Stamp to Ed")
    fight.do("Ed cast Stamp on Brine Stalker rolled 4 12")
    assert fight["Brine Stalker"].hp == 35 - (4 - 1)


def test_a_drain_of_the_lowest_pool_passes_over_an_empty_one(begin):
    fight = begin(new_power("Sip", {"do": "drain", "amount": "2", "pool": "lowest"}), "teach Sip to Brine Stalker")
    fight.do("Ana set resilience 0", "Brine Stalker cast Sip on Ana")
    assert pools(fight["Ana"]) == (8, 7, 6 - 2, 0)


def test_healing_the_hurt_by_nothing_does_not_call_them_full(begin):
    fight = begin(new_power("Dab", {"do": "heal", "amount": "1d4-1"}, targets="ally"), "teach Dab to Ana")
    fight.do("Ana cast Dab on Di rolled 1")
    assert "regains no HP" in fight.log
    fight.do("Ana cast Dab on Cy rolled 2")
    assert "is at full HP" in fight.log


def test_nothing_has_been_dealt_as_an_enemy_s_turn_starts(begin):
    glare = new_power("Glare", damage("dealt + 3"), when="enemy turn start", targets="other")
    fight = begin(glare, "teach Glare to Ana")
    fight.do(*["next"] * 5)
    assert fight["Reef Crab 1"].hp == 10 - (3 - 1)


def test_using_one_power_says_nothing_of_the_limit(begin):
    fight = begin(new_power("Jab", {"do": "use", "power": "attack"}), "teach Jab to Cy")
    fight.do("Cy cast Jab on Brine Stalker rolled 15 4")
    assert fight["Brine Stalker"].hp == 35 - (5 - 1)
    assert "limit" not in fight.log


def test_each_wind_up_takes_effect_in_its_own_round(begin):
    slow, quick = new_power("Slow", damage("5"), windup=2), new_power("Quick", damage("3"), windup=1)
    fight = begin(slow, quick, "teach Slow to Ana", "teach Quick to Ana")
    fight.do("Ana cast Slow on Brine Stalker", "Ana cast Quick on Brine Stalker", *ROUND)
    assert fight["Brine Stalker"].hp == 35 - (3 - 1)
    fight.do(*ROUND)
    assert fight["Brine Stalker"].hp == 35 - (3 - 1) - (5 - 1)


def test_a_fight_s_start_renews_a_use_without_telling_of_it(begin):
    fight = begin("new power Brace: Once a scene. Self. Heal 1.", "teach Brace to Di", "Di cast Brace")
    assert "Brace" not in fight.log
    fight.do("Di cast Brace")
    assert fight["Di"].hp == 9 + 2

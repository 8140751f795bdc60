from tests.reading import effects, order, pools


def test_a_spell_that_meets_its_number(begin):
    fight = begin("teach Tidal Lance to Di")
    fight.do("Di cast Tidal Lance on Reef Crab 1 rolled 8 1 2")
    assert (fight["Reef Crab 1"].hp, pools(fight["Di"])[0]) == (4, 8)
    assert "8 +4 Spirit = 12, to reach 12" in fight.log
    assert "Reef Crab 1 takes 6. HP 10 → 4 · 2d6+4: 1 2 · 7 − 1 Armor" in fight.log


def test_a_failed_spell_is_paid_for_and_asks_no_damage(begin):
    fight = begin("teach Tidal Lance to Di")
    assert "too many" in fight.refuses("Di cast Tidal Lance on Reef Crab 1 rolled 7 1 2")
    fight.do("Di cast Tidal Lance on Reef Crab 1 rolled 7")
    assert (fight["Reef Crab 1"].hp, pools(fight["Di"])[0]) == (10, 8)


def test_boosts_add_dice_and_a_natural_20_doubles_them(begin):
    fight = begin("teach Tidal Lance to Di")
    fight.do("Di cast Tidal Lance on Brine Stalker plus 2 rolled 20 1 1 1 1")
    assert (fight["Brine Stalker"].hp, pools(fight["Di"])[0]) == (20, 6)


def test_a_save_halves_before_vulnerability_doubles(begin):
    fight = begin("teach Arc to Di")
    fight.do("Reef Crab 1 condition Soaked", "Di cast Arc on Reef Crab 1 and Reef Crab 2 rolled 2 3 15 4")
    assert (fight["Reef Crab 1"].hp, fight["Reef Crab 2"].hp) == (7, 6)


def test_poison_ticks_through_armor_and_a_save_ends_it(begin):
    fight = begin()
    fight.do("Bo condition Poisoned for 2 rounds", "next rolled 3")
    assert (fight["Bo"].hp, "Bo takes 3 from Poisoned." in fight.log) == (19, True)
    fight.do("next rolled 12")
    assert (effects(fight["Bo"]), "Bo shakes off Poisoned." in fight.log) == ([], True)


def test_bleeding_stacks_twice(begin):
    fight = begin()
    fight.do(*["Bo condition Bleeding"] * 3, "next")
    assert fight["Bo"].hp == 18


def test_a_phase_comes_once(begin):
    fight = begin("teach Frenzy to Brine Stalker")
    fight.do("Brine Stalker damage 19")
    assert (fight["Brine Stalker"].hp, effects(fight["Brine Stalker"])) == (17, ["Enraged"])
    assert (order(fight)[-2:], "The water boils." in fight.log) == (["Brine Stalker", "Reef Crab 3"], True)
    fight.do("Brine Stalker damage 5")
    assert (fight["Brine Stalker"].hp, len(fight.state.foes)) == (12, 4)


def test_spines_answer_a_hit(begin):
    fight = begin("teach Spines to Brine Stalker")
    fight.do("Cy attack Brine Stalker rolled 15 4")
    assert (fight["Brine Stalker"].hp, fight["Cy"].hp) == (31, 16)


def test_uses_run_out_until_a_short_rest(begin):
    fight = begin("teach Mending Tide to Ana")
    healed = []
    for _ in range(2):
        fight.do("Ana cast Mending Tide on Di rolled 3")
        healed.append(fight["Di"].hp)
    assert healed == [15, 19]
    assert "until a Short Rest" in fight.refuses("Ana cast Mending Tide on Di rolled 3")
    fight.do("end", "new scene")
    fight.refuses("Ana cast Mending Tide on Di")
    fight.do("short rest", "Ana cast Mending Tide on Di")

"""The words of tests/data/inventions.json, each played with typed dice."""

import json

import pytest
from msgspec.structs import replace

from ebbtide.model.power import Known
from ebbtide.rules.registry import chance_of_success
from tests.inventing import apply, damage, new_condition, new_power, with_library
from tests.party import DATA, party_state
from tests.playing import Playing, changing
from tests.reading import effects, pools

ROUND = ["next"] * 8


@pytest.fixture
def table():
    return Playing(with_library(party_state(), json.loads((DATA / "inventions.json").read_text(encoding="utf-8"))))


def hp(fight, *names):
    return [fight[name].hp for name in names]


def party_hp(fight):
    return hp(fight, "Ana", "Bo", "Cy", "Di", "Ed")


def test_leech_heals_half_of_what_the_weapon_dealt(begin):
    fight = begin("teach Leech to Di")
    fight.do("Di cast Leech on Brine Stalker rolled 15 3 3")
    assert hp(fight, "Brine Stalker", "Di") == [29, 12]


def test_a_miss_is_answered_with_ones_own_weapon_once_a_round(begin):
    fight = begin("teach Riposte to Cy")
    fight.do("Reef Crab 1 attack Cy rolled 2 12 5")
    assert hp(fight, "Reef Crab 1", "Cy") == [5, 18]
    assert "too many" in fight.refuses("Reef Crab 1 attack Cy rolled 2 12 5")


def test_a_taunt_hinders_attacks_on_anyone_but_its_source(begin):
    fight = begin("teach Bellow to Ed")
    fight.do("Ed cast Bellow on Reef Crab 1", "Reef Crab 1 attack Cy rolled 18 4", "Reef Crab 1 attack Ed rolled 18 4")
    assert hp(fight, "Cy", "Ed") == [18, 19]


def test_the_gm_names_a_source(begin):
    fight = begin()
    fight.do("Bo condition Taunted from Reef Crab 2")
    assert fight["Bo"].effects[0].source == fight["Reef Crab 2"].id
    fight.do("Bo attack Reef Crab 1 rolled 18 4", "Bo attack Reef Crab 2 rolled 18 4")
    assert hp(fight, "Reef Crab 1", "Reef Crab 2") == [10, 6]


def test_from_names_a_source_only_before_someones_name(begin):
    fight = begin()
    fight.do("Bo condition Taunted from Ed for 2 rounds", "Bo condition Hidden from view")
    assert [(one.name, one.source) for one in fight["Bo"].effects] == [
        ("Taunted", fight["Ed"].id),
        ("Hidden from view", 0),
    ]


def test_a_mark_adds_its_die_for_its_source_alone_until_another_is_marked(begin):
    fight = begin("teach Mark to Cy")
    fight.do("Cy cast Mark on Brine Stalker", "Cy attack Brine Stalker rolled 15 4 6")
    assert fight["Brine Stalker"].hp == 25
    assert "too many" in fight.refuses("Ed attack Brine Stalker rolled 15 4 6")
    fight.do("Cy cast Mark on Reef Crab 1")
    assert (effects(fight["Brine Stalker"]), effects(fight["Reef Crab 1"])) == ([], ["Quarry"])
    fight.do("Cy stun for 1 round", "next", "next")
    assert effects(fight["Reef Crab 1"]) == []


@pytest.mark.parametrize("line", ["damage 99", "set hp 0", "leave"])
def test_a_grapple_ends_with_the_grappler(begin, line):
    fight = begin("teach Grab to Brine Stalker")
    fight.do("Brine Stalker cast Grab on Bo rolled 15", "Brine Stalker stun for 1 round", *ROUND)
    assert effects(fight["Bo"]) == ["Grappled"]
    fight.do(f"Brine Stalker {line}")
    assert effects(fight["Bo"]) == []


@pytest.mark.parametrize("line", ["Ana cast Bubble on Cy", "Cy temp hp 8"])
def test_temporary_hp_are_lost_first(begin, line):
    fight = begin("teach Bubble to Ana")
    fight.do(line, "Cy temp hp 3")
    assert fight["Cy"].temp_hp == 8
    fight.do("Cy damage 10")
    assert (fight["Cy"].temp_hp, fight["Cy"].hp) == (0, 16)
    fight.do(line, "end")
    assert fight["Cy"].temp_hp == 0


def test_a_step_on_a_failure_is_taken_only_then(begin):
    fight = begin("teach Graze to Ed")
    fight.do("Ed cast Graze on Reef Crab 1 rolled 2", "Ed cast Graze on Reef Crab 2 rolled 15 1")
    assert hp(fight, "Reef Crab 1", "Reef Crab 2") == [9, 7]


def test_a_sneak_attack_joins_the_hit_on_a_target_who_passes_its_test(begin):
    fight = begin("teach Sneak to Cy")
    assert "too many" in fight.refuses("Cy attack Brine Stalker rolled 15 4 3")
    fight.do("Brine Stalker condition Grappled", "Cy attack Brine Stalker rolled 15 4 3")
    assert fight["Brine Stalker"].hp == 28


def test_a_parry_reduces_the_hit(begin):
    fight = begin("teach Parry to Cy")
    fight.do("Reef Crab 1 attack Cy trigger rolled 18 5 4")
    assert (fight["Cy"].hp, pools(fight["Cy"])[2]) == (15, 8)


def test_a_bodyguard_takes_the_hit_and_its_grapple(begin):
    fight = begin("teach Bodyguard to Ed", "teach Grab to Brine Stalker")
    fight.do("Reef Crab 1 attack Cy trigger rolled 18 5")
    assert (hp(fight, "Ed", "Cy"), pools(fight["Ed"])[1]) == ([18, 18], 7)
    fight.do("Brine Stalker cast Grab on Cy trigger rolled 15")
    assert (effects(fight["Ed"]), effects(fight["Cy"])) == (["Grappled"], [])


@pytest.mark.parametrize(("before", "after"), [(0, 7), (7, 8)])
@pytest.mark.parametrize(
    ("meanwhile", "lost"),
    [("damage 10", 5), ("damage 11", 0), ("stun", 0)],
)
def test_a_wind_up_falls_as_its_owners_next_turn_starts_unless_it_is_broken(begin, before, after, meanwhile, lost):
    fight = begin("teach Beam to Brine Stalker")
    whole = party_hp(fight)
    fight.do(*["next"] * before, "Brine Stalker cast Beam", f"Brine Stalker {meanwhile}", *["next"] * (after - 1))
    assert party_hp(fight) == whole
    fight.do("next")
    assert (party_hp(fight), fight["Brine Stalker"].windups) == ([one - lost for one in whole], ())


def test_a_conditions_die_is_added_to_the_roll_and_to_its_odds(begin):
    fight = begin()
    fight.do("Bo condition Blessed")
    # He needs 9 less the d4: 13, 14, 15 or 16 faces of 20.
    assert chance_of_success(fight.state, fight.call("Bo attack Reef Crab 1")) * 80 == 58
    fight.do("Bo attack Reef Crab 1 rolled 7 2 5")
    assert fight["Reef Crab 1"].hp == 5


def test_a_fuse_goes_off_when_it_runs_out_and_not_when_it_is_cleared(begin):
    fight = begin()
    fight.do("Bo condition Fuse for 1 round", *ROUND)
    assert fight["Bo"].hp == 16
    fight.do("Bo condition Fuse for 1 round", "Bo clear Fuse", *ROUND)
    assert fight["Bo"].hp == 16


@pytest.mark.parametrize(("faces", "left"), [("15 1", 4), ("2", 10)])
def test_a_charge_lasts_for_one_attack(begin, faces, left):
    fight = begin()
    fight.do("Bo condition Charged", f"Bo attack Reef Crab 1 rolled {faces}")
    assert (fight["Reef Crab 1"].hp, effects(fight["Bo"])) == (left, [])


def test_a_fork_has_a_most_and_stuns_by_its_margin(begin):
    fight = begin("teach Forked Bolt to Di", "encounter Ambush add Reef Crab")
    assert "at most 3" in fight.refuses("Di cast Forked Bolt on enemies")
    fight.do("Di cast Forked Bolt on Reef Crab 1 and Reef Crab 2 and Reef Crab 3 rolled 3 3 8 9 13")
    crabs = [fight[f"Reef Crab {number}"] for number in (1, 2, 3)]
    assert [(one.hp, effects(one)) for one in crabs] == [(5, ["Stun"]), (5, []), (8, [])]


def test_a_die_picks_the_power_that_is_used(begin):
    fight = begin("teach Wild Tide to Di")
    fight.do("Di cast Wild Tide on Reef Crab 1 rolled 2 15", "Di cast Wild Tide on Reef Crab 2 rolled 1 15 3 3")
    assert (effects(fight["Reef Crab 1"]), fight["Reef Crab 2"].hp) == (["Grappled"], 10 - (7 - 1))


def test_everyone_is_both_sides_but_not_the_owner(begin):
    fight = begin("teach Wave to Di")
    fight.do("Di cast Wave")
    assert (party_hp(fight), hp(fight, "Reef Crab 1", "Brine Stalker")) == ([18, 21, 15, 9, 22], [8, 33])


def test_what_a_condition_stops_does_not_happen(begin):
    stops = new_condition("Gone", stops=["powers", "reactions", "targeting"])
    fight = begin(stops, "teach Wave to Cy", "teach Riposte to Cy", "teach Wave to Reef Crab")
    fight.do("Di condition Festering", "Di heal 5", "Cy condition Gone", "Reef Crab 1 cast Wave")
    assert hp(fight, "Di", "Cy") == [7, 18]
    assert "cannot use powers" in fight.refuses("Cy cast Wave")
    assert "cannot be targeted" in fight.refuses("Reef Crab 1 attack Cy")
    assert "cannot react" in fight.refuses("Cy damage 5 shrug")
    assert "too many" in fight.refuses("Bo attack Cy rolled 2 12 5")


def test_a_condition_grants_a_power_while_it_lasts(begin):
    fight = begin(new_condition("Stormborn", powers=["Spark", "Riposte"]))
    fight.do("Bo condition Stormborn", "Bo cast Spark on Reef Crab 1 rolled 2", "Reef Crab 2 attack Bo rolled 2 12 5")
    assert hp(fight, "Reef Crab 1", "Reef Crab 2") == [8, 5]
    fight.do("Bo clear Stormborn")
    assert fight.refuses("Bo cast Spark on Reef Crab 1")


def test_resisting_all_is_cancelled_by_a_vulnerability(begin):
    fight = begin(new_condition("Misty", resist=["all"], vulnerable=["fire"]))
    fight.do("Cy condition Misty", "Cy damage 6", "Cy damage 6 fire")
    assert fight["Cy"].hp == 18 - 3 - 6


def test_only_and_unless_refuse_a_cast(begin):
    finish = new_power("Finish", damage("9"), only={"below": 50}, unless="Grappled")
    fight = begin(finish, "teach Finish to Bo")
    assert "50% HP" in fight.refuses("Bo cast Finish on Reef Crab 1")
    fight.do("Reef Crab 1 damage 6", "Bo condition Grappled")
    assert "while Bo is Grappled" in fight.refuses("Bo cast Finish on Reef Crab 1")
    fight.do("Bo clear Grappled", "Bo cast Finish")
    assert hp(fight, "Reef Crab 1", "Reef Crab 2") == [0, 10]


@pytest.mark.parametrize(("when", "healed"), [("hit", 10), ("hitting", 10), ("kill", 10), ("miss", 0)])
def test_a_trigger_knows_what_the_hit_took(begin, when, healed):
    fight = begin(new_power("Sip", {"do": "heal", "amount": "dealt"}, when=when, targets="self"), "teach Sip to Di")
    fight.do("Di attack Reef Crab 1 rolled 20 4 4")
    assert fight["Di"].hp == 9 + healed


def test_a_trap_springs_as_each_enemy_starts_their_turn(begin):
    fight = begin(new_power("Barbs", damage("3"), when="enemy turn start", targets="other"), "teach Barbs to Bo")
    fight.do(*["next"] * 6)
    assert hp(fight, "Reef Crab 1", "Reef Crab 2", "Brine Stalker") == [8, 8, 35]


@pytest.mark.parametrize(("face", "left", "borne"), [(15, 33, []), (16, 33, ["Prone"]), (20, 24, ["Prone"])])
def test_steps_may_ask_for_a_face_or_a_critical(begin, face, left, borne):
    steps = damage("3"), damage("3", on="critical"), apply("Prone", **{"if": {"face": "even"}})
    fight = begin(new_power("Trip", *steps, roll={"kind": "attack"}), "teach Trip to Bo")
    fight.do(f"Bo cast Trip on Brine Stalker rolled {face}")
    assert (fight["Brine Stalker"].hp, effects(fight["Brine Stalker"])) == (left, borne)


def test_an_enemy_saves_with_its_stats_and_its_conditions_edge(begin, table):
    table.do(changing(table["Brine Stalker"], stats={"Focus": 4}), new_condition("Wary", saving="advantage"))
    jolt = new_power("Jolt", damage("5"), roll={"kind": "save", "against": 13, "with": "focus"})
    fight = begin(jolt, "teach Jolt to Di")
    fight.do("Brine Stalker condition Wary", "Di cast Jolt on Brine Stalker rolled 2 9")
    assert fight["Brine Stalker"].hp == 35
    fight.do("Di cast Jolt on Brine Stalker rolled 2 8")
    assert fight["Brine Stalker"].hp == 31


@pytest.mark.parametrize(("reaction", "faces", "left"), [("always", "18 5 4", 15), ("never", "18 5", 11)])
def test_a_reaction_that_is_set_is_not_asked_about(begin, table, reaction, faces, left):
    table.do(changing(table["Cy"], powers=(Known("Parry", reaction=reaction),)))
    fight = begin()
    assert "Parry" not in [one.label for one in fight.asks(f"Reef Crab 1 attack Cy rolled {faces}")]
    fight.do(f"Reef Crab 1 attack Cy rolled {faces}")
    assert fight["Cy"].hp == left


@pytest.mark.parametrize(
    "line",
    [
        "Bo attack Reef Crab 1",
        "Bo cast Graze on Reef Crab 1",
        "Bo cast Forked Bolt on Reef Crab 1 rolled 1 1",
        "Bo spell 12",
        "Bo spirit check 12",
        "Bo focus check 12",
        "Bo check 12",
        "Bo save 12",
        "Reef Crab 1 volley Bo",
    ],
)
@pytest.mark.parametrize(("edge", "dice"), [("advantage", "2d20kh1"), ("disadvantage", "2d20kl1")])
def test_every_d20_takes_an_edge_and_a_bonus(begin, line, edge, dice):
    fight = begin("teach Graze to Bo", "teach Forked Bolt to Bo", "Bo set spirit 8")
    plain = fight.asks(line)[0]
    move, rolled, faces = line.partition(" rolled")
    given = fight.asks(f"{move} {edge} bonus 3{rolled}{faces}")[0]
    assert (str(given.dice), given.added) == (dice, plain.added + 3)


def test_what_a_move_sets_off_has_none_of_its_edge(begin):
    fight = begin("teach Riposte to Cy")
    fight.do("Reef Crab 1 attack Cy disadvantage rolled 18 2 12 5")
    assert fight["Reef Crab 1"].hp == 5


def test_powers_that_each_use_many_others_come_to_an_end(begin):
    uses = [new_power(f"Echo {at}", *[{"do": "use", "power": f"Echo {at - 1}"}] * 20) for at in range(1, 8)]
    fight = begin(new_power("Echo 0", damage("1")), *uses, 'teach "Echo 7" to Bo')
    fight.do('Bo cast "Echo 7" on Brine Stalker')
    assert "which is the limit" in fight.log


def test_with_dwindle_alone_a_conditions_die_joins_the_skill_check(table):
    table.state = replace(table.state, party=replace(table.state.party, games=("dwindle",)))
    table.do("Bo condition Blessed", "Bo check 12 rolled 9 3")
    assert "passes" in table.log
    table.do("Bo check 12 rolled 9 2")
    assert "fails" in table.log

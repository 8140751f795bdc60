from fractions import Fraction

import pytest

from ebbtide.model.furnishings import hazard_sentence
from ebbtide.model.library import damage_types
from ebbtide.moves.questions import Choice
from ebbtide.rules.registry import chance_of_success
from ebbtide.views.gist import gist_of
from ebbtide.views.stat_block import stat_block
from tests.inventing import apply, damage, new_condition, new_power, with_library
from tests.party import party_state
from tests.playing import Playing, changing, writing
from tests.reading import effects, pools


def hp(fight, *names):
    return [fight[name].hp for name in names]


def test_every_kind_of_cost_is_paid(begin):
    cost = {"spirit": 1, "focus": 2, "hp": 3, "prism": 1, "spice": 1, "class": 1, "item": "chalk"}
    fight = begin(new_power("Rite", damage("2"), cost=cost), "teach Rite to Ana", "Ana gets Chalk")
    fight.do("stash set prism 2", "stash set spice 1")
    before = fight["Ana"]
    fight.do("Ana cast Rite on Reef Crab 1 rolled 1")
    ana = fight["Ana"]
    assert [was - now for was, now in zip(pools(before), pools(ana), strict=True)] == [1, 0, 2, 0]
    assert (before.hp - ana.hp, ana.gear, fight.state.party.stash) == (3, (), {"Prism": 1})
    assert (before.rank("class", 3) - ana.rank("class", 3), fight.state.fight.drained) == (1, 3)


@pytest.mark.parametrize(
    ("cost", "cause"),
    [
        ({"spirit": 1, "focus": 99}, "99 Focus"),
        ({"spirit": 1, "hp": 22}, "must keep 1"),
        ({"glimmer": 1}, "0 Glimmer"),
        ({"item": "Chalk"}, "Chalk"),
        ({"class": 1}, "Class is spent"),
    ],
)
def test_a_cast_that_cannot_be_paid_for_is_refused_before_any_die(begin, cost, cause):
    fight = begin(new_power("Rite", damage("1d6"), cost=cost), "teach Rite to Bo", "Bo set class rank 0")
    assert cause in fight.refuses("Bo cast Rite")


def test_an_enemy_pays_only_hp(begin):
    fight = begin(new_power("Rite", damage("5"), cost={"spirit": 9, "hp": 4, "class": 1}), "teach Rite to Reef Crab")
    fight.do("Reef Crab 1 cast Rite on Cy")
    assert hp(fight, "Reef Crab 1", "Cy") == [6, 18 - (5 - fight["Cy"].tidal.armor)]


def test_only_a_known_power_is_cast_and_only_at_its_side(begin):
    fight = begin("teach Tidal Lance to Di", "teach Mending Tide to Di", "teach Spines to Di")
    assert "no known power called 'Arc'" in fight.refuses("Di cast Arc")
    assert "by itself" in fight.refuses("Di cast Spines")
    assert "Bo is not one" in fight.refuses("Di cast Tidal Lance on Bo")
    assert "Reef Crab 1 is not one" in fight.refuses("Di cast Mending Tide on Reef Crab 1")
    assert "one enemy" in fight.refuses("Di cast Tidal Lance on Reef Crab 1 and Reef Crab 2")
    assert "cannot boost" in fight.refuses("Di cast Mending Tide on Bo plus 1")


def test_the_target_is_asked_first_and_not_at_all_when_there_is_only_one(begin):
    fight = begin("teach Tidal Lance to Di")
    [question] = fight.asks("Di cast Tidal Lance")
    assert isinstance(question, Choice)
    assert [option.name for option in question.options] == ["Reef Crab 1", "Reef Crab 2", "Brine Stalker"]
    fight.do("Reef Crab 1 and Reef Crab 2 damage 99", "Di cast Tidal Lance rolled 10 1 1")
    assert fight["Brine Stalker"].hp == 30


def test_a_crowd_passes_over_the_fallen_and_saves_in_turn_order(begin):
    fight = begin("teach Ink Cloud to Brine Stalker")
    fight.do("Bo damage 99", "Ana after Ed", "Brine Stalker cast Ink Cloud rolled 1 20 20 20")
    assert [name for name in ("Ana", "Bo", "Cy", "Di", "Ed") if effects(fight[name])] == ["Cy"]


def test_an_attack_power_takes_every_spend_and_offer_for_an_attack(begin):
    fight = begin("teach Venom Bite to Cy")
    fight.do("Cy infusion", "Cy precision", "Cy cast Venom Bite on Brine Stalker aim critical rolled 2 19 3 2")
    assert (fight["Brine Stalker"].hp, effects(fight["Brine Stalker"]), effects(fight["Cy"])) == (25, ["Poisoned"], [])


def test_an_attack_on_several_rolls_each_in_turn_and_a_step_on_self_falls_once(begin):
    steps = damage("1d6"), {"do": "heal", "amount": "1d4", "to": "self"}
    fight = begin(new_power("Sweep", *steps, targets="enemies", roll={"kind": "attack"}), "teach Sweep to Di")
    fight.do("Di cast Sweep rolled 18 4 1 18 6 2")
    assert hp(fight, "Reef Crab 1", "Reef Crab 2", "Brine Stalker", "Di") == [7, 10, 30, 11]
    fight.do("Di cast Sweep rolled 1 1 1")
    assert fight["Di"].hp == 11


def test_parts_meet_their_types_then_armor_once(begin, table):
    table.do(changing(table["Brine Stalker"], resist=("Fire",), immune=("cold",), vulnerabilities=("acid",)))
    steps = damage("5", "fire"), damage("9", "cold"), damage("2", "acid"), damage("1")
    fight = begin(new_power("Prism", *steps), "teach Prism to Di")
    fight.do("Di cast Prism on Brine Stalker")
    assert fight["Brine Stalker"].hp == 35 - (2 + 0 + 4 + 1 - 1)


def test_resisting_and_being_vulnerable_cancel_and_typed_damage_can_be_dealt_by_hand(begin, table):
    table.do(changing(table["Brine Stalker"], vulnerabilities=("fire",)))
    fight = begin()
    fight.do("enemies condition Soaked", "Reef Crab 1 and Brine Stalker damage 7 fire")
    assert hp(fight, "Reef Crab 1", "Brine Stalker") == [8, 29]
    assert "no damage type called 'mud'" in fight.refuses("Bo damage 7 mud")


@pytest.mark.parametrize("written", ["Salt", "salt damage", "Salt.", "acid, cold and salt damage"])
def test_a_vulnerability_that_is_a_type_doubles_it_and_insight_reveals_it(begin, table, written):
    table.do(changing(table["Brine Stalker"], vulnerabilities=(written,), armor=0))
    table.do(changing(table["Reef Crab"], vulnerabilities=("Afraid of salt",), armor=0))
    fight = begin()
    stalker, crab = hp(fight, "Brine Stalker", "Reef Crab 1")
    fight.do("Reef Crab 1 and Brine Stalker damage 3 salt")
    assert hp(fight, "Brine Stalker", "Reef Crab 1") == [stalker - 6, crab - 3]
    assert "afraid of salt" not in damage_types(fight.state)
    assert str(stat_block(fight.state, fight["Brine Stalker"])).lower().count("salt") == 1
    fight.do("Ana insight Brine Stalker")
    assert fight.state.fight.bestiary[fight["Brine Stalker"].enemy].revealed == (written,)


def test_a_weapon_has_a_type(begin, table):
    table.do(writing(table["Cy"], ("weapons", 0, "damage_type"), "lightning"))
    fight = begin()
    fight.do("Brine Stalker condition Soaked", "Cy infusion", "Cy attack Brine Stalker rolled 15 4 3")
    assert fight["Brine Stalker"].hp == 35 - (5 * 2 + 3 - 1)


def test_an_amount_names_its_owners_numbers(begin):
    fight = begin(new_power("Jolt", damage("rank d4 + Tier*2 + focus", piercing=True)), "teach Jolt to Di rank 2")
    di = fight["Di"]
    fight.do("Di cast Jolt on Brine Stalker rolled 1 2")
    assert fight["Brine Stalker"].hp == 35 - (3 + di.tier * 2 + di.tidal.focus_rating)


@pytest.mark.parametrize(
    ("do", "pool", "left"),
    [
        ("drain", "highest", [0, 3, 5, 6]),
        ("drain", "lowest", [0, 1, 5, 8]),
        ("drain", "all", [0, 1, 3, 6]),
        ("restore", "lowest", [2, 3, 5, 8]),
        ("restore", "highest", [0, 3, 7, 8]),
        ("restore", "synergy", [0, 5, 5, 8]),
    ],
)
def test_draining_and_restoring(begin, do, pool, left):
    fight = begin(new_power("Tide", {"do": do, "amount": "2", "pool": pool}, targets="self"), "teach Tide to Bo")
    fight.do("Bo set spirit 0", "Bo set synergy 3", "Bo set focus 5", "Bo set resilience 8", "Bo cast Tide")
    assert list(pools(fight["Bo"])) == left


def test_class_ranks_are_drained_and_half_a_drain_rounds_down(begin):
    steps = {"do": "drain", "amount": "3", "pool": "class"}, apply("Prone")
    roll = {"kind": "save", "against": 10, "half": True}
    fight = begin(new_power("Hush", *steps, roll=roll), "teach Hush to Reef Crab", "Ana set class rank 3")
    fight.do("Reef Crab 1 cast Hush on Ana rolled 10")
    assert (fight["Ana"].rank("class", 3), effects(fight["Ana"])) == (2, [])


def test_a_save_adds_a_stat_and_naturals_decide(begin, table):
    table.do(changing(table["Bo"], stats={"Grit": 30}))
    roll = {"kind": "save", "against": 25, "with": "grit"}
    fight = begin(new_power("Trip", apply("Prone"), targets="chosen", roll=roll), "teach Trip to Reef Crab")
    fight.do("Reef Crab 1 cast Trip on Bo, Cy and Di rolled 2 20 19")
    assert [effects(fight[name]) for name in ("Bo", "Cy", "Di")] == [[], [], ["Prone"]]
    fight.do("Bo set resilience 5", "Reef Crab 1 cast Trip on Bo unbreakable rolled 1")
    assert effects(fight["Bo"]) == ["Unbreakable"]


@pytest.mark.parametrize(
    ("period", "renewed_by"), list(enumerate(["round", "scene", "short rest", "long rest", "session"]))
)
def test_a_longer_period_renews_the_shorter_ones(begin, period, renewed_by):
    fight = begin(new_power("Hum", targets="self", uses={"count": 1, "per": renewed_by}), "teach Hum to Bo")
    fight.do("Bo cast Hum")
    for lines in [["next"] * 8, ["end"], ["short rest"], ["long rest"], ["new session"]][: period + 1]:
        assert "no use of Hum left" in fight.refuses("Bo cast Hum")
        fight.do(*lines)
    fight.do("Bo cast Hum")


def test_the_chance_of_a_cast_is_exact(begin):
    fight = begin("teach Tidal Lance to Di", "teach Arc to Di")
    assert chance_of_success(fight.state, fight.call("Di cast Tidal Lance on Reef Crab 1")) == Fraction(13, 20)
    assert chance_of_success(fight.state, fight.call("Di cast Tidal Lance on Reef Crab 1 boost")) == Fraction(16, 20)
    assert chance_of_success(fight.state, fight.call("Di cast Arc on Reef Crab 1")) == Fraction(12, 20)


def test_the_chance_against_a_save_does_not_count_out_the_damage_dice(begin):
    steps = [damage(dice) for dice in ("20d6", "20d8", "20d10")]
    fight = begin(new_power("Maelstrom", *steps, roll={"kind": "save", "against": 15}), "teach Maelstrom to Di")
    assert chance_of_success(fight.state, fight.call("Di cast Maelstrom on Reef Crab 1")) == Fraction(14, 20)


def test_class_checks_come_after_what_the_power_set_off(begin):
    prickle = new_power("Prickle", damage("1d12", piercing=True), when="damaged", targets="other")
    fight = begin(prickle, "teach Prickle to Reef Crab", new_power("Jab", damage("3"), cost={"class": 1}))
    fight.do("teach Jab to Ana", "Ana set class rank 3", "Ana set hp 20", "Ana cast Jab on Reef Crab 1 rolled 11 2")
    assert (fight["Ana"].hp, fight["Ana"].rank("class", 3)) == (9, 2)


def test_with_dwindle_alone_characters_make_skill_checks_and_enemies_roll_only_amounts():
    table = Playing(with_library(party_state(("dwindle",))))
    table.do(
        "teach Tidal Lance to Di", "teach Arc to Di", "teach Venom Bite to Reef Crab", "improvise", "add Reef Crab"
    )
    table.do(new_condition("Steady", modifies={"checks": 1}), "Di condition Steady")
    table.do("Di cast Tidal Lance skill d6 rolled 9 2 1 1")
    assert (table["Reef Crab"].hp, pools(table["Di"])[0]) == (4, 10)
    table.do("Di cast Arc on Reef Crab rolled 1 2 5")
    assert table["Reef Crab"].hp == 3
    table.do("Reef Crab cast Venom Bite on Cy rolled 4")
    assert (table["Cy"].hp, effects(table["Cy"])) == (14, ["Poisoned"])


@pytest.mark.parametrize("words", ["2 Wealth", "2 Wealth ranks", "2 from their Wealth die", "2 ranks of Wealth"])
def test_a_sentence_drains_wealth_and_a_restore_stops_at_what_was_bought(begin, words):
    fight = begin(f"new power Filch: Drain {words}.", "teach Filch to Reef Crab", "Ana set wealth rank 3")
    fight.do("new power Windfall: Self. Restore 5 Wealth.", "teach Windfall to Ana", "Reef Crab 1 cast Filch on Ana")
    assert (fight["Ana"].rank("wealth", 3), fight.state.fight.drained) == (1, 0)
    assert "loses 2 ranks of Wealth" in fight.log and "Wealth rank 3 → 1" in fight.log
    fight.do("Reef Crab 1 cast Filch on Ana")
    assert fight["Ana"].rank("wealth", 3) == 0
    fight.do("Ana cast Windfall")
    assert fight["Ana"].rank("wealth", 3) == 3


def test_a_card_names_what_is_drained_and_a_hazard_claims_no_wind_up_or_cost(table):
    table.do("new power Toll: Costs 1 Spirit. Winds up for 1 round. All enemies. Drain 1 Wealth.")
    toll = next(one for one in table.state.powers.values() if one.name == "Toll")
    assert "drains 1 Wealth" in gist_of(table.state, table["Bo"], toll, 1)
    assert hazard_sentence(table.state, "Toll") == "All characters. Drain 1 Wealth rank."


def test_the_log_keeps_the_old_name_of_what_is_renamed(table):
    table.do(changing(table["Reef Crab"], name="Rock Crab"))
    assert table.log == "Rename Reef Crab to Rock Crab."
    table.do("clock Flood 4", "clock Flood rename Tide")
    assert table.log.startswith("Flood is now called Tide.")


@pytest.mark.parametrize("heals_first", [False, True])
def test_each_die_is_logged_beside_its_own_step(fight, heals_first):
    steps = [damage("1d6"), {"do": "heal", "amount": "1d4", "to": "self"}][:: -1 if heals_first else 1]
    fight.do(new_power("Sip", *steps, roll={"kind": "save", "against": 30}), "teach Sip to Di", "Di set hp 1")
    fight.do(f"Di cast Sip on Reef Crab 1 rolled {'3 5' if heals_first else '5 3'} 2")
    lines = fight.log.splitlines()
    assert [line.split()[0] for line in lines if "1d4: 3" in line] == ["Di"]
    assert [line.split()[0] for line in lines if "1d6: 5" in line] == ["Reef"]


@pytest.mark.parametrize(("pool", "name"), [("spirit", "Spirit"), ("class", "Class ranks"), ("wealth", "Wealth ranks")])
def test_a_drain_that_finds_nothing_names_what_it_tried(fight, pool, name):
    fight.do(new_power("Sap", {"do": "drain", "amount": "99", "pool": pool}, targets="self"), "teach Sap to Di")
    fight.do("Di cast Sap", "Di cast Sap")
    assert f"has no {name} left to drain" in fight.log

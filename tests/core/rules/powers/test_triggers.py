import pytest

from ebbtide import limits
from ebbtide.loading.standing import visible_effects
from ebbtide.moves.questions import Offer
from tests.inventing import apply, damage, new_condition, new_power
from tests.reading import effects, order, pools, turn

HURT = damage("1", piercing=True)


def shown(fight, name):
    return [effect.name for effect in visible_effects(fight.state, fight[name])]


def test_two_with_spines_do_not_answer_each_other(begin):
    fight = begin("teach Spines to Brine Stalker", "teach Spines to Cy")
    fight.do("Cy attack Brine Stalker rolled 15 4")
    assert (fight["Brine Stalker"].hp, fight["Cy"].hp) == (31, 16)


def test_a_hit_that_armor_stops_or_that_nobody_dealt_sets_off_no_spines(begin):
    fight = begin("teach Spines to Brine Stalker")
    fight.do("Brine Stalker damage 5", "Brine Stalker set armor 9", "Cy attack Brine Stalker rolled 15 4")
    assert fight["Cy"].hp == 18


def test_a_tick_sets_off_a_phase_but_not_damaged(begin):
    yelp = new_power("Yelp", apply("Prone"), when="damaged", targets="self")
    fight = begin(yelp, "teach Yelp to Bo", "teach Frenzy to Bo")
    fight.do("Bo set hp 14", "Bo condition Bleeding", "next")
    assert effects(fight["Bo"]) == ["Bleeding", "Enraged"]
    assert (order(fight)[1:3], fight["Reef Crab 3"].ally) == (["Bo", "Reef Crab 3"], True)
    fight.do("next")
    assert turn(fight) == (1, "Reef Crab 3")


def test_a_summons_after_the_owners_turn_waits_for_the_next_round(begin):
    fight = begin("teach Frenzy to Ana")
    fight.do("next", "Ana set hp 3", *["next"] * 7)
    assert turn(fight) == (2, "Ana Marín")
    fight.do("next")
    assert turn(fight) == (2, "Reef Crab 3")


def test_a_killing_blow_skips_the_phase_and_sets_off_down(begin):
    burst = new_power("Burst", damage("3", piercing=True), when="down", targets="other")
    fight = begin(burst, "teach Burst to Reef Crab", "teach Frenzy to Reef Crab")
    fight.do("Reef Crab 1 set hp 6", "Cy attack Reef Crab 1 rolled 20 6")
    assert (fight["Cy"].hp, len(fight.state.foes)) == (15, 3)
    fight.do("Reef Crab 1 damage 5")
    assert "Burst" not in fight.log


def test_falls_that_revive_and_summon_come_to_an_end(begin):
    steps = (
        {"do": "summon", "enemy": "Reef Crab", "amount": "1"},
        damage("99"),
        {"do": "heal", "amount": "1", "to": "self"},
    )
    fight = begin(new_power("Spite", *steps, when="down", targets="allies"), "teach Spite to Reef Crab")
    fight.do("Reef Crab 1 damage 99")
    assert (fight.log.count("sets off Spite"), len(fight.state.foes)) == (2, 5)


def test_a_summons_stops_at_the_limit(begin, monkeypatch):
    monkeypatch.setattr(limits, "COMBATANTS", 10)
    fight = begin(new_power("Call", {"do": "summon", "enemy": "Reef Crab", "amount": "5"}), "teach Call to Ana")
    fight.do("Ana cast Call")
    assert (len(order(fight)), "3 × Reef Crab cannot come" in fight.log) == (10, True)


def test_a_trigger_with_a_cost_is_an_offer(begin):
    fight = begin(new_power("Barb", HURT, when="hit", targets="other", cost={"focus": 1}), "teach Barb to Cy")
    focus = pools(fight["Cy"])[2]
    [offer] = fight.asks("Cy attack Brine Stalker rolled 15 4")
    assert (type(offer), offer.label, offer.cost) == (Offer, "Barb", "1 Focus")
    fight.do("Cy attack Brine Stalker rolled 15 4", "Cy attack Brine Stalker trigger rolled 15 4")
    assert (fight["Brine Stalker"].hp, pools(fight["Cy"])[2]) == (26, focus - 1)


def test_a_fight_opens_with_its_triggers(begin):
    fight = begin(
        new_power("Roar", apply("Stun", rounds=1), when="fight start", targets="enemies"), "teach Roar to Brine"
    )
    assert turn(fight) == (1, "Reef Crab 1")
    fight.do(*["next"] * 3)
    assert turn(fight) == (2, "Ana Marín")


def test_next_takes_its_faces_in_the_stated_order(begin):
    fight = begin(
        new_condition("Late", tick={"at": "turn end", "steps": [damage("1d4")]}, save={"against": 20}),
        new_condition("Early", tick={"at": "turn start", "steps": [damage("1d8")]}),
        new_power("Parting", damage("1d10"), when="turn end", targets="enemies"),
        new_power("Opening", damage("1d12"), when="turn start", targets="enemies"),
        "teach Parting to Ana",
        "teach Opening to Bo",
        "teach Ink Cloud to Bo",
    )
    fight.do("Bo cast Ink Cloud", "Ana condition Late", "Bo condition Early", "Ana set spirit 0")
    faces, sides = [], []
    while questions := fight.asks(f"next rolled {' '.join(faces)}" if faces else "next"):
        sides += questions[0].dice.sides
        faces.append("1")
    assert sides == [4, 10, 20, 8, 6, 12]


def test_a_boss_ticks_saves_and_recharges_once_a_round(table):
    table.do("teach Ink Cloud to Fold Leviathan", "improvise rolled 20 18 16 14 12", "add Fold Leviathan initiative 1")
    table.do(new_condition("Sore", tick={"steps": [damage("2")]}, save={"against": 99}), "Fold condition Sore")
    table.do("Fold cast Ink Cloud", *["next"] * 4)
    assert "recharging" in table.refuses("Fold cast Ink Cloud")
    full = table["Fold Leviathan"].hp
    table.do("next rolled 4", "next rolled 2")
    for _ in range(3):
        assert table.asks("next") == []
        table.do("next")
    assert (turn(table), table["Fold Leviathan"].hp) == ((2, "Ana Marín"), full - 2)
    table.do(*["next"] * 4, "next rolled 5", "Fold cast Ink Cloud")


def test_a_lost_turn_still_ticks_and_saves_but_sets_off_nothing(begin):
    fight = begin(new_power("Jeer", HURT, when="turn start", targets="enemies"), "teach Jeer to Bo")
    fight.do("Bo condition Swallowed", "Bo condition Bleeding", "next rolled 20")
    assert (turn(fight), fight["Bo"].hp, effects(fight["Bo"])) == ((1, "Cy"), 20, ["Bleeding"])
    assert fight["Brine Stalker"].hp == 35


def test_whoever_a_tick_fells_is_passed_over(begin):
    fight = begin()
    fight.do("Bo set hp 1", "Bo condition Poisoned", "next rolled 2")
    assert turn(fight) == (1, "Cy")


def test_a_power_that_needs_a_phase_waits_for_it(begin):
    fight = begin("teach Frenzy to Brine Stalker", "teach Gulp to Brine Stalker")
    assert "needs Brine Stalker to be Enraged" in fight.refuses("Brine Stalker cast Gulp on Bo")
    fight.do("Brine Stalker damage 19", "Brine Stalker cast Gulp on Bo rolled 18 5")
    assert (effects(fight["Bo"]), fight["Brine Stalker"].hp) == (["Swallowed"], 22)


def test_an_always_power_holds_while_its_owner_stands(begin):
    banner = new_power("Banner", apply("Heartened"), when="always", targets="allies")
    fight = begin(banner, "teach Banner to Ed", "teach Deep Born to Brine Stalker")
    assert [shown(fight, name) for name in ("Ana", "Ed", "Reef Crab 1")] == [["Heartened"], ["Heartened"], []]
    assert "as long as Ed stands" in fight.refuses("Ana clear Heartened")
    fight.do("Ed damage 99", "Brine Stalker prone", "Brine Stalker damage 9 water")
    assert (shown(fight, "Ana"), shown(fight, "Brine Stalker"), fight["Brine Stalker"].hp) == ([], ["Of the Deep"], 35)


def test_until_the_end_of_the_owners_next_turn_outlasts_this_one(begin):
    fight = begin(new_power("Mark", apply("Prone", until="turn end")), "teach Mark to Ana", "teach War Drum to Ana")
    fight.do("Ana cast Mark on Reef Crab 1", "Ana cast War Drum", *["next"] * 7)
    assert (effects(fight["Reef Crab 1"]), effects(fight["Bo"])) == (["Prone"], ["Heartened"])
    fight.do("next")
    assert (effects(fight["Reef Crab 1"]), effects(fight["Bo"])) == (["Prone"], [])
    fight.do("next")
    assert effects(fight["Reef Crab 1"]) == []


@pytest.mark.parametrize(("edge", "turns"), [("start", 5), ("end", 6)])
def test_a_condition_can_last_until_the_targets_own_next_turn(begin, edge, turns):
    fight = begin(f"new power Trip: One enemy. Prone until the {edge} of the target's next turn.", "teach Trip to Ana")
    fight.do("Ana cast Trip on Reef Crab 1", *["next"] * (turns - 1))
    assert effects(fight["Reef Crab 1"]) == ["Prone"]
    fight.do("next")
    assert effects(fight["Reef Crab 1"]) == []


def test_a_line_can_answer_each_time_that_a_question_comes_up(table):
    table.do(new_power("Flurry", damage("9"), when="turn start"), new_power("Echo", damage("8"), when="turn start"))
    table.do("teach Flurry to Reef Crab", "teach Echo to Reef Crab", 'encounter Tide add 1 "Reef Crab"')
    before = table.state
    table.do('start Tide shrug #2 Cy onto "Cy" rolled 1 1 1 1 1 20')
    assert (table["Cy"].hp, table["Cy"].tidal.pools["resilience"].now) == (18 - 9 - 5, 5)
    table.state = before
    table.do("start Tide onto #1 nobody onto #2 Ed rolled 1 1 1 1 1 20")
    assert [one.hp for one in table.state.roster] == [20, 22, 18, 9, 24 - 7]

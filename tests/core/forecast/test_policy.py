"""What the forecast's fighters choose, read from the lines of its replays. Replay itself shows that they are legal."""

import pytest
from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.forecast.run import forecast_encounter, forecast_fight
from ebbtide.model.encounter import Objective, Squad
from ebbtide.model.enemy import Drain
from ebbtide.model.item import own_weapon
from tests.core.forecast.cases import Case, edit, enemy, party, prepare
from tests.core.forecast.replaying import check_replays
from tests.inventing import apply, damage, new_condition, new_power

CRAB = {"evasion": 11}
ELITE = {"role": "elite", "evasion": 5, "armor": 3}
BOSS = {"role": "boss", "evasion": 16, "armor": 1}


def moves(table, encounter, name, style="typical", rounds=1):
    """What they do in the first rounds, without the dice."""
    state = replace(
        table.state,
        party=replace(table.state.party, house_rules=table.state.party.house_rules | {"forecast.round_cap": rounds}),
    )
    lines = check_replays(Case(state, encounter, style, "medium"), replays=1).replays[0].lines
    return [line.removeprefix(f"{name} ").split(" rolled")[0] for line in lines if line.startswith(f"{name} ")]


def dummy(table, damage="0", **fields):
    return prepare(table, Squad(enemy(table, "Dummy", damage, **{"hp": 500} | fields)))


@pytest.mark.parametrize(
    ("style", "foe", "bought"),
    [
        # Ed hits Evasion 11 on an 8, which is 65%; Evasion 16 on a 13, which is 40%; and Evasion 5 on a 2.
        ("thrifty", CRAB, []),
        ("thrifty", BOSS, ["aim"]),
        ("typical", CRAB, ["aim"]),
        ("typical", ELITE, ["infusion", "precision"]),
        ("typical", BOSS, ["aim", "infusion"]),
        ("lavish", {"evasion": 5}, ["aim", "infusion"]),
    ],
)
def test_each_style_readies_what_its_table_says(style, foe, bought):
    table = party("Ed")
    assert moves(table, dummy(table, **foe), "Ed", style)[:-1] == bought


def test_lavish_makes_a_heavy_attack_only_where_it_should_deal_more():
    for evasion, move in ((5, "heavy Dummy elemental"), (21, "attack Dummy")):
        table = party("Ed")
        assert moves(table, dummy(table, evasion=evasion), "Ed", "lavish")[-1].startswith(move)


def test_no_pool_goes_below_the_style_s_floor():
    table = party("Ed", house_rules={"forecast.round_cap": 12})
    encounter = dummy(table, **BOSS)
    for style, left in (("thrifty", 3), ("typical", 1), ("lavish", 0)):
        replay = forecast_encounter(table.state, encounter, fights=1, seed=1, style=style, replays=1).replays[0]
        assert replay.pools["Ed"]["focus"] == left


def test_the_hurt_mend_and_the_unarmed_take_a_stance():
    table = party("Ed")
    table.do("Ed set hp 2")
    edit(table, "Ed", ("weapons",), (own_weapon("Oar", jammed=True),))
    assert moves(table, dummy(table), "Ed") == ["second wind", "shield", "stance enhanced Ed"]


def test_a_custom_spend_is_weighed_by_what_it_does_and_one_that_is_not_played_is_named():
    smite = {"name": "Smite", "pool": "synergy", "cost": 1, "effect": "damage", "dice": "3d6"}
    shout = {"name": "Shout", "pool": "synergy", "cost": 1, "effect": "note"}
    table = party("Ed", house_rules={"tidal.spends.smite": smite, "tidal.spends.shout": shout})
    encounter = prepare(table, Squad(enemy(table, "Dummy", "0", hp=99, **ELITE)), objectives=(Objective("Hold"),))
    assert "smite" in moves(table, encounter, "Ed")
    assert forecast_encounter(table.state, encounter, fights=1).left_out == ("the objective Hold", "the spend Shout")


def test_convergences_are_named_as_left_out_once_they_are_on():
    table = party("Cy", "Ed")
    encounter = dummy(table, hp=1)
    assert forecast_encounter(table.state, encounter, fights=1).left_out == ()
    table.do("preset convergence on")
    assert forecast_encounter(table.state, encounter, fights=1).left_out == ("Convergences",)


def test_a_character_heals_then_buffs_once_then_casts_the_best_damage_that_they_can_afford():
    table = party("Cy", "Ed")
    table.do("Cy set hp 8", "Cy set resilience 0", "Ed set synergy 4", new_condition("Bold", modifies={"saves": 1}))
    powers = [
        new_power("Poke", damage("2"), cost={"synergy": 1}),
        new_power("Slam", damage("20"), cost={"synergy": 1}),
        new_power("Ruin", damage("30"), cost={"synergy": 2}),
        new_power("Rally", apply("Bold", rounds=1), targets="allies"),
        new_power("Balm", {"do": "heal", "amount": "9"}, targets="ally"),
        new_power("Secret", damage("99"), forecast=False),
    ]
    table.do(*powers, *(f"teach {power.args['entity'].name} to Ed" for power in powers))
    encounter = dummy(table, role="elite", evasion=0)
    actions = [move for move in moves(table, encounter, "Ed", rounds=5) if move.startswith(("cast", "attack"))]
    assert actions[:4] == ["cast Balm on Cy", "cast Rally", "cast Ruin on Dummy", "cast Slam on Dummy"]
    assert actions[4].startswith("attack Dummy")
    assert "Secret, which is marked to be left out" in forecast_encounter(table.state, encounter, fights=1).left_out


def test_an_enemy_s_first_action_is_a_power_that_would_change_something_and_then_a_drain():
    table = party("Ed")
    encounter = dummy(table, role="boss", actions=2, drains=(Drain("Sip", amount="1"),))
    table.do(new_condition("Wet", vulnerable=["cold"]), new_power("Splash", apply("Wet")), "teach Splash to Dummy")
    done = [move.split()[0] for move in moves(table, encounter, "Dummy", rounds=2)]
    assert done == ["cast", "attack", "drain", "attack"]


def test_the_causes_add_up_to_what_the_party_lost():
    table = party("Ed", games=("tidal",), house_rules={"forecast.round_cap": 2})
    encounter = dummy(table, role="boss", evasion=0)
    sap = {"do": "drain", "amount": "1", "pool": "synergy"}
    table.do(new_power("Lash", damage("5"), sap), new_power("Wake", sap, when="below", percent=100))
    table.do("teach Lash to Dummy", "teach Wake to Dummy")
    forecast = forecast_encounter(table.state, encounter, fights=200, seed=1)
    # Twice, 5 less 1 Armor is shrugged down to 1, for 1 Resilience, and 1 Synergy is drained.
    assert [(one.power, one.damage, one.drain) for one in forecast.causes] == [("Lash", 2, 4), ("Wake", 0, 1)]
    assert [(one.power, one.rate, one.round) for one in forecast.phases] == [("Wake", 1, 1)]


def test_a_phase_that_has_happened_is_not_said_to_be_out_of_reach():
    table = party("Ed", games=("tidal",), house_rules={"forecast.round_cap": 2})
    dummy(table, role="boss", evasion=0)
    table.do(*(new_power(name, apply("Prone"), when="below", percent=at) for name, at in (("Wake", 99), ("Rage", 1))))
    table.do("teach Wake to Dummy", "teach Rage to Dummy", "start Test level medium")
    for still_to_come in (["Wake", "Rage"], ["Rage"]):
        assert [one.power for one in forecast_fight(table.state, fights=100, seed=1).phases] == still_to_come
        table.do(f"Dummy damage {table.state.foes[0].max_hp // 4}")


def test_the_round_in_which_someone_most_often_falls_is_given():
    table = party("Ed", games=("tidal",))
    encounter = dummy(table)
    table.do("Ed set resilience 0", "Ed set spirit 0", new_power("Lash", damage("10")), "teach Lash to Dummy")
    fate = forecast_encounter(table.state, encounter, fights=50, seed=1).fates[0]
    assert (fate.down_rate, fate.worst_round) == (1, 3)


def test_a_running_fight_is_forecast_the_same_before_and_after_next():
    table = party("Ed")
    table.do("Ed set hp 1")
    prepare(table, Squad(enemy(table, "Ogre", "99", hp=1, accuracy=9)))
    table.do("start Test level medium rolled 1 20", "Ogre attack Ed rolled 1")
    missed = forecast_fight(table.state, seed=1).win_rate
    table.do("next")
    assert missed == pytest.approx(forecast_fight(table.state, seed=1).win_rate, abs=0.01)
    assert missed > 0.9


def test_every_summons_arrives():
    table = party("Ed", house_rules={"forecast.round_cap": 5})
    encounter = dummy(table)
    enemy(table, "Gnat", "0", hp=99)
    table.do(new_power("Swarm", {"do": "summon", "enemy": "Gnat", "amount": "3"}), "teach Swarm to Dummy")
    assert len(check_replays(Case(table.state, encounter), replays=1).replays[0].foes) == 1 + 5 * 3


def test_a_forecast_that_would_take_over_a_minute_is_refused_with_the_size_that_fits():
    table = party("Ed")
    table.do("Ed set max hp 1000000", "Ed set hp 1000000")
    horde = prepare(table, Squad(enemy(table, "Giant", "1d6"), 400))
    with pytest.raises(Refusal, match=r"would take over a minute\. About [\d,]+ fights would fit"):
        forecast_encounter(
            table.state, horde, fights=1_000_000, watch=lambda done: done < 0.01 or pytest.fail("It went on.")
        )


def test_a_shield_is_for_the_hurt():
    table = party("Ed", "Di")
    encounter = dummy(table)
    table.do(new_power("Bubble", {"do": "temp hp", "amount": "8"}, targets="ally"), "teach Bubble to Ed")
    table.do("Di set hp 2", "Ed set initiative 40")
    assert moves(table, encounter, "Ed")[0] == "cast Bubble on Di"


def test_a_taunt_is_cast_only_for_someone_weaker():
    table = party("Ed", "Di")
    encounter = dummy(table)
    table.do(new_condition("Taunted", attacks="disadvantage", scope="others"), new_power("Bellow", apply("Taunted")))
    table.do("teach Bellow to Ed", "Di set hp 2", "Ed set initiative 40")
    assert moves(table, encounter, "Ed")[0] == "cast Bellow on Dummy"
    table.do("Di heal 99")
    assert "cast Bellow on Dummy" not in moves(table, encounter, "Ed")


def test_a_stun_is_kept_for_a_wind_up():
    table = party("Ed")
    encounter = dummy(table, initiative=40)
    table.do(new_power("Daze", apply("Stun", rounds=1)), "teach Daze to Ed")
    assert "cast Daze on Dummy" not in moves(table, encounter, "Ed")
    table.do(new_power("Beam", {"do": "damage", "amount": "5"}, windup=1), "teach Beam to Dummy")
    assert "cast Daze on Dummy" in moves(table, encounter, "Ed")


def test_a_power_that_changes_no_number_is_never_cast_and_is_listed():
    table = party("Ed")
    encounter = dummy(table)
    table.do(new_condition("Wet"), new_power("Splash", apply("Wet")), "teach Splash to Dummy")
    assert [move.split()[0] for move in moves(table, encounter, "Dummy")] == ["attack"]
    assert forecast_encounter(table.state, encounter, fights=1).left_out == ("Splash, which changes no number",)


def test_a_thief_attacks_and_the_forecast_says_that_it_leaves_wealth_out(table):
    encounter = dummy(table, "1")
    table.do("new power Filch: Drain 1 Wealth.", "teach Filch to Dummy")
    done = moves(table, encounter, "Dummy", rounds=2)
    assert [line.split()[0] for line in done] == ["attack", "attack"]
    assert "what Filch does to Wealth" in forecast_encounter(table.state, encounter, fights=10).left_out

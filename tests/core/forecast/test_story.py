import pytest

from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.story import tell_a_fight
from ebbtide.model.encounter import Squad
from tests.core.forecast.cases import crabs, edit, enemy, party, prepare, under_way
from tests.inventing import damage, new_power


def test_a_typical_fight_is_near_the_middle_and_a_bad_one_is_worse():
    state, encounter, *_ = crabs()
    forecast = forecast_encounter(state, encounter, fights=2_000, seed=1)
    typical, bad = (tell_a_fight(state, encounter, bad=bad, seed=1) for bad in (False, True))
    assert forecast.drain_at(0.35) <= typical.rounds[-1].drain <= forecast.drain_at(0.65)
    assert bad.rounds[-1].drain >= forecast.drain_at(0.9) or 0 in bad.replay.hp.values()
    for story in (typical, bad):
        assert [one.number for one in story.rounds] == list(range(1, story.replay.rounds + 1))
        assert {name: hp for name, hp, _ in story.rounds[-1].hp} == story.replay.hp
        assert "is defeated" in story.rounds[-1].turns[-1].text


def test_a_running_fight_is_told_from_where_it_stands():
    state = under_way().state
    story = tell_a_fight(state, None, bad=True, seed=1)
    assert story.rounds[0].number == state.fight.round
    assert {name: hp for name, hp, _ in story.rounds[-1].hp} == story.replay.hp


def test_a_turn_names_its_owner_once_and_a_long_name_is_told_by_its_first_word():
    table = party("Ed", house_rules={"forecast.round_cap": 1})
    encounter = prepare(table, Squad(enemy(table, "Ed's Shade", "0", hp=99, initiative=-30)))
    edit(table, "Ed", ("name",), "Edda of the Drowned Stair")
    opening, first, second = tell_a_fight(table.state, encounter, bad=False, seed=1).rounds[0].turns
    assert [(one.who, one.is_foe) for one in (opening, first, second)] == [
        ("", False),
        ("Edda", False),
        ("Ed's Shade", True),
    ]
    assert second.text.startswith(("Hits Edda.", "Misses Edda."))


def test_a_trigger_that_is_left_out_stays_out_of_the_telling():
    table = party("Ed")
    table.do(new_power("Doom", damage("99"), when="fight start", forecast=False), "teach Doom to Reef Crab")
    encounter = prepare(table, Squad(table["Reef Crab"].id))
    story = tell_a_fight(table.state, encounter, bad=False, seed=1)
    assert story.replay.outcome == "win"
    assert story.rounds[-1].hp[0][1] == story.replay.hp["Ed"] > 0


def test_a_typical_fight_ends_as_most_do_however_narrowly():
    table = party("Ed")
    encounter = prepare(table, Squad(enemy(table, "Ogre", "2d6+5", hp=30, accuracy=8)))
    for story in (tell_a_fight(table.state, encounter, bad=False, seed=seed) for seed in range(3)):
        wins = forecast_encounter(table.state, encounter, fights=400, seed=9).win_rate
        assert 0.5 <= story.alike < 0.9
        assert story.alike == pytest.approx(wins if story.replay.outcome == "win" else 1 - wins, abs=0.1)

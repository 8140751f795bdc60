import pytest

from ebbtide import Refusal
from ebbtide.forecast.day import forecast_day
from ebbtide.forecast.run import forecast_encounter
from ebbtide.model.encounter import DayStep, Hazard, Squad
from ebbtide.moves.move import call
from ebbtide.rules.tidal.difficulty import read_party
from tests.core.forecast.cases import enemy, party, prepare
from tests.inventing import damage, new_power


def plan(table, *steps):
    steps = tuple(DayStep(step) if isinstance(step, str) else DayStep("encounter", step) for step in steps)
    table.do(call("plan day", steps=steps))


def test_a_day_with_no_luck_in_it_is_that_of_the_real_moves():
    """Each fight is one sure blow, but for the cast that has no use left; and every loot roll gives the same."""
    loot = [{"low": 1, "high": 20, "goods": {}, "recovers": "2", "chooses": False}]
    table = party("Ed", house_rules={"tidal.loot": loot})
    table.do(new_power("Smite", damage("99"), cost={"spirit": 2}, uses={"count": 1, "per": "short rest"}))
    table.do(new_power("Toll", damage("50"), cost={"hp": 3, "focus": 1}), "teach Smite to Ed", "teach Toll to Ed")
    hazards = (Hazard("Cold", "highest", "3", repeats=False),)
    fight = prepare(table, Squad(enemy(table, "Log", "0", hp=40)), hazards=hazards)
    plan(table, fight, fight, "short rest", fight)
    day, casts = forecast_day(table.state, days=50, seed=1), []
    for leg in day.legs:
        if leg.step.kind == "encounter":
            assert leg.levels == {read_party(table.state).level: 1}
            lines = forecast_encounter(table.state, fight, fights=1, seed=1, replays=1).replays[0].lines
            casts += [line.split()[2] for line in lines if " cast " in line]
            table.do(*lines, "end", "loot")
        else:
            table.do(leg.step.kind)
        ed = table["Ed"]
        assert leg.after.hp == ed.hp / ed.max_hp
        assert leg.after.pools == {pool: points.now / points.most for pool, points in ed.tidal.pools.items()}
    assert casts == ["Smite", "Toll", "Smite"]


def test_loot_gives_what_its_table_does_on_average():
    table = party("Bo")
    gnat = prepare(table, Squad(enemy(table, "Gnat", "0", hp=1, evasion=0)))
    table.do(call("plan day", steps=(DayStep("encounter", gnat),)))
    (leg,) = forecast_day(table.state, days=4_000, seed=1, style="thrifty").legs
    # Bo's lowest pool is Spirit, at 1 of 8. The third row's 1d6 + 2 is cut off at 7.
    gain = (7 * 1 + 7 * 2.5 + 5 * (3 + 4 + 5 + 6 + 7 + 7) / 6 + 7) / 20
    assert leg.after.pools["spirit"] * 8 == pytest.approx(1 + gain, abs=0.12)
    assert leg.after.pools["focus"] == 1 / 7


def test_a_rest_is_called_for_where_the_party_is_worn_out():
    table = party("Ana", "Ed")
    fight = prepare(table, Squad(table["Reef Crab"].id), hazards=(Hazard("Ebb", "all", "5", repeats=False),))
    plan(table, fight, fight)
    assert [leg.needs_rest for leg in forecast_day(table.state, days=300, seed=1).legs] == [False, True]
    plan(table, fight, "long rest", fight)
    day = forecast_day(table.state, days=300, seed=1)
    assert not any(leg.needs_rest for leg in day.legs)
    assert day.legs[2].levels == {"high": 1}


def test_a_defeat_ends_the_day_even_if_rests_heal():
    table = party("Di")
    doom = prepare(table, Squad(enemy(table, "Doom", "99", hp=999, accuracy=20)))
    plan(table, doom, "long rest", doom)
    day = forecast_day(table.state, days=100, seed=1, heal=True)
    assert [(leg.reached, leg.after.standing) for leg in day.legs] == [(1, 0), (0, 0), (0, 0)]


def test_a_day_needs_an_encounter(table):
    plan(table, "short rest")
    with pytest.raises(Refusal, match="no encounter"):
        forecast_day(table.state)

from random import Random

import numpy as np
import pytest

from ebbtide import Refusal
from ebbtide.forecast.between import read_levels, take_rest
from ebbtide.forecast.day import forecast_day
from ebbtide.forecast.party_resources import Tide
from ebbtide.model.character import POOLS
from ebbtide.model.encounter import DayStep, Hazard, Squad
from ebbtide.model.fight import LEVELS
from ebbtide.moves.move import call
from ebbtide.rules.tidal.difficulty import read_party
from tests.core.forecast.agreement import disagreements
from tests.core.forecast.cases import enemy, party, prepare
from tests.core.forecast.reference import Reference


def plan(table, *steps):
    steps = tuple(DayStep(step) if isinstance(step, str) else DayStep("encounter", step) for step in steps)
    table.do(call("plan day", steps=steps))


def played_day(state, dice):
    reference, figures = Reference(state, "typical", dice), {}
    for index, step in enumerate(state.party.day_plan):
        level = None
        if reference.standing() and step.kind == "encounter":
            reference.do("start", encounter=step.encounter)
            level, ending = reference.state.fight.scaling.level, reference.fight_on()
            reference.do("end")
            if ending == "win":
                reference.do("loot")
        elif reference.standing():
            reference.do(step.kind)
        present, standing = reference.state.present, bool(reference.standing())
        figures |= {(index, one): one == level for one in LEVELS}
        figures |= {(index, "standing"): standing, (index, "hp"): sum(one.hp for one in present)}
        figures |= {(index, pool): standing * sum(one.tidal.pools[pool].now for one in present) for pool in POOLS}
    return figures


def test_a_day_agrees_with_the_real_moves():
    table = party("Cy", "Ed")
    hazards = (Hazard("Cold", "highest", "1d2", "one", repeats=False),)
    fight = prepare(table, Squad(enemy(table, "Eel", "2d6+3", hp=12, accuracy=6)), hazards=hazards)
    plan(table, fight, fight, "short rest", fight)
    dice, present, expected = Random(1), table.state.present, {}
    for index, leg in enumerate(forecast_day(table.state, seed=1).legs):
        after = leg.after
        expected |= {(index, level): leg.levels.get(level, 0) * leg.reached for level in LEVELS}
        expected[index, "standing"] = after.standing
        expected[index, "hp"] = after.hp * after.standing * sum(one.max_hp for one in present)
        for pool in POOLS:
            expected[index, pool] = after.pools[pool] * after.standing * sum(c.tidal.pools[pool].most for c in present)
    assert disagreements([played_day(table.state, dice) for _ in range(300)], expected) == {}


@pytest.mark.parametrize("party_wide", [False, True])
def test_levels_and_rests_are_those_of_play(party_wide):
    rules = {"tidal.difficulty.party_wide": party_wide, "tidal.round_half_up": party_wide}
    dice, seen = Random(1), set()
    for _ in range(60):
        table, (least, most) = party("Bo", "Di", house_rules=rules), dice.choice([(0, 1), (1, 3), (0, 6), (3, 6)])
        table.do(*(f"{name} set {pool} {dice.randint(least, most)}" for name in ("Bo", "Di") for pool in POOLS))
        for rest in ("short", "long", "short"):
            tide, scaling = Tide.of(table.state, table.state.present, 1), read_party(table.state)
            read = [int(one[0]) for one in read_levels(table.state, tide)]
            assert read == [LEVELS.index(scaling.level), scaling.hp_percent, scaling.accuracy]
            seen.add(scaling.level)
            take_rest(table.state, tide, rest, rest == "long", np.array([True]))
            table.do(call(f"{rest} rest", heal=rest == "long"))
            real = Tide.of(table.state, table.state.present, 1)
            assert all((getattr(tide, name) == getattr(real, name)).all() for name in Tide.__struct_fields__)
    assert seen == set(LEVELS)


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

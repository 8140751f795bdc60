"""What Dwindle asks, where it is the only game."""

import pytest

from ebbtide.model.power import Known, Power, PowerRoll, Step
from ebbtide.moves.move import call
from tests.playing import changing, writing


@pytest.fixture
def alone(table):
    table.do("game tidal off", writing(table["Ana"], ("dwindle", "skills"), {"Thief": 3, "Skirmisher": 1}))
    return table


def test_a_purchase_is_counted_aloud(alone):
    answers, said = {}, []
    for _ in range(3):
        (question,) = alone.asks("Ana buy 7", answers)
        answers[question.key] = (4,)
        said.append(question.detail.partition(" · ")[0])
    assert said == ["Check 1 of 7", "Check 2 of 7", "Check 3 of 7"]


def test_the_ten_skills_come_before_bare_dice_and_the_best_is_proposed(alone):
    (question,) = alone.asks("Ana skill")
    assert {option.name for option in question.options[:10]} == set(alone.state.rules.dwindle.skills)
    assert question.default == "Thief"


@pytest.mark.parametrize(("roll", "skill"), [("attack", "Skirmisher"), ("spell", "Thief")])
def test_a_power_starts_on_the_skill_that_fits(alone, roll, skill):
    power = Power(0, "Bolt", roll=PowerRoll(roll, against=12 * (roll == "spell")), steps=(Step("damage", amount="2"),))
    alone.do(call("save", entity=power), changing(alone["Ana"], powers=(Known("Bolt"),)), "improvise", "add Reef Crab")
    assert alone.asks("Ana cast Bolt on Reef Crab")[0].default == skill


def test_a_power_grows_with_the_groups_tier(alone):
    power = Power(0, "Bolt", steps=(Step("damage", amount="tier"),))
    alone.do(call("save", entity=power), changing(alone["Ana"], tier=1, powers=(Known("Bolt"),)), "tier 4", "improvise")
    alone.do("add new Eel hp 10", "Ana cast Bolt on Eel")
    assert alone["Eel"].hp == 10 - 4

"""What Dwindle asks, where it is the only game."""

import pytest

from ebbtide.model.power import Known, Power, PowerRoll, Step
from ebbtide.moves.move import call
from ebbtide.session.new_party import adding_party
from ebbtide.session.powers import powers_on_offer
from ebbtide.session.previews import Previews
from ebbtide.views.sheets.powers import power_lines
from ebbtide.views.stat_block import stat_block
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


def test_a_drain_of_a_pool_is_left_off_the_card_and_the_page(alone):
    drain = Step("drain", "2", pool="spirit")
    powers = Power(0, "Sip", steps=(Step("damage", "1d4"), drain)), Power(0, "Wail", steps=(drain,))
    alone.do(*(call("save", entity=power) for power in powers))
    alone.do(changing(alone["Reef Crab"], powers=(Known("Sip"), Known("Wail"))), "improvise", "add Reef Crab")
    state, [crab] = alone.state, alone.state.foes
    assert [(one.name, one.gist) for one in powers_on_offer(Previews(state), crab.id)] == [("Sip", "1d4")]
    assert [one.text for one in power_lines(state, state.enemies[crab.enemy])] == ["One enemy. 1d4 damage."]


def test_a_new_characters_weapon_is_named_once(alone):
    alone.do(adding_party(alone.state, "Mara"))
    assert stat_block(alone.state, alone["Mara"]).lines[0] == ("Weapon", "1d6")

"""Learning which powers and targets each character favours, from a simulated table."""

from statistics import fmean

import pytest

from ebbtide.forecast.replay import Scribe
from ebbtide.forecast.scenario import prepared_fight
from ebbtide.forecast.wording import habits_in_words
from ebbtide.model.encounter import Squad
from tests.core.forecast.cases import enemy, prepare
from tests.core.forecast.simulated_table import SimulatedTable
from tests.inventing import damage, new_power
from tests.playing import Playing


class WilfulTable(SimulatedTable):
    """Cy casts the feeble Spark in 7 turns of 10 and never the mighty Bolt. Ed always goes for the Ogre."""

    def __init__(self):
        super().__init__(1, ("Cy", "Ed"))
        table = Playing(self.state)
        table.do(new_power("Spark", damage("1")), new_power("Bolt", damage("30")), "teach Spark to Cy")
        ogre, imp = enemy(table, "Ogre", "0", hp=40), enemy(table, "Imp", "0", hp=12)
        self.encounter = prepare(table, Squad(ogre), Squad(imp, 2))
        table.do("teach Bolt to Cy")
        self.state, self.log, self.cy = table.state, [], table["Cy"].id

    def take_turn(self, who):
        foes = sorted((foe for foe in self.state.foes if foe.hp), key=lambda foe: foe.hp)
        if who != self.cy:
            self.do("attack", who=who, target=max(foes, key=lambda foe: foe.max_hp).id)
        elif self.dice.random() < 0.7:
            self.do("cast", who=who, power="Spark", targets=(foes[0].id,))
        else:
            self.do("attack", who=who, target=foes[0].id)


@pytest.fixture(scope="module")
def table():
    table = WilfulTable()
    for _ in range(6):
        table.fight(table.encounter)
    return table


def first_actions(table, habits, name):
    scribe = Scribe(prepared_fight(table.state, table.encounter, "typical", habits, False, None), 1)
    fights = (scribe.replay(number).lines for number in range(60))
    return [
        next(line for line in lines if name in line.split()[0] and (" attack " in line or " cast " in line))
        for lines in fights
    ]


def test_the_forecast_casts_what_they_cast(table):
    assert all("Bolt" in line for line in first_actions(table, None, "Cy"))
    learned = first_actions(table, table.learned().habits, "Cy")
    assert fmean("Spark" in line for line in learned) == pytest.approx(0.7, abs=0.2)
    assert fmean("Bolt" in line for line in learned) < 0.1


def test_the_forecast_goes_for_whom_they_go_for(table):
    assert not any("Ogre" in line for line in first_actions(table, None, "Ed"))
    assert fmean("Ogre" in line for line in first_actions(table, table.learned().habits, "Ed")) > 0.8
    assert fmean("Ogre" in line for line in first_actions(table, table.learned().habits, "Cy")) < 0.2


def test_it_says_what_it_learned(table):
    cy, ed = (words for _, words in habits_in_words(table.state, table.learned()))
    assert "casts Spark" in cy and "never casts Bolt" in cy
    assert "always goes for the toughest enemy" in ed

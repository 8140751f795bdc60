import pytest

from ebbtide.model.encounter import Hazard


@pytest.fixture
def riptide(table, edit):
    table.do("encounter Ambush add Reef Crab")
    edit("Ambush", "hazards", (Hazard("Riptide", amount="2"),))
    return table


def to_the_next_round(table, last_line):
    table.do(*["next"] * 5, last_line)


def test_a_hazard_can_pass_them_by_for_a_round(riptide):
    riptide.do("start Ambush hazard skip")
    assert riptide["Cy"].hp == 18
    to_the_next_round(riptide, "next")
    assert riptide["Cy"].hp == 16


def test_a_hazard_that_is_stopped_ends_for_this_fight_only(riptide):
    riptide.do("start Ambush")
    to_the_next_round(riptide, "next hazard stop")
    to_the_next_round(riptide, "next")
    assert (riptide.state.fight.round, riptide["Cy"].hp) == (3, 16)
    assert riptide["Ambush"].hazards

import pytest

from ebbtide.model.encounter import DayStep
from ebbtide.moves.move import call
from tests.gui.driving import click_row, find, press
from tests.gui.fighting import do, who, whose_turn


def test_the_days_plan_comes_first_as_soon_as_it_changes(window):
    do(window, 'encounter Ambush add "Reef Crab"', 'encounter Hunt add "Brine Stalker"')
    listed = find(window.go("Play"), "Prepared encounters").lines
    assert [line.title for line in listed.rows] == ["Hunt", "Ambush"]
    window.controller.play(call("plan day", steps=(DayStep("encounter", who(window, "Ambush").id),)))
    assert [line.title for line in listed.rows] == ["Ambush", "Hunt"]


@pytest.mark.parametrize("by_mouse", [True, False])
def test_space_passes_the_turn_in_a_fight_started_from_the_list(window, by_mouse):
    do(window, 'encounter Ambush add "Reef Crab"')
    listed = find(window.go("Play"), "Prepared encounters")
    listed.setFocus()
    click_row(listed, 0) if by_mouse else press("Home", "Return")
    press("Return", "R")
    first = whose_turn(window)
    press("Space")
    assert window.controller.state.fight and whose_turn(window) != first

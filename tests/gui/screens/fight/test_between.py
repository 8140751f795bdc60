from ebbtide.model.encounter import DayStep
from ebbtide.moves.move import call
from tests.gui.driving import find
from tests.gui.fighting import do, who


def test_the_days_plan_comes_first_as_soon_as_it_changes(window):
    do(window, 'encounter Ambush add "Reef Crab"', 'encounter Hunt add "Brine Stalker"')
    listed = find(window.go("Play"), "Prepared encounters").lines
    assert [line.title for line in listed.rows] == ["Hunt", "Ambush"]
    window.controller.play(call("plan day", steps=(DayStep("encounter", who(window, "Ambush").id),)))
    assert [line.title for line in listed.rows] == ["Ambush", "Hunt"]

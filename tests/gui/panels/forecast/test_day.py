import pytest
from PySide6.QtWidgets import QApplication

from ebbtide.model.encounter import DayStep
from ebbtide.moves.move import call
from ebbtide_gui.panels.forecast.day import DayPlan
from tests.gui.driving import choose, click, click_row, fill, pick, texts


@pytest.fixture
def day(controller, crabs, shown):
    return shown(DayPlan(controller), 1260, 620)


def kinds(controller):
    return [step.kind for step in controller.state.party.day_plan]


def test_a_day_is_put_in_order_by_clicks(controller, day, settled, qtmodeltester):
    qtmodeltester.check(day.steps.model())
    assert "Add the day's encounters" in texts(day)
    click(day, "Encounter")
    pick(QApplication.activePopupWidget(), "<b>Crabs</b>")
    click(day, "Short Rest")
    click(day, "Long Rest")
    click(day, "Earlier")
    assert kinds(controller) == ["encounter", "long rest", "short rest"]
    assert settled(day).steps.topLevelItem(1).text(5) == "100%"
    click_row(day.steps, 0)
    click(day, "Later")
    click_row(day.steps, 2)
    click(day, "Remove")
    assert kinds(controller) == ["long rest", "encounter"]
    assert settled(day).steps.topLevelItem(1).text(1) == "High 100%"
    controller.undo()
    assert day.steps.topLevelItemCount() == 3


def test_it_says_where_a_rest_is_needed_and_adds_it(controller, crabs, day, settled):
    controller.play(call("plan day", steps=(DayStep("encounter", crabs),) * 2))
    choose(day, "Spending", "Lavish")
    assert "needs a rest before <b>Crabs</b>" in texts(settled(day))
    click(day, "Add the rest")
    assert kinds(controller) == ["encounter", "short rest", "encounter"]
    assert "No further rest" in texts(settled(day))


def test_a_day_that_nobody_survives_is_still_drawn(controller, crabs, day, settled):
    controller.run_line('encounter "<b>Crabs</b>" add 3 "Fold Leviathan"')
    controller.play(call("plan day", steps=(DayStep("encounter", crabs),) * 2))
    assert "lasts the day 0% of the time" in texts(settled(day))
    assert day.steps.topLevelItem(1).text(1) == "Never reached"


def test_dwindle_alone_gets_the_day_in_ranks(controller, crabs, day, settled):
    controller.run_line("game tidal off")
    controller.play(call("plan day", steps=(DayStep("encounter", crabs),)))
    assert settled(day).steps.headerItem().text(5) == "Ranks left"
    assert [line.name for line in day.table.lines] == ["Class", "Armor", "HP"]
    assert day.table.bars[1] < day.table.bars[0]


def test_a_campaign_keeps_several_plans(controller, day):
    def from_the_menu(item):
        click(day, "Plans")
        pick(QApplication.activePopupWidget(), item)

    click(day, "Short Rest")
    from_the_menu("New plan")
    fill(day, "Name of the day plan", "By sea")
    click(day, "Long Rest")
    assert kinds(controller) == ["long rest"]
    from_the_menu("The day")
    assert (kinds(controller), day.steps.topLevelItemCount()) == (["short rest"], 1)
    from_the_menu("Delete this plan")
    assert (day.names.name.text(), kinds(controller)) == ("By sea", ["long rest"])

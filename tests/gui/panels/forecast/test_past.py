from ebbtide_gui.panels.forecast.past import PastFights
from tests.gui.driving import texts


def test_each_past_fight_stands_beside_the_forecast_that_it_would_have_had(controller, shown, settled, fought):
    page = settled(shown(PastFights(controller), 900, 560))
    assert "No fight has ended yet" in texts(page)
    fought(4)
    controller.apply(lambda campaign: [campaign.do(line) for line in ("improvise", "end")])
    unprepared, latest, *earlier = settled(page).strips.accessibleDescription().split(". ")
    assert unprepared == "Unprepared fight: 0% real, No forecast"
    # One point is far less than four crabs should cost.
    assert latest.startswith("<b>Crabs</b>: 0.7% real, below it, Table: ")
    assert [", Typical: " in one for one in earlier] == [True] * 3
    assert "in 0 of 4 fights" in texts(page)
    assert "measured on simulated tables only" in texts(page)

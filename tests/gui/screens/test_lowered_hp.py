from ebbtide.views.player_view import player_view
from ebbtide_gui.screens.fight.order import OrderView
from tests.gui.driving import find
from tests.gui.fighting import do, who


def test_a_lowered_maximum_is_shown_on_the_sheet_in_the_order_and_to_the_players(window):
    most = who(window, "Bo").max_hp
    do(window, "new condition Withered: -4 maximum HP.", "Bo condition Withered")
    (row,) = (one for one in window.go("Play").findChild(OrderView).rows.rows if one.name == "Bo")
    (hero,) = (one for one in player_view(window.controller.state).party if one.name == "Bo")
    assert (row.shown.max_hp, hero.hp.most) == (most - 4, most - 4)
    window.controller.show("Roster", who(window, "Bo"))
    assert find(window, f"HP: maximum lowered to {most - 4}").isVisible()
    assert find(window, "Max HP").value() == most

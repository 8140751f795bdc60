import pytest

from ebbtide_gui.widgets.theme import px
from tests.gui.driving import find
from tests.gui.fighting import do, start_ambush
from tests.gui.inspecting import settle


@pytest.mark.parametrize(("fallen", "words"), [("enemies", "no enemy stands"), ("party", "no character stands")])
def test_a_decided_fight_says_so_and_spells_out_how_to_end_it(window, fallen, words):
    fight = start_ambush(window)
    window.resize(px(1090), 700)
    settle()
    end = find(fight, "End and loot")
    assert end.width() < end.whole_width()
    do(window, f"{fallen} damage 999")
    settle()
    assert words in fight.header.status.toolTip() and end.width() >= end.whole_width()

import pytest

from ebbtide_gui.dialogs.dice.tray import show_dice_tray
from tests.gui.driving import click, fill, find, open_dialog, press, texts, type_text
from tests.gui.inspecting import settle


@pytest.fixture
def tray(window):
    press("Ctrl+D")
    return open_dialog(window)


def logged(window):
    return [str(line) for entry in window.controller.campaign.recent(9) for line in entry.lines]


def test_the_whole_chart_is_in_sight(tray):
    settle()
    chart = find(tray, "The chance of each total")
    assert chart.visibleRegion().boundingRect() == chart.rect()


def test_real_faces_are_summed_and_logged(window, tray):
    type_text("2d6 + 3\t45\n")
    assert logged(window) == ["2d6+3 rolls 12. 4 5"]
    assert (find(tray, "Total").text(), "28% of rolls reach this" in texts(tray)) == ("12", True)
    type_text("=5\n")
    assert logged(window)[0] == "2d6+3 rolls 5."


@pytest.mark.parametrize(
    ("typed", "said"), [("7 1", "A d6 cannot show 7."), ("4", "takes 2 faces"), ("=13", "2 to 12")]
)
def test_impossible_faces_are_refused_in_place(window, tray, typed, said):
    type_text(f"2d6\t{typed}\n")
    assert (said in texts(tray), logged(window), window.controller.pending) == (True, [], None)


def test_enter_rolls_and_the_tray_opens_on_the_last_dice(window, tray):
    type_text("-1d4\n")
    (throw,) = window.controller.campaign.next_undo().throws
    assert find(tray, "Total").text() == str(-throw.faces[0])
    press("Esc")
    assert find(show_dice_tray(window.controller, window), "Dice").text() == "-1d4"


def test_a_mistake_is_marked_where_it_is_and_nothing_rolls(window, tray):
    type_text("2d6+q\n")
    assert (find(tray, "Dice").mistake, "At character 5" in texts(tray), logged(window)) == (4, True, [])
    press("Backspace", "1")
    assert find(tray, "Dice").mistake is None


def test_clicking_dice_builds_the_expression(tray):
    for die in ("d6", "d6", "d4"):
        click(tray, die)
    assert find(tray, "Dice").text() == "2d6+1d4"


@pytest.mark.parametrize(("aim", "chance"), [(11, "75%"), (20, "10%"), (21, "0%"), (0, "100%")])
def test_the_chance_of_at_least_a_number(tray, aim, chance):
    type_text("2d20kh1")
    fill(tray, "At least", aim)
    assert find(tray, "The chance of each total").accessibleDescription().endswith(f"at least {aim}: {chance}")


def test_slow_odds_wait_for_a_click_and_dice_past_the_limit_still_roll(window, tray):
    type_text("170d6")
    click(tray, "Work out the odds")
    assert "mean 595" in texts(tray)
    fill(tray, "Dice", "1000d1000")
    click(tray, "Roll for me")
    assert ("past the limit" in texts(tray), len(window.controller.campaign.next_undo().throws[0].faces)) == (
        True,
        1000,
    )

from tests.gui.driving import click, find, open_dialog, texts
from tests.gui.fighting import do, points, who


def test_a_rest_is_previewed_and_taken_by_those_chosen(window):
    click(window, "Rest")
    dialog = open_dialog(window)
    assert "Spirit 1 → 5 · Synergy 1 → 3 · Focus 1 → 4 · Resilience 1 → 8" in texts(dialog)
    assert points(window, "Bo", "spirit") == 1
    click(dialog, "Di")
    click(dialog, "Also heal to full HP")
    click(dialog, "Rest")
    assert (points(window, "Bo", "spirit"), who(window, "Bo").hp) == (5, 26)
    assert (points(window, "Di", "focus"), who(window, "Di").hp) == (4, 9)


def test_a_fruit_feeds_one_and_must_be_owned(window):
    do(window, 'stash set "Iron Mango" 1')
    click(window, "Rest")
    dialog = open_dialog(window)
    click(dialog, "Golden Fig")
    click(dialog, "Bo")
    assert not find(dialog, "Eat").isEnabled()
    click(dialog, "Iron Mango")
    click(dialog, "Eat")
    assert [points(window, "Bo", pool) for pool in ("spirit", "focus", "resilience")] == [1, 7, 8]
    assert points(window, "Di", "focus") == 4
    assert window.controller.state.party.goods == {}

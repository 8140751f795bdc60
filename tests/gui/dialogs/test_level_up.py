from ebbtide.model.library import library_of
from tests.gui.driving import choose, click, fill, find, open_dialog, press, texts
from tests.gui.fighting import do, who

JAB = "Jab: One enemy. 1d4 damage."


def opened(window):
    do(window, f"new power {JAB}", "new power Gnaw: 1d6 damage.", "teach Gnaw to Reef Crab")
    click(window.go("Roster"), "Level up")
    return open_dialog(window)


def test_the_party_levels_up_as_one_undo(window):
    dialog = opened(window)
    before, bo, ed = window.controller.state, who(window, "Bo"), who(window, "Ed")
    fill(dialog, "Max HP of Bo", bo.max_hp + 4)
    choose(dialog, "Power for Bo", JAB)
    assert "One enemy. 1d4 damage." in texts(dialog).splitlines()
    net = next(words for name, words in find(dialog, "Power for Cy").options if name == "Weighted Net")
    choose(dialog, "Power for Cy", net)
    click(dialog, "Ed")
    click(dialog, "Level up")
    state = window.controller.state
    assert [one.tier - before.characters[one.id].tier for one in state.present] == [1, 1, 1, 1, 0]
    assert (who(window, "Bo").hp, who(window, "Bo").max_hp, who(window, "Ed")) == (bo.hp + 4, bo.max_hp + 4, ed)
    assert [who(window, name).powers[-1].name for name in ("Bo", "Cy")] == ["Jab", "Weighted Net"]
    assert library_of(state).condition("Entangled")
    window.activateWindow()
    press("Ctrl+Z")
    assert (window.controller.state.characters, window.controller.state.powers) == (before.characters, before.powers)


def test_powers_for_enemies_are_not_offered(window):
    offered = {name for name, _ in find(opened(window), "Power for Bo").options}
    assert "Jab" in offered
    assert offered.isdisjoint({"Gnaw", "Death Knell"})

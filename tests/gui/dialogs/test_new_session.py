from tests.gui.driving import click, open_dialog, pick, texts
from tests.gui.fighting import do, who


def test_a_game_session_takes_attendance_and_shows_what_is_open(window):
    do(window, "Ana buy 7 debt from Pell rolled 4 1 3 2", "stash set prism 3", "Cy forge rolled 2 50", "Ed absent")
    pick(window.menuBar(), "Campaign", "New game session…")
    dialog = open_dialog(window)
    assert "Ana Marín owes Pell 3 checks." in texts(dialog)
    assert "Cy's Spine bow is Jammed." in texts(dialog)
    click(dialog, "Cy")
    click(dialog, "Ed")
    assert "Jammed" not in texts(dialog)
    click(dialog, "Begin")
    assert [one.name for one in window.controller.state.present] == ["Ana Marín", "Bo", "Di", "Ed"]
    assert (window.controller.state.party.session, who(window, "Di").dwindle.ranks["class"].now) == (2, 3)

import pytest

from ebbtide_gui.roster.workspace import RosterWorkspace


@pytest.fixture
def roster(qtbot, controller):
    """The Roster alone, at the size that it has in a window of 1366×768, showing Ana."""
    roster = RosterWorkspace(controller)
    qtbot.addWidget(roster)
    roster.resize(1280, 640)
    with qtbot.waitActive(roster):
        roster.show()
        roster.activateWindow()
    return roster

import pytest

from ebbtide_gui.screens.roster.workspace import RosterWorkspace
from tests.gui.driving import shown


@pytest.fixture
def roster(qtbot, controller):
    """The Roster alone, at the size that it has in a window of 1366×768, showing Ana."""
    return shown(qtbot, RosterWorkspace(controller))

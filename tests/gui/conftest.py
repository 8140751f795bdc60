from functools import partialmethod

import pytest
from pytestqt.qtbot import QtBot

from ebbtide_gui.panels.forecast import choices
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.services.event_guard import guard_overrides
from ebbtide_gui.shell import campaign_view
from ebbtide_gui.widgets import files, waiting
from ebbtide_gui.widgets.theme import apply_theme
from tests.gui.driving import shown_window

# pytest-qt gives up after five seconds, which a busy machine can take over anything.
for wait in ("waitActive", "waitExposed", "waitSignal", "waitUntil"):
    setattr(QtBot, wait, partialmethod(getattr(QtBot, wait), timeout=60_000))


@pytest.fixture(autouse=True)
def themed(qapp):
    # So that a fault in an override fails one test, and does not end the run.
    guard_overrides()
    apply_theme("dark")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Or whether a progress box takes the keys, or a notice still shows, would depend on how busy the machine is."""
    monkeypatch.setattr(waiting, "_AT_ONCE_SECONDS", 60)
    monkeypatch.setattr(campaign_view, "_NOTICE_MS", 600_000)


@pytest.fixture(autouse=True)
def fewer_fights(monkeypatch):
    """Prep and the Story forecast whatever they show. Outside the forecast's own tests, a rough figure will do."""
    monkeypatch.setattr(choices, "_COUNTS", (50, 500, *choices._COUNTS[2:]))
    monkeypatch.setattr("ebbtide_gui.panels.story.forecasts._FIGHTS", 50)


@pytest.fixture
def controller(campaign):
    """On the party of tests/data. `controller.notices` collects what the GM would be told."""
    controller = Controller(campaign)
    controller.dice.seed(1)
    controller.notices = notices = []
    controller.noticed.connect(lambda message, refusal: notices.append(message))
    yield controller
    # It has no parent, and must not be left for the collector to free on a task's thread.
    controller.deleteLater()


@pytest.fixture
def window(qtbot, campaign):
    """The real window at 1366×768, on the party of tests/data. Its controller is `window.controller`."""
    window = shown_window(qtbot)
    window.show_campaign(campaign)
    window.controller.dice.seed(1)
    yield window
    window.close()


@pytest.fixture
def choose_file(monkeypatch):
    """`choose_file(path)` is what the GM picks in the system's next file dialog. Any other such dialog fails."""
    chosen = []
    for name in ("ask_open", "ask_save", "ask_folder"):
        monkeypatch.setattr(files, name, lambda *arguments: chosen.pop(0))
    return chosen.append

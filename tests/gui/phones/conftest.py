import pytest

from tests.browsing import Handset, chromium
from tests.gui.hosting import aside, close_panel, scan, turn_on


class Player:
    """A handset, each of whose methods is run on the browser's thread."""

    def __init__(self, *arguments, **options):
        self.handset = aside(Handset, *arguments, **options)

    def __getattr__(self, name):
        return lambda *arguments: aside(getattr(self.handset, name), *arguments)


@pytest.fixture(scope="module")
def browser(qapp):
    """It lives on another thread, so that the window goes on working while a page is waited for."""
    opening = chromium()
    yield aside(opening.__enter__)
    aside(opening.__exit__, None, None, None)


@pytest.fixture
def join(window, browser):
    players = []

    def join(*names, **options):
        panel = turn_on(window)
        players.extend(Player(browser, scan(panel, name), **options) for name in names)
        close_panel(window, panel)
        return players

    yield join
    for player in players:
        player.close()

import pytest

from tests.browsing import chromium
from tests.gui.hosting import aside


@pytest.fixture(scope="module")
def browser(qapp):
    """It lives on another thread, so that the window goes on working while a page is waited for."""
    opening = chromium()
    yield aside(opening.__enter__)
    aside(opening.__exit__, None, None, None)

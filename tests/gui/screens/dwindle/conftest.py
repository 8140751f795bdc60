import pytest


@pytest.fixture
def screen(window):
    """The Dwindle screen in the real window, showing Ana: Class 3, Armor 1, Contacts 3, Preparation 1, Wealth 2."""
    return window.go("Dwindle")

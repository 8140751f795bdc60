import pytest

from tests.gui.fighting import do


@pytest.fixture
def stocked(window):
    """The window, with three items in the library and a shop that sells two of them."""
    do(
        window,
        "new item Kelp Tonic: Costs 4 Common. Used up. Use: Self. Heal 1d6 + 2.",
        "new item Pearl Ring: Costs 2 Prism. While worn: +1 Evasion.",
        "new item Eel Wand: 2 charges a Long Rest. Use: One enemy. 1d4 lightning damage.",
        "new shop Wet Market",
        "stock 3 Kelp Tonic in Wet Market",
        "stock Pearl Ring in Wet Market",
    )
    return window

import pytest

from ebbtide_gui.panels.result_card import ResultCard, fitted
from tests.gui.fighting import do, start_ambush

USES, ANA, SUM, BO = ("", "0 uses left"), ("Ana takes 1.", ""), ("", "HP 10 → 9"), ("Bo takes 2.", "HP 10 → 8")


@pytest.mark.parametrize(
    ("room", "shown"),
    [(4, [USES, ANA, SUM, BO]), (3, [ANA, SUM, BO]), (2, [ANA, BO]), (1, [("… Bo takes 2.", "HP 10 → 8")]), (0, [])],
)
def test_in_little_room_what_happened_outlasts_the_sums(room, shown):
    assert fitted([USES, ANA, SUM, BO], room) == shown


def test_the_lines_left_out_are_counted():
    assert fitted([ANA] * 4 + [BO], 3) == [("", "… 3 more lines in the Log"), ANA, BO]


@pytest.mark.parametrize(
    ("line", "headline"),
    [
        ("Ana buy 7 for a skiff rolled 4 1 3 2", "Ana Marín does not buy a skiff"),
        ("Ana buy 7 for a skiff debt rolled 4 1 3 2", "Ana Marín goes into debt for a skiff"),
        ("Ana buy 3 for a skiff rolled 4 1 3", "Ana Marín pays 3 checks for a skiff"),
    ],
)
def test_the_headline_says_what_came_of_the_move(window, line, headline):
    fight = start_ambush(window)
    do(window, line)
    assert fight.findChild(ResultCard).result.headline == headline

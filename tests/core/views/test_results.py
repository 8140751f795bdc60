"""The card for the last move."""

import pytest

from ebbtide.views.results import result_of
from tests.inventing import damage, new_power


@pytest.mark.parametrize(
    ("whom", "shown"),
    [
        ("Bo, Cy", ["Bo", "Cy"]),
        ("Bo, Cy, Di", ["Each of Bo, Cy and Di"]),
        ("enemies", ["Each of Reef Crab 1, Reef Crab 2 and 7 others"]),
    ],
)
def test_the_same_news_of_many_is_one_line(campaign, whom, shown):
    for line in ("encounter Nest add 9 Reef Crab", "start Nest", f"{whom} condition Prone for 2 rounds"):
        campaign.do(line)
    lines = result_of(campaign.recent(1)[0]).lines
    assert list(map(str, lines)) == [f"{who} is Prone for 2 rounds." for who in shown]


def test_a_clock_that_fills_is_told_last_where_a_short_card_keeps_it(campaign):
    campaign.do("clock Tide 2")
    campaign.play(new_power("Surge", {"do": "tick", "amount": "2", "clock": "Tide"}, damage("1"), targets="enemies"))
    for line in ("teach Surge to Ana", "encounter Nest add 2 Reef Crab", "start Nest", "Ana cast Surge"):
        campaign.do(line)
    [entry] = campaign.recent(1)
    assert entry.lines[-1].who == "Reef Crab 2"
    assert str(result_of(entry).lines[-1]) == "Tide is full: 2 of 2."

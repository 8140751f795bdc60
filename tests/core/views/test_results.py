"""The card for the last move."""

import pytest

from ebbtide.views.results import result_of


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

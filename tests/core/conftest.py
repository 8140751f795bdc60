import pytest


@pytest.fixture
def begin(table):
    """`begin("teach Arc to Di")` preps, then starts: Ana, Bo, Cy, Di, Ed, two Reef Crabs and a Brine Stalker."""

    def start(*prep):
        table.do(*prep, "encounter Ambush add 2 Reef Crab", "encounter Ambush add Brine Stalker")
        table.do("start Ambush level medium rolled 20 18 16 14 12 10 5")
        return table

    return start

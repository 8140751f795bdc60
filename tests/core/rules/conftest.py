import pytest

from ebbtide.moves.move import call
from tests.playing import writing


@pytest.fixture
def fight(table):
    """Ana, Bo, Cy, Di, Ed, Reef Crab 1 and Reef Crab 2, in that order and as written. It is Ana's turn."""
    table.do("encounter Ambush add 2 Reef Crab", "start Ambush level medium rolled 20 18 16 14 12 10")
    return table


@pytest.fixture
def edit(table):
    """`edit("Ana", "tidal.species_bonus", 2)` changes a thing as its editor would."""
    return lambda name, path, value: table.do(writing(table[name], tuple(path.split(".")), value))


@pytest.fixture
def house(table):
    """`house("tidal.round_half_up", True)` adds a house rule."""
    return lambda path, value: table.do(call("house rules", house_rules=table.state.party.house_rules | {path: value}))

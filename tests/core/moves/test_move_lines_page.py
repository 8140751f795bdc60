import re

import pytest

from ebbtide.rules.registry import registry_of
from tests.party import party_state
from tests.staging import EXAMPLES, PAGE, staged

REGISTRY = registry_of(party_state())
BEFORE = {
    "close shop": ("open shop Pell's Stall",),
    "treasure take": ("enemies damage 999",),
    "converge": ("preset convergence on",),
    "plot spend": ("plot set 1",),
    "unshare": ("handout The Bell",),
    "put away": ("handout The Bell",),
    "encounter … place": ("encounter Reef Ambush zone Shoal",),
    **dict.fromkeys(("zone", "move", "move together", "place", "hide zone"), ("zone Dock, Deck",)),
    "reveal zone": ("zone Dock", "zone Cave hidden"),
    "resume": ("pause",),
    "bestiary keep": ("add new Eel",),
    "reinforcements": ("encounter Rearguard add Reef Crab round 3", "add encounter Rearguard"),
}


def test_the_page_has_every_typed_move():
    assert EXAMPLES.keys() == {move.name for move in REGISTRY.moves.values() if move.typed}


def test_the_page_has_every_offer():
    assert REGISTRY.grammar.offers.keys() <= set(re.findall(r"`(\w+)", PAGE.partition("## Offers")[2]))


@pytest.mark.parametrize(("name", "example"), EXAMPLES.items())
def test_each_example_plays_its_move(name, example):
    table = staged(fighting=name not in ("start", "improvise", "new scene"))
    table.do(*BEFORE.get(name, ()))
    assert table.call(example).move == name
    table.do(example)
    assert table.log


def test_the_examples_for_dwindle_alone_play_in_turn():
    table = staged()
    table.do("game tidal off")
    lines = re.search(r"### With Dwindle alone.*?```\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    own = registry_of(table.state).moves.keys() - REGISTRY.moves.keys()
    played = set()
    for line in lines:
        played.add(table.call(line).move)
        table.do(line)
    assert played == {"attack", *own}

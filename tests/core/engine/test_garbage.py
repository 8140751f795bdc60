"""A move that is only previewed leaves no fighters for the garbage collector."""

import gc

import pytest

from ebbtide.engine.fighter import Fighter
from ebbtide.moves.move import call
from ebbtide.session.previews import Previews


def fighters_alive(named):
    return sum(type(one) is Fighter and one.sheet.name == named for one in gc.get_objects())


@pytest.mark.parametrize("preview", [Previews.barred, Previews.chance, Previews.questions])
def test_a_preview_frees_the_fighters_at_once(table, preview):
    table.do("improvise level medium rolled 5 4 3 2 1", "add Reef Crab")
    state = table.state
    attack = call("attack", who=state.present[0].id, target=state.foes[0].id)
    bystander = state.present[-1].name
    previews = Previews(state)
    preview(previews, attack)
    gc.collect()
    before = fighters_alive(bystander)
    preview(previews, attack)
    assert fighters_alive(bystander) == before

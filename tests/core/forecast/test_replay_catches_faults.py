"""Each fault is put into the storing of a move, and replay must fail where without it replay passes."""

import pytest
from msgspec.structs import replace

from ebbtide.loading import loaded
from ebbtide.model.effect import Until
from tests.core.forecast.cases import CASES
from tests.core.forecast.replaying import check_replays


def uses_are_forgotten(one):
    return replace(one, used={})


def timers_are_lost(one):
    return replace(one, effects=tuple(replace(effect, until=Until("scene")) for effect in one.effects))


def effects_are_lost(one):
    return replace(one, effects=())


@pytest.mark.parametrize("fault", [timers_are_lost, effects_are_lost, uses_are_forgotten])
def test_replay_catches_that(fault, monkeypatch):
    case, store = CASES["sample_raid"](), loaded._updated
    check_replays(case, replays=1)
    monkeypatch.setattr(loaded, "_updated", lambda *args: fault(store(*args)))
    with pytest.raises(AssertionError):
        check_replays(case, replays=1)

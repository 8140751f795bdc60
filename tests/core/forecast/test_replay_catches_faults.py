"""Each fault is put into the array engine, and replay must fail where without it replay passes."""

import numpy as np
import pytest

from ebbtide.forecast.batch import attacks, opening
from ebbtide.forecast.batch.engine import _Turns
from ebbtide.forecast.tactics import Tactics
from ebbtide.model.encounter import Squad
from tests.core.forecast.cases import Case, enemy, party, prepare
from tests.core.forecast.replaying import check_replays

SMITE = {"name": "Smite", "pool": "spirit", "cost": 5, "effect": "damage", "dice": "3d6"}


def duel(house_rules=None, **ogre):
    table = party("Ed", house_rules=house_rules)
    return table, prepare(table, Squad(enemy(table, "Ogre", **{"hp": 30} | ogre)))


def a_bought_custom_spend_is_overlooked(monkeypatch):
    table, encounter = duel({"tidal.spends.smite": SMITE})
    table.do("Ed smite")
    yield Case(table.state, encounter)
    take_up = opening._take_up
    monkeypatch.setattr(opening, "_take_up", lambda *args: args[-1].key == "smite" or take_up(*args))


def a_spend_for_raids_is_made_outside_one(monkeypatch):
    table, encounter = duel({"tidal.spends.aim.raid_only": True})
    yield Case(table.state, encounter)
    make = Tactics.__init__
    monkeypatch.setattr(Tactics, "__init__", lambda self, rules, style, _, habits: make(self, rules, style, True))


def a_reaction_for_raids_is_taken_outside_one(monkeypatch):
    table, encounter = duel({"tidal.spends.shrug.raid_only": True}, damage="6", accuracy=9)
    yield Case(table.state, encounter)
    make = Tactics.__init__
    monkeypatch.setattr(Tactics, "__init__", lambda self, rules, style, _, habits: make(self, rules, style, True))


def an_action_that_was_taken_is_taken_again(monkeypatch):
    table, _ = duel()
    table.do("start Test rolled 1 20", "Ogre attack Ed rolled 1")
    yield Case(table.state, None)
    monkeypatch.setattr(_Turns, "still_to_act", lambda self, seat, takes: takes)


def a_natural_1_hits(monkeypatch):
    table, encounter = duel(hp=99, evasion=0, accuracy=20, damage="2")
    yield Case(table.state, encounter)
    monkeypatch.setattr(attacks, "COUNTS_AS", np.maximum(attacks.COUNTS_AS, 1))


def surges_are_unlimited(monkeypatch):
    table, encounter = duel(evasion=20)
    yield Case(table.state, encounter)
    monkeypatch.setattr(attacks, "may_surge", lambda fights, cell: cell >= 0)


def advantage_is_forgotten(monkeypatch):
    table, encounter = duel(evasion=16)
    yield Case(table.state, encounter)
    monkeypatch.setattr(attacks, "_edges", lambda *args: None)


@pytest.mark.parametrize(
    "fault",
    [
        a_bought_custom_spend_is_overlooked,
        a_spend_for_raids_is_made_outside_one,
        a_reaction_for_raids_is_taken_outside_one,
        an_action_that_was_taken_is_taken_again,
        a_natural_1_hits,
        surges_are_unlimited,
        advantage_is_forgotten,
    ],
)
def test_replay_catches_that(fault, monkeypatch):
    steps = fault(monkeypatch)
    case = next(steps)
    check_replays(case, replays=4)
    next(steps, None)
    with pytest.raises(AssertionError):
        check_replays(case, replays=4)

from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ebbtide import Refusal
from ebbtide.model.house_rules import ruleset_with
from ebbtide.moves.move import call
from tests.fuzzing import fuzzing
from tests.playing import Playing
from tests.staging import EXAMPLES, staged


def test_a_house_rule_lies_over_the_tables_and_leaves_them_alone():
    assert ruleset_with({"tidal.forge.target": 12}).tidal.forge.target == 12
    assert ruleset_with({}).tidal.forge.target == 15


def _matrix(*bands):
    return [{"low": low, "high": high, "result": "miracle"} for low, high in bands]


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("chess.pawns", 9, "no rule called"),
        ("tidal.forge.target", "high", "does not fit"),
        ("tidal.spends.aim.cost", -1, "The cost of Aim Carefully"),
        ("tidal.spends.infusion.dice", "lots", "Cannot read the dice"),
        ("tidal.spends", {}, "must keep"),
        ("tidal.forge.matrix", _matrix((1, 40), (42, 100)), "gap"),
        ("tidal.forge.matrix", _matrix((1, 40), (40, 100)), "overlap"),
        ("dwindle.rank_dice", [4, 6], "5 numbers"),
        ("dwindle.dwindles_on", 0, "from 1 to 4"),
        ("common.conditions.next", {"name": "Next"}, "already a move"),
        ("tidal.spends.aim.name", "\ud800", "cannot be stored"),
    ],
)
def test_a_house_rule_that_cannot_be_played_is_refused(table, path, value, said):
    assert said in table.refuses(call("house rules", house_rules={path: value}))


def _leaves(value, path=()):
    yield path
    for step, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield from _leaves(inner, (*path, step))


def _shipped():
    return msgspec.json.decode(msgspec.json.encode(ruleset_with({})))


_PLACES = [path for path in _leaves(_shipped()) if len(path) > 1]
_SCALARS = st.one_of(
    st.integers(0, 4),
    st.sampled_from([-1, 7, 100, 1000, 2**70, 1.5, True, False, None]),
    st.sampled_from(["", "0", "-1d4", "2d6", "focus", "heal", "miracle", "Prism", "Stun", '"', "a.b"]),
    st.text(max_size=5),
)
_VALUES = _SCALARS | st.recursive(
    _SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)
_STATE = staged().state
_LINES = [*EXAMPLES.values(), "Ed damage 9 shrug block 3", "Ana forge ultra recover save rolled 1", "Bo healing 20"]


def _house_rule(place, value):
    """A value inside a list is changed by giving the whole list again."""
    holder = tables = _shipped()
    for step in place[:-1]:
        holder = holder[step]
    holder[place[-1]] = value
    path = place[: next((at for at, step in enumerate(place) if isinstance(step, int)), None)]
    for step in path:
        tables = tables[step]
    return ".".join(path), tables


@fuzzing(120)
@given(st.builds(_house_rule, st.sampled_from(_PLACES), _VALUES) | st.tuples(st.text(), _VALUES))
def test_any_house_rule_is_refused_or_can_be_played(rule):
    table = Playing(_STATE)
    try:
        table.do(call("house rules", house_rules=dict([rule])))
    except Refusal:
        return
    assert table.state.party.house_rules.keys() == {rule[0]}
    for line in _LINES:
        with suppress(Refusal):
            Playing(table.state).do(line)

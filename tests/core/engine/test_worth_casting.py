"""The forecast casts a power only where its steps would change something. Each case is read from a replay's lines."""

import pytest

from ebbtide.model.encounter import Squad
from tests.core.forecast.cases import Case, enemy, party, prepare
from tests.core.forecast.replaying import check_replays
from tests.inventing import new_power


def replay(*prep, rounds=1):
    """Ed, who is thrifty, fights a Dummy that is easy to hit and does no harm."""
    table = party("Ed", house_rules={"forecast.round_cap": rounds})
    encounter = prepare(table, Squad(enemy(table, "Dummy", "0", hp=500, evasion=5)))
    table.do(*prep)
    return check_replays(Case(table.state, encounter, "thrifty", "medium"), replays=1).replays[0]


@pytest.mark.parametrize(("focus", "is_cast"), [(0, False), (6, True)])
def test_a_drain_is_cast_only_if_its_pool_has_points(focus, is_cast):
    sip = new_power("Sip", {"do": "drain", "amount": "1", "pool": "focus"})
    lines = replay(sip, "teach Sip to Dummy", f"Ed set focus {focus}").lines
    assert any("cast Sip" in line for line in lines) == is_cast


@pytest.mark.parametrize(("focus", "is_cast"), [(5, True), (6, False)])
def test_a_restore_is_cast_only_if_its_pool_has_room(focus, is_cast):
    calm = new_power("Calm", {"do": "restore", "amount": "1", "pool": "focus"}, when="free", targets="self")
    lines = replay(calm, "teach Calm to Ed", f"Ed set focus {focus}").lines
    assert any("cast Calm" in line for line in lines) == is_cast


@pytest.mark.parametrize(("temp_hp", "paid"), [(1, 0), (0, 1)])
def test_a_trigger_that_shields_is_paid_for_only_by_one_with_no_temporary_hp(temp_hp, paid):
    ward = new_power("Ward", {"do": "temp hp", "amount": "5"}, when="turn start", targets="self", cost={"synergy": 1})
    prep = [f"Ed temp hp {temp_hp}"] if temp_hp else []
    assert replay(ward, "teach Ward to Ed", *prep, rounds=2).pools["Ed"]["synergy"] == 8 - paid

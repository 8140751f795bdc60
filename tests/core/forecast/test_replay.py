"""The array engine against the real moves, die for die."""

from unittest.mock import patch

import pytest
from hypothesis import assume, given, reject
from hypothesis import strategies as st

from ebbtide import Refusal, limits
from ebbtide.forecast.run import forecast_encounter
from ebbtide.model.encounter import Squad
from ebbtide.model.enemy import Drain
from tests.core.forecast.cases import CASES, Case, enemy, party, prepare
from tests.core.forecast.random_campaigns import cases, habits, meddled_with
from tests.core.forecast.replaying import check_replays, played
from tests.fuzzing import fuzzing
from tests.inventing import apply, damage, new_condition, new_power


def check_unless_too_large(case, **choices):
    """Summons that never end are refused at the limit of combatants, which is lowered so that this comes soon."""
    try:
        with patch.object(limits, "COMBATANTS", 40):
            return check_replays(case, **choices)
    except Refusal as refusal:
        if not any(cause in str(refusal) for cause in ("is summoned until", "over a minute", "characters can hold")):
            raise
        reject()


@pytest.mark.parametrize("name", CASES)
def test_every_fight_of_a_set_piece_replays_exactly(name):
    check_replays(CASES[name](), replays=4)


def test_fights_replay_exactly_among_many_that_use_other_powers_at_once():
    check_replays(CASES["sample_raid"](), replays=3, fights=300)


@pytest.mark.parametrize("size", [40, 60, 126, 127, 128, 32_766, 32_767, 32_768])
def test_numbers_at_the_edge_of_a_narrow_type_replay_exactly(size):
    table = party("Di", "Ed", house_rules={"forecast.round_cap": 5})
    table.do(*(f"Ed set {what} {size}" for what in ("max hp", "hp", "max focus", "focus")))
    sip = Drain("Sip", "highest", f"{size // 3}", "everyone", 12, "spirit", True)
    giant = enemy(table, "Giant", f"1d6+{size // 3}", role="boss", hp=size, accuracy=size, actions=2, drains=(sip,))
    table.do(new_condition("Sapped", modifies={"accuracy": -size // 2, "evasion": size // 2}, stacks=3))
    table.do(new_power("Sap", apply("Sapped"), when="free", targets="enemies"), "teach Sap to Giant")
    table.do(new_power("Bolt", damage("2d8+9"), cost={"focus": size // 2}), "teach Bolt to Ed")
    encounter = prepare(table, Squad(giant))
    check_replays(Case(table.state, encounter, level="medium"))


@fuzzing(12)
@given(cases(), st.just({}) | habits(), st.integers(0, 999))
def test_fuzz_any_campaign_replays_exactly(case, learned, seed):
    check_unless_too_large(case, seed=seed, habits=learned)


@fuzzing(12)
@given(cases(with_powers=False), st.just({}) | habits(), st.integers(0, 999))
def test_fuzz_any_campaign_without_powers_replays_exactly(case, learned, seed):
    check_unless_too_large(case, seed=seed, habits=learned)


@fuzzing(8)
@given(cases(), st.integers(1, 12), st.integers(0, 999))
def test_fuzz_a_running_fight_replays_exactly_from_any_moment(case, moves, seed):
    so_far = check_unless_too_large(case, replays=1, seed=seed).replays[0].lines[:moves]
    check_unless_too_large(case._replace(state=played(case.state, so_far), encounter=None), seed=seed)


@fuzzing(8)
@given(cases(), st.integers(0, 999))
def test_fuzz_a_fight_that_the_gm_has_meddled_with_replays_exactly(case, seed):
    so_far = check_unless_too_large(case, replays=1, seed=seed).replays[0].lines[: 1 + seed % 5]
    state = meddled_with(played(case.state, so_far), seed)
    assume(state.present and (state.in_play or not state.fight))
    check_unless_too_large(case._replace(state=state, encounter=None if state.fight else case.encounter), seed=seed)


@fuzzing(5)
@given(cases(), st.integers(0, 999))
def test_fuzz_noting_fights_down_changes_none_of_them(case, seed):
    noted = check_unless_too_large(case, replays=2, fights=20, seed=seed)
    plain = forecast_encounter(case.state, case.encounter, fights=20, seed=seed, style=case.style, level=case.level)
    assert (plain.drains, plain.fates, plain.causes) == (noted.drains, noted.fates, noted.causes)

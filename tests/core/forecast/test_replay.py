"""The forecast against the real moves, die for die. They share the engine, so this checks loading and storing."""

from unittest.mock import patch

import pytest
from hypothesis import assume, given, reject
from hypothesis import strategies as st

from ebbtide import Refusal, limits
from ebbtide.forecast.run import forecast_encounter
from tests.core.forecast.cases import CASES
from tests.core.forecast.random_campaigns import cases, habits, meddled_with
from tests.core.forecast.replaying import check_replays, played
from tests.fuzzing import fuzzing


def check_unless_too_large(case, **choices):
    """Summons that never end stop at the limit of combatants, which is lowered so that this comes soon."""
    try:
        with patch.object(limits, "COMBATANTS", 40):
            return check_replays(case, **choices)
    except Refusal as refusal:
        if not any(
            cause in str(refusal) for cause in ("over a minute", "characters can hold", "Every character is down")
        ):
            raise
        reject()


@pytest.mark.parametrize("name", CASES)
def test_every_fight_of_a_set_piece_replays_exactly(name):
    check_replays(CASES[name](), replays=4)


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

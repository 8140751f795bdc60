"""How a run's pace is judged, on a clock that the test moves."""

import pytest

from ebbtide import Refusal
from ebbtide.forecast import pacing


def played(monkeypatch, total, each, pause):
    """Return how many fights are played, if each takes so long and the first slice also has a pause."""
    clock = [0.0]
    monkeypatch.setattr(pacing, "thread_time", lambda: clock[0])

    def play(first, count):
        clock[0] += count * each + (pause if first == 0 else 0)

    return sum(pacing.Pace(total, "Ambush").slices(play))


def test_one_pause_does_not_make_a_quick_run_look_too_long(monkeypatch):
    assert played(monkeypatch, 10_000, each=0.0001, pause=0.4) == 10_000


@pytest.mark.parametrize("each", [0.01, 5])
def test_a_run_that_would_take_over_a_minute_is_refused(monkeypatch, each):
    with pytest.raises(Refusal, match="10,000 fights of Ambush would take over a minute"):
        played(monkeypatch, 10_000, each, pause=0)


def test_a_very_large_computer_gets_a_pool_that_windows_allows(monkeypatch):
    monkeypatch.setattr(pacing.os, "sched_getaffinity", lambda process: range(128), raising=False)
    assert pacing.cores() == 61

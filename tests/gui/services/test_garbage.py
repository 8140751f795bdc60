"""Garbage is collected between the window's events."""

import gc
import weakref

import pytest

from ebbtide_gui.services.garbage import Sweeper, collect_seldom, making_what_stays


@pytest.fixture(autouse=True)
def as_in_the_app():
    collect_seldom()


class Loop:
    def __init__(self):
        self.itself = self


def test_what_a_move_left_behind_is_swept():
    gc.collect()
    left = [weakref.ref(Loop()) for _ in range(3_000)]
    assert all(one() for one in left)
    Sweeper().sweep()
    assert not any(one() for one in left)


def test_old_garbage_waits_for_two_quiet_seconds():
    gc.collect()
    loop, sweeper = Loop(), Sweeper()
    left = weakref.ref(loop)
    for _ in range(3):
        gc.collect(1)
    del loop
    for _ in range(10):
        sweeper.sweep()
    assert left()
    for _ in range(30):
        sweeper.sweep()
    assert not left()


def test_nothing_is_swept_while_an_import_is_stored(monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)
    with making_what_stays():
        left = [weakref.ref(Loop()) for _ in range(3_000)]
        Sweeper().sweep()
        assert all(one() for one in left)
    assert gc.isenabled()


def test_old_garbage_does_not_pile_up_in_a_window_that_never_rests():
    gc.collect()
    loop = Loop()
    left = weakref.ref(loop)
    for _ in range(9):
        gc.collect(1)
    del loop
    Sweeper().sweep()
    assert not left()

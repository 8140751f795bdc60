"""When Python's garbage collector runs. It stops every thread, so it is kept off what stays, and away from moves."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

SWEEP_MS = 100
# New objects that are worth a sweep, and the most that a window at rest makes between two sweeps.
_MANY, _FEW = 2_000, 50
# The sweeps that the window must rest through before all is collected.
_AT_REST = 20


def collect_seldom() -> None:
    """Raise Python's thresholds. At its own, collections take half the time of a large import."""
    gc.set_threshold(50_000, 5, 10)


def keep_all() -> None:
    """Never look again at what exists now."""
    gc.freeze()


@contextmanager
def making_what_stays() -> Iterator[None]:
    """Collect nothing within the block, and then keep all that it has made."""
    gc.disable()
    try:
        yield
    finally:
        keep_all()
        gc.enable()


class Sweeper:
    """Collects between the window's events, before Python would do it in the middle of one."""

    def __init__(self) -> None:
        self._young = self._rested = 0

    def sweep(self) -> None:
        """Collect what is new, which is quick. The rest waits for a quiet moment, but is not left to pile up."""
        young, middling, old = gc.get_count()
        self._rested = self._rested + 1 if abs(young - self._young) < _FEW else 0
        if gc.isenabled() and young > _MANY:
            gc.collect(1 if middling > 2 else 0)
        elif gc.isenabled() and old > (2 if self._rested >= _AT_REST else 8):
            gc.collect()
        self._young = gc.get_count()[0]

"""Following a long run, and stopping it."""

from collections.abc import Callable

# Called often, with the share of the work that is done. It stops the run by raising `Cancelled`.
Watch = Callable[[float], None]


class Cancelled(Exception):
    """Nobody wants the result any more."""


def unwatched(done: float) -> None:
    return


def part_of(watch: Watch, start: float, share: float) -> Watch:
    """Watch a piece of the work that begins at `start` and makes up `share` of the whole."""
    return lambda done: watch(start + done * share)

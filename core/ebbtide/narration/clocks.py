"""How a clock or a challenge stands, in words."""

from ebbtide.model.clock import Clock
from ebbtide.model.event import Dial, Event

# The outcomes with which a clock or a challenge is over.
ENDS = ("full", "won", "lost")


def standing_in_words(clock: Clock | Dial) -> str:
    """`3 of 6`, or for a challenge `2 of 4 successes, 1 of 3 failures`."""
    filled = f"{clock.filled} of {clock.size}"
    return f"{filled} successes, {clock.failures} of {clock.lost_at} failures" if clock.lost_at else filled


def clock_moved(event: Event) -> str:
    assert event.dial
    standing = standing_in_words(event.dial)
    if event.outcome in ENDS:
        return f"{event.what} is {event.outcome}: {standing}"
    if event.kind == "challenge":
        return f"{event.what} stands at {standing}"
    return f"{event.what} {'ticks' if event.amount > 0 else 'goes back'} to {standing}"

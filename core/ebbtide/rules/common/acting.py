"""One action a turn. It is a reminder, never a limit, so it is read from the history and not stored."""

from collections.abc import Iterable

from ebbtide.model.entry import Entry
from ebbtide.model.state import State

ACTIONS = frozenset({"attack", "heavy", "spell", "stance", "help", "drain", "ability"})
_NEW_TURN = (("fight",), ("fight", "turn"), ("fight", "round"))


def has_acted(state: State, recent: Iterable[Entry]) -> bool:
    """Say whether whoever is up has taken an action in this turn. The entries come newest first."""
    place = state.fight.current if state.fight else None
    actor = state.find(place.who) if place else None
    for entry in recent:
        if actor is None or any(change.path in _NEW_TURN for change in entry.changes):
            break
        if entry.move in ACTIONS and entry.lines[0].who == actor.name:
            return True
    return False

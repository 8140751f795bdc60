"""What a page of the log can be asked for."""

from ebbtide.model.entry import REVERSE
from ebbtide.model.state import State
from ebbtide.rules.registry import registry_of
from ebbtide.storage.history import LogQuery

__all__ = ["LogQuery", "kinds_of_move"]


def kinds_of_move(state: State) -> dict[str, tuple[str, ...]]:
    """The names for a query's `moves`, by the group that menus show them in."""
    kinds: dict[str, tuple[str, ...]] = {"Reversals": (REVERSE,)}
    for move in registry_of(state).moves.values():
        kinds[move.group] = (*kinds.get(move.group, ()), move.name)
    return kinds

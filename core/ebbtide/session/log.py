"""What a page of the log can be asked for."""

from collections.abc import Iterator

from msgspec.structs import replace

from ebbtide.campaign import Campaign
from ebbtide.model.entry import REVERSE, Entry
from ebbtide.model.recalling import recalled
from ebbtide.model.state import State
from ebbtide.rules.registry import Registry, registry_of
from ebbtide.storage.history import LogQuery

__all__ = ["LogQuery", "kinds_of_move", "recent_play", "whole_log"]

# The groups of moves that prepare play or keep the books.
_EDITING = ("Roster", "Library", "Prep", "Campaign")


def kinds_of_move(state: State) -> dict[str, tuple[str, ...]]:
    """The names for a query's `moves`, by the group that menus show them in."""
    kinds: dict[str, tuple[str, ...]] = {"Reversals": (REVERSE,)}
    for move in registry_of(state).moves.values():
        kinds[move.group] = (*kinds.get(move.group, ()), move.name)
    return kinds


def whole_log(campaign: Campaign, query: LogQuery) -> Iterator[Entry]:
    """All that the query finds, oldest first, without their changes. Only a page is held at a time."""
    query = replace(query, after=0, limit=200, light=True)
    while page := campaign.log(query):
        yield from page
        query = replace(query, after=page[-1].id)


def recent_play(campaign: Campaign, most: int) -> list[Entry]:
    """The last moves that are not undone, newest first, without edits to sheets, the library or what is prepared."""
    return campaign.recent(most, _play(registry_of(campaign.state)))


@recalled
def _play(registry: Registry) -> frozenset[str]:
    return frozenset([REVERSE, *(move.name for move in registry.moves.values() if move.group not in _EDITING)])

"""A finished sheet, with its credit to the games that are on."""

from collections.abc import Iterable

from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.views.common.blocks import Block, Sheet
from ebbtide.views.registry import views_of


def sheet(state: State, title: str, blocks: Iterable[Block], most_zoom: float) -> Sheet:
    games = listed(f"{game.name} ({game.site})" for game in views_of(state))
    return Sheet(title, f"Made with Ebbtide, an unofficial aid for {games}.", tuple(blocks), most_zoom)

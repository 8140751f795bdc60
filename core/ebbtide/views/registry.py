"""Each game's parts of the views."""

from ebbtide.model.state import GameKey, State
from ebbtide.views.common.game import GameViews
from ebbtide.views.dwindle.game import DwindleViews
from ebbtide.views.tidal.game import TidalViews

VIEWS: dict[GameKey, type[GameViews]] = {"tidal": TidalViews, "dwindle": DwindleViews}


def views_of(state: State) -> list[GameViews]:
    """Those of the games that are on, in the order that they come on a page."""
    return [views(state) for game, views in VIEWS.items() if state.plays(game)]

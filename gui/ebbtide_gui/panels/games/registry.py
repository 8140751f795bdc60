"""Each game's parts of the window."""

from ebbtide.model.state import GameKey, State
from ebbtide_gui.panels.games.dwindle.game import DwindlePanels
from ebbtide_gui.panels.games.game import GamePanels
from ebbtide_gui.panels.games.tidal.game import TidalPanels

PANELS: dict[GameKey, type[GamePanels]] = {"tidal": TidalPanels, "dwindle": DwindlePanels}


def panels_of(state: State) -> list[GamePanels]:
    """Those of the games that are on, in the order that they come on a screen."""
    return [panels(state) for game, panels in PANELS.items() if state.plays(game)]


def workspaces_off(state: State) -> set[str]:
    return {panels.screen for game, panels in PANELS.items() if not state.plays(game)}

"""The games' own widgets on the Play screen."""

from ebbtide.model.state import State
from ebbtide_gui.panels.games.registry import PANELS
from ebbtide_gui.services.controller import Controller


class GameParts:
    """They are made once, for every game: the screen outlives a game being turned on or off."""

    def __init__(self, controller: Controller) -> None:
        self.beside_name = {part(controller): game for game, one in PANELS.items() for part in one.beside_fight_name}
        self.under_order = {part(controller): game for game, panels in PANELS.items() for part in panels.under_order}

    def show_state(self, state: State) -> None:
        for part, game in (self.beside_name | self.under_order).items():
            shown = state.plays(game) and part.is_wanted(state)
            part.setVisible(shown)
            if shown:
                part.show_state(state)

"""The games' own widgets on the Fight screen."""

from ebbtide.model.state import State
from ebbtide_gui.panels.games.registry import PANELS


class GameParts:
    """They are made once, for every game: the screen outlives a game being turned on or off."""

    def __init__(self) -> None:
        self.beside_name = {part(): game for game, panels in PANELS.items() for part in panels.beside_fight_name}
        self.under_order = {part(): game for game, panels in PANELS.items() for part in panels.under_order}

    def show_state(self, state: State) -> None:
        for part, game in (self.beside_name | self.under_order).items():
            shown = state.plays(game) and part.is_wanted(state)
            part.setVisible(shown)
            if shown:
                part.show_state(state)

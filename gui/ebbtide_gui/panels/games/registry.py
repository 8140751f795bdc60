"""What each game adds to the window, registered in one place."""

from collections.abc import Callable

from msgspec import Struct

from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe
from ebbtide.model.state import GAME_KEYS, GameKey, State
from ebbtide_gui.panels.games import cells


class Panels(Struct, frozen=True):
    """`workspace` is its name on the rail, and `moves` are those listed beside the fight, before the common ones."""

    workspace: str
    cells: Callable[[State], list[cells.Cell]]
    foe_facts: Callable[[State, Foe, Enemy], list[str]]
    moves: tuple[str, ...]
    moves_when_alone: tuple[str, ...]


_PANELS: dict[GameKey, Panels] = {
    "tidal": Panels(
        "Forge",
        cells.tidal_cells,
        cells.tidal_facts,
        (
            "attack",
            "drain",
            "heavy",
            "aim",
            "assist",
            "infusion",
            "precision",
            "shield",
            "second wind",
            "insight",
            "raid boost",
        ),
        ("strike", "spell", "stance", "check"),
    ),
    "dwindle": Panels(
        "Dwindle",
        cells.dwindle_cells,
        cells.dwindle_facts,
        ("ability", "use"),
        ("skill", "prepare", "contact", "buy", "repair", "trauma", "healing"),
    ),
}


def panels_of(state: State) -> list[Panels]:
    return [_PANELS[game] for game in GAME_KEYS if state.plays(game)]


def workspaces_off(state: State) -> set[str]:
    return {panels.workspace for game, panels in _PANELS.items() if not state.plays(game)}

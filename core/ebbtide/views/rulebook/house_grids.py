"""Every rule that a campaign can change, set out as the grids that the editor shows."""

from ebbtide.model.state import State
from ebbtide.views.common.house_tables import Grid, Tables
from ebbtide.views.registry import VIEWS, views_of

SWITCHES = {path: label for game in VIEWS.values() for path, label in game.switches.items()}


def grids_of(state: State) -> list[Grid]:
    """The grids of the games that are on, topic by topic."""
    games = views_of(state)
    tables = Tables(state, {field: choices for game in games for field, choices in game.choices.items()})
    switches = {path: label for game in games for path, label in game.switches.items()}
    note = "Each of these can be read two ways. Tick a box to play the other reading."
    conditions = {"loses_turn": "losing the turn"}
    for game in games:
        conditions |= game.condition_columns
    return [
        tables.listing("Switches", "★ Rulings that are switches", "", switches, note),
        *(grid for game in games for grid in game.house_grids(tables)),
        tables.named("Conditions", "Conditions on offer", ("common", "conditions"), conditions, "condition"),
    ]

"""The tabs of Prep."""

from typing import Any

from ebbtide.model.enemy import Enemy
from ebbtide_gui.screens.prep.bestiary import Bestiary
from ebbtide_gui.screens.prep.encounters import Encounters
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.tabbed_workspace import TabbedWorkspace, Tabs
from ebbtide_gui.widgets.workspace import Workspace


def _day_plan(controller: Controller) -> Workspace:
    from ebbtide_gui.panels.forecast.day import DayPlan

    return DayPlan(controller)


def _past_fights(controller: Controller) -> Workspace:
    from ebbtide_gui.panels.forecast.past import PastFights

    return PastFights(controller)


_TABS: Tabs = {
    "Encounters": Encounters,
    "Bestiary": Bestiary,
    "Day plan": _day_plan,
    "Past fights": _past_fights,
}


class PrepWorkspace(TabbedWorkspace):
    """Its tabs are built again when a game is turned on or off."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Prep", _TABS)
        self.games = controller.state.party.games

    def refresh(self) -> None:
        if self.games != self.controller.state.party.games:
            self.games = self.controller.state.party.games
            self.discard_tabs()
        super().refresh()

    def reveal(self, entity: Any) -> None:
        self.tab("Bestiary" if isinstance(entity, Enemy) else "Encounters").reveal(entity)

"""The tabs of Prep."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QTabWidget

from ebbtide.model.enemy import Enemy
from ebbtide_gui.screens.prep.bestiary import Bestiary
from ebbtide_gui.screens.prep.encounters import Encounters
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import end_editing
from ebbtide_gui.widgets.layout import clear, column, frame
from ebbtide_gui.widgets.workspace import Workspace


def _day_plan(controller: Controller) -> Workspace:
    # It brings the charts, and NumPy, with it.
    from ebbtide_gui.panels.forecast.day import DayPlan

    return DayPlan(controller)


def _past_fights(controller: Controller) -> Workspace:
    from ebbtide_gui.panels.forecast.past import PastFights

    return PastFights(controller)


_TABS: dict[str, Callable[[Controller], Workspace]] = {
    "Encounters": Encounters,
    "Bestiary": Bestiary,
    "Day plan": _day_plan,
    "Past fights": _past_fights,
}


class PrepWorkspace(Workspace):
    """A tab is built when it is first shown, and again when a game is turned on or off."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.games = controller.state.party.games
        self.built: dict[str, Workspace] = {}
        self.holders = {name: column() for name in _TABS}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Prep")
        for name, holder in self.holders.items():
            self.tabs.addTab(frame(holder), name)
        self.tabs.currentChanged.connect(self.refresh)
        self.setLayout(column(self.tabs))

    def refresh(self) -> None:
        if self.games != self.controller.state.party.games:
            self.games, self.built = self.controller.state.party.games, {}
            for holder in self.holders.values():
                clear(holder)
        name = list(_TABS)[self.tabs.currentIndex()]
        if name not in self.built:
            self.built[name] = _TABS[name](self.controller)
            self.holders[name].addWidget(self.built[name])
            self.built[name].show()

    def tab(self, name: str) -> Workspace:
        end_editing(self)
        self.tabs.setCurrentIndex(list(_TABS).index(name))
        self.refresh()
        return self.built[name]

    def reveal(self, entity: Any) -> None:
        self.tab("Bestiary" if isinstance(entity, Enemy) else "Encounters").reveal(entity)

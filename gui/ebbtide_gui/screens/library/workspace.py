"""The tabs of the Library."""

from typing import Any

from PySide6.QtWidgets import QTabWidget

from ebbtide.model.power import Condition, Power
from ebbtide_gui.screens.library.entries import Entries
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import end_editing
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.workspace import Workspace


class LibraryWorkspace(Workspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.powers, self.conditions = Entries(controller, Power), Entries(controller, Condition)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Library")
        self.tabs.addTab(self.powers, "Powers")
        self.tabs.addTab(self.conditions, "Conditions")
        self.setLayout(column(self.tabs))

    def reveal(self, entity: Any) -> None:
        end_editing(self)
        tab = self.powers if isinstance(entity, Power) else self.conditions
        self.tabs.setCurrentWidget(tab)
        tab.reveal(entity)

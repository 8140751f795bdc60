"""The tabs of the Library."""

from typing import Any

from PySide6.QtWidgets import QTabWidget

from ebbtide.model.power import Condition, Power
from ebbtide_gui.screens.library.entries import Entries
from ebbtide_gui.screens.library.items import Items
from ebbtide_gui.screens.library.shops import Shops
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
        self.items, self.shops = Items(controller), Shops(controller)
        self.tabs.addTab(self.items, "Items")
        self.tabs.addTab(self.shops, "Shops")
        self.setLayout(column(self.tabs))

    def reveal(self, entity: Any) -> None:
        end_editing(self)
        tabs = (self.powers, self.items, self.shops)
        tab = next((one for one in tabs if isinstance(entity, one.kind)), self.conditions)
        self.tabs.setCurrentWidget(tab)
        tab.reveal(entity)

"""The tabs of the Library."""

from functools import partial
from typing import Any

from ebbtide.model.item import Item, Shop
from ebbtide.model.power import Condition, Power
from ebbtide_gui.screens.library.entries import Entries
from ebbtide_gui.screens.library.items import Items
from ebbtide_gui.screens.library.shops import Shops
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.tabbed_workspace import TabbedWorkspace, Tabs

_TABS: Tabs = {
    "Powers": partial(Entries, kind=Power),
    "Conditions": partial(Entries, kind=Condition),
    "Items": Items,
    "Shops": Shops,
}
_TAB_OF: dict[type, str] = {Power: "Powers", Item: "Items", Shop: "Shops"}


class LibraryWorkspace(TabbedWorkspace):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Library", _TABS)

    def reveal(self, entity: Any) -> None:
        self.tab(_TAB_OF.get(type(entity), "Conditions")).reveal(entity)

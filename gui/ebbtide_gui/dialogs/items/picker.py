"""Picking items from the catalogue, and for someone's page from the library too."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ebbtide.exchange import item_catalogue
from ebbtide.model.item import Item
from ebbtide.model.names import caseless, fold
from ebbtide.model.state import State
from ebbtide.moves.move import Call
from ebbtide_gui.dialogs.library.catalogue import CatalogueDialog
from ebbtide_gui.services.controller import Controller


class ItemPicker(CatalogueDialog):
    """`taking` returns the move that hands over the item of a name. Without it, adding only fills the library."""

    def __init__(
        self, controller: Controller, parent: QWidget, title: str = "", taking: Callable[[str], Call] | None = None
    ) -> None:
        self.taking, self._catalogue = taking, item_catalogue.as_a_library(controller.state)
        super().__init__(controller, parent, Item, title=title)

    def shelf_of(self, entry: Any) -> State:
        return self._catalogue if entry.id < 0 else self.controller.state

    def _add(self, entry: Any) -> None:
        controller, move = self.controller, self.taking(entry.name) if self.taking else None
        if entry.id < 0:
            ours = (one for one in item_catalogue.items(controller.state) if one.name == entry.name)
            move = replace(item_catalogue.adding(controller.state, *ours), then=move)
        if move:
            controller.begin(move)
        if self.taking:
            self.list.pick(next(key for key, one in controller.state.items.items() if one.name == entry.name))
            self.note.setText(str(controller.campaign.recent(1)[0].lines[-1]))

    def _refresh(self) -> None:
        own = list(self.controller.state.items.values())
        names = {caseless(one.name) for one in own}
        listed = [replace(one, id=-key) for key, one in self._catalogue.items.items()]
        if self.taking:
            listed = own + [one for one in listed if caseless(one.name) not in names]
        self.had = set() if self.taking else names
        # The GM's own come before the catalogue's.
        self.list.show_things(sorted(listed, key=lambda one: (one.id < 0, fold(one.name))))
        self._show()

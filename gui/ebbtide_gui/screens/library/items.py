"""The Library's tab of items."""

from functools import partial
from typing import Any

from ebbtide import Refusal
from ebbtide.model.item import Item
from ebbtide.moves.move import call
from ebbtide.refusal import Unconfirmed
from ebbtide_gui.dialogs import openers
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.items.picker import ItemPicker
from ebbtide_gui.panels.items.editor import ItemBinding, ItemEditor
from ebbtide_gui.panels.items.holders import BesideItem
from ebbtide_gui.panels.library.entry_list import EntryList
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.entity_list import EntityList
from ebbtide_gui.widgets.layout import column, empty_screen, scrolling
from ebbtide_gui.widgets.list_editor import ListEditor
from ebbtide_gui.widgets.reflow import Panes
from ebbtide_gui.widgets.text import Label, shortened
from ebbtide_gui.widgets.theme import px

_ADVICE = "An item is a remedy, a charm or a weapon that does something for its holder. Add ours, or write your own."


class Items(ListEditor):
    binding: ItemBinding
    binding_kind = ItemBinding

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "items", Item, str)
        self.editor, self.beside = ItemEditor(self.binding, self.name), BesideItem(self.binding)
        self.binding.previewed.connect(self.beside.preview)
        importing = Button("Import…", partial(exchange.import_items, controller, self))
        empty = empty_screen(
            "No items here", _ADVICE, Button("Browse the catalogue", self._browse, "primary"), importing
        )
        self.more = Button("Import, share, print…", self._offer_files, "small")
        page = Panes(("Write", scrolling(column(self.editor)), 430), ("Card", self.beside, 270))
        self.lay_out(page, empty, Button("Catalogue…", self._browse, "small"), self.more)

    def make_list(self, subtitle: object) -> EntityList:
        return EntryList(self.controller, "Items")

    def show_subject(self) -> None:
        if item := self.subject():
            self.editor.fit_to_subject()
            self.beside.show_entry(item)
        super().show_subject()

    def discard(self) -> None:
        item = self.subject()
        try:
            self._discard(item, anyway=False)
        except Unconfirmed as held:
            dialog = Dialog(self, f"Delete {shortened(item.name, 40)}?")
            who = Label(f"{held.cause} Undo brings it back.", wrap=True)
            who.setMinimumWidth(px(380))
            dialog.body.addWidget(who)
            dialog.add_buttons("Delete", partial(self._discard, item, anyway=True))
            dialog.open()
        except Refusal as refusal:
            self.controller.tell(str(refusal), refusal=True)

    def _discard(self, item: Any, anyway: bool) -> None:
        self.controller.begin(call("discard", key=item.id, anyway=anyway))
        self.controller.tell(f"{item.name} is deleted. Undo brings it back.")

    def _browse(self) -> None:
        ItemPicker(self.controller, self).open()

    def _offer_files(self) -> None:
        menu, controller, item = Menu(self), self.controller, self.subject()
        menu.add("Import a spreadsheet…", partial(exchange.import_items, controller, self))
        menu.add("Export a spreadsheet…", partial(exchange.export_items, controller, self))
        menu.add("Import a share file…", partial(exchange.bring_in, controller, self))
        if item:
            menu.add(f"Share {shortened(item.name, 40)}…", partial(exchange.share, controller, self, item))
        menu.add("Share the library…", partial(exchange.share, controller, self, "powers"))
        menu.add("Print the party's cards…", partial(openers.print_pages, controller, self, "cards"))
        menu.add("Print every card…", partial(openers.print_pages, controller, self, "library"))
        menu.open_once(self.more)

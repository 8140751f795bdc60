"""What stands beside an item's editor: its card, and who holds it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from ebbtide.model.item import Item
from ebbtide.moves.move import call
from ebbtide.session.goods import stashing_one
from ebbtide.session.items import keepers_of
from ebbtide_gui.panels.library.beside import some_names
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.panels.library.printed_card import PrintedCard
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.layout import column, row, scrolling
from ebbtide_gui.widgets.text import Label, heading


class BesideItem(QFrame):
    item: Item

    def __init__(self, binding: EntryBinding) -> None:
        super().__init__()
        self.binding, self.controller = binding, binding.controller
        self.card, self.note = PrintedCard(), Label(role="small", wrap=True)
        self.give = Button("Give one…", self._offer_holders, "small")
        who = column(row(heading("Who holds this"), None, self.give), self.note, spacing=4)
        page = scrolling(column(self.card, who, None, spacing=14, margins=12))
        page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(page))
        self.setProperty("role", "right")

    def show_entry(self, item: Item) -> None:
        state, self.item = self.controller.state, item
        self.card.show_entry(state, item)
        keepers = some_names(keepers_of(state, item))
        self.note.setText(f"{keepers[:1].upper()}{keepers[1:]}." if keepers else "Nobody yet.")

    def preview(self, item: Item) -> None:
        self.card.show_entry(self.binding.as_typed(item), item)

    def _offer_holders(self) -> None:
        state, name, play, menu = self.controller.state, self.item.name, self.controller.play, Menu(self)
        for one in state.roster:
            menu.add(one.name, partial(play, call("gets", who=one.id, item=name)))
        menu.add("The stash", partial(play, stashing_one(state, name)))
        for shop in state.shops.values():
            menu.add(f"Sell it in {shop.name}", partial(play, call("stock", item=name, shop=shop.id)))
        menu.open_once(self.give)

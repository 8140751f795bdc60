"""The Library's tab of shops: each one's list, prices and stock."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ebbtide.exchange import item_catalogue
from ebbtide.model.item import Shop, Ware
from ebbtide.model.names import counted, unused_name
from ebbtide.model.prices import cost_in_words, price_of
from ebbtide.moves.move import call
from ebbtide_gui.dialogs.exchange import actions as exchange
from ebbtide_gui.dialogs.items.picker import ItemPicker
from ebbtide_gui.panels.items.fields import PriceField, StockField, item_name_field
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import ChoiceField, NotesField
from ebbtide_gui.widgets.layout import card, column, empty_screen, headed, labelled, row, scrolling
from ebbtide_gui.widgets.list_editor import ListEditor
from ebbtide_gui.widgets.portraits import Likeness
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.text import Label

# A row of fields for each ware of a long list would take seconds to lay out.
_PAGE = 30


class _Wares(Records):
    """It shows one page of the wares, which `pages` chooses, and passes the others through."""

    def __init__(self, columns: Sequence[Column], new: Callable[[], Ware]) -> None:
        super().__init__("ware", columns, new)
        self.pages = ChoiceField("Which wares")
        self.pages.committed.connect(self._turn)
        self._all: tuple[Ware, ...] = ()

    def show_value(self, value: Any) -> None:
        self._all, page = tuple(value), self.pages.value() or 0
        starts = range(0, len(value) or 1, _PAGE)
        self.pages.offer((at, f"Wares {at + 1} to {min(at + _PAGE, len(value))}") for at in starts)
        self.pages.show_value(page := min(page, starts[-1]))
        self.pages.setVisible(len(starts) > 1)
        # Hidden, its new rows are laid out once, and not after each field.
        self.setVisible(len(self._all[page : page + _PAGE]) <= len(self.rows) + 1)
        super().show_value(self._all[page : page + _PAGE])
        self.show()

    def commit(self, records: tuple[Any, ...]) -> None:
        page = self.pages.value()
        super().commit((*self._all[:page], *records, *self._all[page + _PAGE :]))
        if len(records) > _PAGE:
            self.pages.show_value(page + _PAGE)
            self._turn()

    def _turn(self) -> None:
        self.show_value(self._all)


class Shops(ListEditor):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "shops", Shop, lambda shop: counted(len(shop.wares), "ware"))
        self.list.show_likenesses(lambda _: Likeness("tint_2", icon="storefront"), controller.campaign.portrait)
        columns = (
            Column("name", "Item", partial(item_name_field, controller)),
            Column("price", "Price", lambda name: PriceField(controller, name, "", None)),
            Column("stock", "Stock", StockField),
        )
        self.wares = self.binding.bind(_Wares(columns, self._new_ware), "wares")
        self.wares.pages.committed.connect(self.show_subject)
        visit = Button("Buy and sell…", lambda: controller.shop_wanted.emit(self.list.current), "primary")
        adding = Button("Add from the library…", self._pick, "small")
        about = Label("A ware has the library's price, shown faintly, until you type another.", "small", wrap=True)
        text = self.binding.bind(NotesField("What the players read", "Who keeps it, and what it smells of"), "text")
        page = column(
            row((self.name, 1), visit),
            card("", labelled("What the players read", text)),
            card("", headed("Wares", "storefront", adding), about, self.wares.pages, row(self.wares, None)),
            None,
            spacing=10,
            margins=12,
        )
        self.ready = Button("Ready shops…", self._offer_ready, "small")
        self.share = Button("Share…", lambda: exchange.share(controller, self, self.subject()), "small")
        advice = "A shop is a list of items to buy, which a note can link to by its name."
        empty = empty_screen("No shops here", advice, Button("Take a ready one…", self._offer_ready, "primary"))
        self.lay_out(scrolling(page), empty, self.ready, self.share)

    def show_subject(self) -> None:
        super().show_subject()
        self.share.setEnabled(self.subject() is not None)
        for ware, (_, price, *_) in zip(self.wares.records, self.wares.rows, strict=True):
            usual = price_of(self.controller.state, ware.name)
            price.setPlaceholderText(cost_in_words(usual) if usual else "Ask")

    def _new_ware(self) -> Ware:
        return Ware(unused_name("New ware", (one.name for one in self.subject().wares)))

    def _pick(self) -> None:
        shop = self.subject()
        stocking = partial(call, "stock", shop=shop.id)
        ItemPicker(self.controller, self, f"Stock {shop.name}", lambda name: stocking(item=name)).open()

    def _offer_ready(self) -> None:
        menu = Menu(self)
        for shop in item_catalogue.shops(self.controller.state):
            menu.add(shop.name, partial(self._take, shop), tip=shop.text)
        menu.open_once(self.ready)

    def _take(self, shop: Shop) -> None:
        state = self.controller.state
        if any(one.name == shop.name for one in state.shops.values()):
            self.controller.tell(f"The campaign already has {shop.name}.")
        elif self.controller.play(item_catalogue.adding(state, shop)):
            self.list.pick(max(self.controller.state.shops))

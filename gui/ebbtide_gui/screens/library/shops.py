"""The Library's tab of shops: each one's list, prices and stock."""

from functools import partial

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
from ebbtide_gui.widgets.fields import NotesField
from ebbtide_gui.widgets.layout import card, column, empty_screen, headed, labelled, row, scrolling
from ebbtide_gui.widgets.list_editor import ListEditor
from ebbtide_gui.widgets.portraits import Likeness
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.text import Label


class Shops(ListEditor):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "shops", Shop, lambda shop: counted(len(shop.wares), "ware"))
        self.list.show_likenesses(lambda _: Likeness("tint_2", icon="storefront"), controller.campaign.portrait)
        columns = (
            Column("name", "Item", partial(item_name_field, controller)),
            Column("price", "Price", lambda name: PriceField(controller, name, "", None)),
            Column("stock", "Stock", StockField),
        )
        self.wares = self.binding.bind(Records("ware", columns, self._new_ware), "wares")
        visit = Button("Buy and sell…", lambda: controller.shop_wanted.emit(self.list.current), "primary")
        adding = Button("Add from the library…", self._pick, "small")
        about = Label("A ware has the library's price, shown faintly, until you type another.", "small", wrap=True)
        text = self.binding.bind(NotesField("What the players read", "Who keeps it, and what it smells of"), "text")
        page = column(
            row((self.name, 1), visit),
            card("", labelled("What the players read", text)),
            card("", headed("Wares", "storefront", adding), about, row(self.wares, None)),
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
        shop = self.subject()
        self.share.setEnabled(shop is not None)
        for ware, (_, price, *_) in zip(shop.wares if shop else (), self.wares.rows, strict=False):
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

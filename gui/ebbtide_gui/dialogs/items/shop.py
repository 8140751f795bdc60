"""Buying and selling for the whole party, with the purses and the stash in view."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from ebbtide import Refusal
from ebbtide.model.item import Shop
from ebbtide.model.names import fold
from ebbtide.moves.move import Call, call
from ebbtide.session.goods import STASH, holders
from ebbtide.session.items import buying, fetches, is_in_wealth, means_of, selling
from ebbtide.views.items import ItemCard, carried_by, on_sale
from ebbtide_gui.panels.library.printed_card import PrintedCard
from ebbtide_gui.panels.prompt.card import PromptCard
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.dialog import Dialog
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, NumberField
from ebbtide_gui.widgets.keyed_list import KeyedList, Line, PickList
from ebbtide_gui.widgets.layout import card, column, frame, labelled, row
from ebbtide_gui.widgets.motifs import item_icon
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Label, heading, restyle, shortened
from ebbtide_gui.widgets.theme import px


def show_shop(controller: Controller, parent: QWidget, key: int = 0) -> None:
    """Without a `key`, it is the shop that is open, or else the first."""
    state = controller.state
    if not state.shops or not state.roster:
        controller.tell("Nobody is here to buy." if state.shops else "There is no shop yet. Make one in the Library.")
        return
    ShopDialog(controller, parent, key or state.party.shop or min(state.shops)).open()


class ShopDialog(Dialog):
    """Each trade is a move of its own. One that asks for dice, as a large purchase does, asks here."""

    def __init__(self, controller: Controller, parent: QWidget, key: int) -> None:
        super().__init__(parent, "Shop", "storefront")
        self.controller = controller
        self.which = ChoiceField("Which shop", ((one.id, one.name) for one in controller.state.shops.values()))
        self.which.show_value(key)
        self.is_open = CheckField("Open: phones may buy", "Open")
        self.is_shown = CheckField("On the player screen")
        self.party, self.things = PickList("Who trades", tall=True), PickList("Wares", tall=True)
        self.side = QTabBar()
        self.side.setAccessibleName("Buy or sell")
        self.side.setDrawBase(False)
        self.side.setUsesScrollButtons(False)
        self.side.addTab("Buy")
        self.side.addTab("Sell")
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the wares")
        self.nothing, self.stash = Label(role="dim", wrap=True), Label(wrap=True)
        self.card, self.prompt = PrintedCard(), PromptCard(controller)
        self.count, self.price = NumberField("How many", 1, 1_000), QLineEdit()
        self.count.setKeyboardTracking(True)
        self.blind = CheckField("Pay blind")
        self.outcome, self.done_last = Label(role="small", wrap=True), Label(role="accent", wrap=True)
        self.trade = Button("Buy", self._trade, "primary", "Enter")
        self.trade.setAccessibleName("Trade")
        self.trade.shrinks = True
        self._lay_out()
        self._connect()
        self._refresh()
        self._show_prompt()

    @property
    def shop(self) -> Shop | None:
        return self.controller.state.shops.get(self.which.value())

    @property
    def is_selling(self) -> bool:
        return self.side.currentIndex() == 1

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the search, the arrows move among the wares. Enter trades, wherever it is pressed in the form."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.trade.click()
            return True
        return watched is self.search and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up) and self.things.event(event)

    def _lay_out(self) -> None:
        window = self.parentWidget()
        assert window
        room = max(960, window.width() - 40)
        terms = row(labelled("How many", self.count), (labelled("Another price for all", self.price), 1))
        self.terms = frame(column(terms, self.blind, self.outcome, self.trade))
        right = frame(column(self.prompt, self.card, None, self.terms))
        right.setFixedWidth(min(px(280), room // 3))
        left = card("", heading("Purses"), (self.party, 1), heading("The stash"), self.stash)
        left.setFixedWidth(min(px(250), room // 4))
        middle = card("", row(self.side, (self.search, 1)), self.nothing, self.things)
        edit = Button("Edit its list…", self._edit, "quiet", icon="pencil")
        self.body.addLayout(Wrap((self.which, 1, 160), self.is_open, self.is_shown, edit, spacing=14))
        self.body.addLayout(row(left, (middle, 1), right, spacing=10), 1)
        self.footer.insertWidget(0, self.done_last, 9)
        self.footer.addWidget(Button("Undo", self._undo, icon="undo"))
        self.footer.addWidget(Button("Done", self.accept, key="Esc"))
        self.resize(min(px(1120), room), min(px(680), window.height() - 30))

    def _connect(self) -> None:
        for signal in (self.which.committed, self.side.currentChanged, self.search.textChanged):
            signal.connect(self._refresh)
        self.party.selectionModel().currentChanged.connect(self._show_things)
        self.things.selectionModel().currentChanged.connect(self._start_afresh)
        for signal in (self.count.committed, self.price.textChanged, self.blind.committed):
            signal.connect(self._show_terms)
        self.is_open.committed.connect(lambda wanted: self._open(wanted, shown=False))
        self.is_shown.committed.connect(lambda wanted: self._open(True, shown=wanted))
        self.controller.changed.connect(self._changed)
        self.controller.asked.connect(self._show_prompt)
        for field in (self.search, self.party, self.things, self.count, self.price, self.blind, self.side):
            field.installEventFilter(self)
        for number in range(1, 10):
            QShortcut(QKeySequence(f"Alt+{number}"), self).activated.connect(partial(_pick_row, self.party, number - 1))

    def _changed(self) -> None:
        latest = self.controller.campaign.recent(1)
        self.done_last.setText(shortened(" ".join(map(str, latest[0].lines[-2:])), 220) if latest else "")
        self._refresh()

    def _refresh(self) -> None:
        state, shop = self.controller.state, self.shop
        if shop is None:
            self.reject()
            return
        self.is_open.show_value(state.party.shop == shop.id)
        self.is_shown.show_value(state.party.shop == shop.id and state.party.shop_shown)
        stash, *people = holders(state.present or state.roster)
        lines = [
            Line(who, name, f"Alt+{number}" * (number < 10), means_of(state, who) if who else "Sells what it holds")
            for number, (who, name) in enumerate((*people, stash), 1)
        ]
        self.stash.setText(means_of(state, STASH))
        _show_keeping_place(self.party, lines)
        self._show_things()

    def _show_things(self) -> None:
        state, shop, who = self.controller.state, self.shop, self.party.line_at(self.party.currentIndex())
        if shop is None or who is None:
            return
        if self.is_selling:
            lines = [
                _line((one.card.name, at), one.card, str(one), fetches(state, one.card.name, shop.id) or "Ask")
                for at, one in enumerate(carried_by(state, who.id))
            ]
        else:
            lines = [
                _line((one.card.name, 0), one.card, one.card.name, one.price_in_words, one.stock)
                for one in on_sale(state, shop)
            ]
        words = fold(self.search.text()).split()
        found = [one for one in lines if all(word in fold(f"{one.title} {one.note}") for word in words)]
        _show_keeping_place(self.things, found)
        empty = f"{who.title} has nothing to sell." if self.is_selling else "It lists nothing yet."
        self.nothing.say("" if found else "Nothing matches." if lines else empty)
        self._show_terms()

    def _start_afresh(self) -> None:
        """A price that was haggled over one thing is not that of the next."""
        self.count.show_value(1)
        self.price.clear()
        self._show_terms()

    def _show_terms(self) -> None:
        state, thing = self.controller.state, self.things.line_at(self.things.currentIndex())
        who = self.party.line_at(self.party.currentIndex())
        item = next((one for one in state.items.values() if thing and one.name == thing.id[0]), None)
        self.card.setVisible(item is not None and not self.controller.pending)
        if item:
            self.card.show_entry(state, item)
        self.price.setPlaceholderText(thing.price + " each" * (thing.price != "Ask") if thing else "")
        in_wealth = bool(thing) and not self.is_selling and self._is_in_wealth()
        self.blind.setVisible(in_wealth)
        self.trade.relabel(f"{'Sell' if self.is_selling else 'Buy'} for {shortened(who.title, 24) if who else ''}")
        try:
            said, reason = self._foreseen(in_wealth), ""
        except Refusal as refusal:
            said = reason = str(refusal)
        restyle(self.outcome, "danger" if reason and thing else "small")
        self.outcome.setText(said)
        self.trade.bar(reason)

    def _is_in_wealth(self) -> bool:
        thing = self.things.line_at(self.things.currentIndex())
        return bool(thing and is_in_wealth(self.controller.state, thing.id[0], self.which.value(), self.price.text()))

    def _foreseen(self, in_wealth: bool) -> str:
        """Say what the trade would do, or refuse as it would."""
        previews, made = self.controller.previews, self._call()
        if previews.questions(made) and in_wealth:
            counting = "they count their Wealth first, and may walk away or take on a debt."
            return f"A large purchase: {'every dwindle stays.' if self.blind.isChecked() else counting}"
        return " ".join(map(str, previews.outcome(made).lines))

    def _call(self) -> Call:
        who, thing = (one.line_at(one.currentIndex()) for one in (self.party, self.things))
        if who is None or thing is None:
            raise Refusal("Pick something from the list.")
        if thing.price == "Ask" and not self.price.text().strip():
            raise Refusal(f"{thing.id[0]} has no price here. Type one.")
        terms = who.id, thing.id[0], self.count.value(), self.which.value(), self.price.text()
        if self.is_selling:
            return selling(*terms)
        if who.id == STASH:
            raise Refusal("Pick who buys. The stash pays what their purse cannot.")
        return buying(*terms, blind=self.blind.isChecked() and self._is_in_wealth())

    def _trade(self) -> None:
        if self.attempt(lambda: self.controller.begin(self._call())) and not self.controller.pending:
            self._start_afresh()
            self.search.setFocus()
            self.search.selectAll()

    def _show_prompt(self) -> None:
        is_asking = self.controller.pending is not None
        self.prompt.refresh()
        self.prompt.setVisible(is_asking)
        self.terms.setVisible(not is_asking)
        if is_asking:
            self.card.hide()
            self.prompt.focus_input()
        else:
            self._start_afresh()
            self.search.setFocus()

    def _open(self, wanted: bool, shown: bool) -> None:
        made = call("open shop", shop=self.which.value(), quietly=not shown) if wanted else call("close shop")
        self.attempt(lambda: self.controller.begin(made))
        self._refresh()

    def _undo(self) -> None:
        if self.attempt(self.controller.session.undo) and (undone := self.controller.campaign.next_redo()):
            self.done_last.setText(f"Undone: {undone.label}")

    def _edit(self) -> None:
        self.accept()
        self.controller.show("Library", self.shop)


def _line(key: object, item: ItemCard, title: str, price: str, stock: int | None = None) -> Line:
    left = f"  ·  {stock} left" if stock else ""
    note, barred = item.in_a_line, "Sold out" if stock == 0 else ""
    return Line(key, title + left, "", note, price, "warning", barred, icon=item_icon(item.motif))


def _show_keeping_place(view: KeyedList, lines: list[Line]) -> None:
    was = view.line_at(view.currentIndex())
    view.show_lines(lines)
    _pick_row(view, next((at for at, one in enumerate(lines) if was and one.id == was.id), 0))


def _pick_row(view: KeyedList, number: int) -> None:
    if number < len(view.lines.rows):
        view.setCurrentIndex(view.lines.index(number))

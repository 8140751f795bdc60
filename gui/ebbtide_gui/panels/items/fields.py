"""The fields of a price, of a stock and of an item's name."""

from typing import Any

from msgspec.structs import replace

from ebbtide import Refusal
from ebbtide.model.item import ItemPrice
from ebbtide.model.prices import FREE, cost_in_words, hidden_fields, price_typed
from ebbtide.model.visible import known_goods
from ebbtide_gui.panels.library.clauses import NameField
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.drafts import Draft
from ebbtide_gui.widgets.fields import NumberField, TextField
from ebbtide_gui.widgets.theme import px


class PriceField(TextField):
    """Left empty, its value is `blank`. What a price has of a game that is off is hidden, and kept."""

    def __init__(self, controller: Controller, name: str, placeholder: str, blank: ItemPrice | None) -> None:
        super().__init__(name, placeholder)
        self.controller, self.blank, self.price = controller, blank, blank
        self.setFixedWidth(px(190))

    def shown(self, value: Any) -> str:
        self.price = value
        if value == self.blank:
            return ""
        return "Free" if value == FREE else cost_in_words(value, self.controller.state.party.games)

    def value(self) -> ItemPrice | None:
        games, text = self.controller.state.party.games, self.text().strip()
        hidden = {field: count for field in hidden_fields(games) if (count := getattr(self.price, field, 0))}
        return replace(price_typed(text or "free", games), **hidden) if text or hidden else self.blank

    def finish(self) -> None:
        try:
            super().finish()
        except Refusal as refusal:
            self.sent = None
            self.hold(Draft(self.text(), str(refusal)))
            self.controller.tell(str(refusal), refusal=True)


class StockField(NumberField):
    """Below 0 it shows Plenty, and its value is None."""

    def __init__(self, name: str) -> None:
        super().__init__(name, -1, width=76, zero="Plenty")

    def show_value(self, value: int | None) -> None:
        super().show_value(-1 if value is None else value)

    def _changed(self, value: int) -> None:
        self._settle()
        self.committed.emit(None if value < 0 else value)


def item_name_field(controller: Controller, name: str, with_goods: bool = False) -> NameField:
    """It offers the library's items. `with_goods`, it offers the currencies and fruit too."""

    def known() -> list[str]:
        state = controller.state
        return [*(one.name for one in state.items.values()), *(known_goods(state) if with_goods else ())]

    return NameField(name, "Its name", known, 200)

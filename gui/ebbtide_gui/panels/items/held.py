"""What a character or an enemy holds, on their page: what each thing does, its charges, and whether it is stowed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from ebbtide.model.holdings import Holdings
from ebbtide.model.item import Holding
from ebbtide.model.library import library_of
from ebbtide.views.items import Carried, carried
from ebbtide_gui.panels.library.clauses import icon_button
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.fields import CheckField, NumberField, TextField
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.motifs import item_icon
from ebbtide_gui.widgets.records import Column, Records
from ebbtide_gui.widgets.tab_order import page_of, tab_as_laid_out
from ebbtide_gui.widgets.text import Label, shortened


class PlainItems(Records):
    """The holdings that the library has no entry for, each a name and a count. It passes the others through."""

    def __init__(self, controller: Controller) -> None:
        name = Column("name", "", lambda _: TextField("Name"), 1)
        quantity = Column("quantity", "", lambda _: NumberField("Quantity", least=1, width=46))
        super().__init__("item", (name, quantity), lambda: Holding("New item"))
        self.controller = controller
        self._others: Holdings = ()
        for label in self.headings:
            label.setFixedHeight(0)

    def show_value(self, value: Any) -> None:
        library = library_of(self.controller.state)
        self._others = tuple(one for one in value if library.item(one.name))
        super().show_value(one for one in value if one not in self._others)

    def commit(self, records: tuple[Any, ...]) -> None:
        super().commit((*self._others, *records))


class HeldItems(QWidget):
    """A field for holdings, with a line for each that it `lists`."""

    committed = Signal(object)

    def __init__(self, controller: Controller, lists: Callable[[Carried], object] = bool) -> None:
        super().__init__()
        self.controller, self.lists = controller, lists
        self.holdings: Holdings = ()
        self.lines: list[_Line] = []
        self.stack = column(spacing=6)
        self.setLayout(self.stack)

    def show_value(self, value: Holdings) -> None:
        self.holdings = value
        things = enumerate(carried(self.controller.state, one) for one in value)
        listed = [(index, one) for index, one in things if self.lists(one)]
        if len(self.lines) < len(listed):
            while len(self.lines) < len(listed):
                self.lines.append(_Line(self))
                self.stack.addWidget(self.lines[-1])
            tab_as_laid_out(page_of(self))
        for number, line in enumerate(self.lines):
            if number < len(listed):
                line.show_carried(*listed[number])
            line.setVisible(number < len(listed))

    def put(self, index: int, *holding: Holding) -> None:
        """Commit the holdings with this in place of one, or with nothing there."""
        self.committed.emit((*self.holdings[:index], *holding, *self.holdings[index + 1 :]))


class _Line(QFrame):
    one: Carried
    index: int

    def __init__(self, held: HeldItems) -> None:
        super().__init__()
        self.held = held
        self.name, self.does = Button("", self._open, "small", icon="bag-personal"), Label(role="small", wrap=True)
        self.name.shrinks = True
        self.quantity, self.charges = NumberField("Quantity", 1, width=46), NumberField("Charges", width=116)
        self.stowed = CheckField("Stowed")
        self.remove = icon_button("close", "Remove", lambda: held.put(self.index))
        self.quantity.committed.connect(partial(self._set, "quantity"))
        self.stowed.committed.connect(partial(self._set, "stowed"))
        self.charges.committed.connect(self._charge)
        top = row(self.name, None, self.stowed, self.quantity, self.remove, spacing=4)
        self.setLayout(column(top, row((self.does, 1), self.charges), spacing=1))

    def show_carried(self, index: int, one: Carried) -> None:
        self.index, self.one, name = index, one, one.card.name
        self.name.icon_name = item_icon(one.card.motif)
        self.name.relabel(shortened(name, 28))
        self.does.say(shortened(" ".join(one.card.does) or one.card.text, 200))
        self.quantity.show_value(one.holding.quantity)
        self.quantity.setVisible(not one.holding.damage)
        self.stowed.show_value(one.holding.stowed)
        self.stowed.setVisible(one.can_stow or one.holding.stowed)
        self.charges.setVisible(one.charges is not None)
        if one.charges:
            self.charges.setSuffix(f" of {one.charges[1]} left")
            self.charges.show_value(one.charges[0])
        fields = {"Quantity": self.quantity, "Charges": self.charges, "Stowed": self.stowed, "Remove": self.remove}
        for word, field in fields.items():
            field.setAccessibleName(f"{word}: {name}")

    def _set(self, field: str, value: Any) -> None:
        self.held.put(self.index, replace(self.one.holding, **{field: value}))

    def _charge(self, left: int) -> None:
        if self.one.charges:
            self._set("spent", max(0, self.one.charges[1] - left))

    def _open(self) -> None:
        controller = self.held.controller
        if item := controller.state.items.get(self.one.card.key):
            controller.show("Library", item)
        else:
            controller.tell(f"{self.one.card.name} has no entry in the Library.")

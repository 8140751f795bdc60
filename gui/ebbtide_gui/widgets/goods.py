"""The counts in a purse or the stash."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ebbtide.model.purse import Purse
from ebbtide.model.state import State
from ebbtide.model.visible import known_goods, visible_goods
from ebbtide_gui.widgets.fields import NumberField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import clear, column, frame
from ebbtide_gui.widgets.text import Elided, tooltip
from ebbtide_gui.widgets.theme import px


class Goods(QWidget):
    """A field for each currency and fruit of the games that are on, and for anything else that is held."""

    counted = Signal(str, int)

    def __init__(self, width: int) -> None:
        super().__init__()
        self.field_width = width
        self.fields: dict[str, NumberField] = {}
        self.grid = Flow(spacing=5)
        self.setLayout(self.grid)

    def show_purse(self, state: State, purse: Purse) -> None:
        names = list(dict.fromkeys([*known_goods(state), *visible_goods(state, purse)]))
        if names != list(self.fields):
            self._lay_out(names)
        for name, field in self.fields.items():
            field.show_value(purse.get(name, 0))

    def _lay_out(self, names: list[str]) -> None:
        clear(self.grid)
        self.fields = {name: NumberField(name, width=self.field_width) for name in names}
        for name, field in self.fields.items():
            label = Elided(name, "small")
            label.setFixedWidth(px(self.field_width))
            label.setToolTip(tooltip(name))
            field.committed.connect(partial(self.counted.emit, name))
            self.grid.addWidget(frame(column(label, field, spacing=2)))

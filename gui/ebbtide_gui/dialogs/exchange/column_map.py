"""The list that says which column each heading means, and lets the GM say otherwise."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from ebbtide.exchange.spreadsheets.columns import COLUMNS_OF, LINE_OF_NOTES, Column, skill_column, stat_column
from ebbtide.exchange.spreadsheets.layout import Layout
from ebbtide.model.state import State
from ebbtide_gui.widgets.fields import ChoiceField
from ebbtide_gui.widgets.layout import clear, column, row, scrolling
from ebbtide_gui.widgets.text import Elided, heading, restyle, tooltip
from ebbtide_gui.widgets.theme import px


class ColumnMap(QWidget):
    # The sheet's index of a column, and what it now means, or None.
    picked = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.lines = column(spacing=4, margins=(0, 0, 6, 0))
        self.fields: list[ChoiceField] = []
        area = scrolling(self.lines)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(heading("Columns"), area))
        self.setFixedWidth(px(290))

    def show_layout(self, state: State, layout: Layout, names: dict[int, str]) -> None:
        """Those that were not understood come first."""
        clear(self.lines)
        self.fields = []
        usual = sorted(_usual_columns(state, layout), key=lambda one: one.title)
        for index in sorted(names, key=lambda index: layout.columns[index] not in (None, LINE_OF_NOTES)):
            name, meant = names[index], layout.columns[index]
            own = [stat_column(name), skill_column(name)] if layout.kind == "characters" and not meant else []
            offered = [one for one in own if one.is_in(state)] + usual
            offered += [meant] if meant and meant not in offered else []
            titles = ((one, one.title if one.is_in(state) else "Stored, not used") for one in offered)
            field = ChoiceField(f"Column {name}", [(None, "Leave out"), *titles])
            field.setFixedWidth(px(150))
            field.show_value(meant)
            label = Elided(name, "" if meant else "warning")
            label.setToolTip(tooltip(name))
            field.committed.connect(partial(self._picked, index, label))
            self.lines.addLayout(row((label, 1), field))
            self.fields.append(field)
        self.lines.addStretch(1)

    def _picked(self, index: int, label: Elided, meant: Column | None) -> None:
        restyle(label, "" if meant else "warning")
        self.picked.emit(index, meant)


def _usual_columns(state: State, layout: Layout) -> list[Column]:
    """With a second weapon, attack or ability, and a third."""
    columns = [one for one in COLUMNS_OF[layout.kind] if one.is_in(state)]
    return columns + [one.numbered(number) for one in columns if one.vital for number in (2, 3)]

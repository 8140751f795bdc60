"""The grid's fields: a column for each character, under names that stay in sight, and the party's beneath."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QSizePolicy, QWidget

from ebbtide import limits
from ebbtide.model.state import State
from ebbtide.moves.paper import PARTY, Cell
from ebbtide.session.paper import PaperGrid
from ebbtide_gui.widgets.layout import column, grid, row, scrolling
from ebbtide_gui.widgets.text import Elided, heading, restyle, tooltip
from ebbtide_gui.widgets.theme import px

Key = Qt.Key
_LABEL_WIDTH = 84
_PARTY_ACROSS = 3


class CellField(QLineEdit):
    """While it is empty it shows the value as it stands. The keys that leave it are told to `steered`."""

    entered = Signal(object)
    steered = Signal(object, object)

    def __init__(self, cell: Cell, name: str) -> None:
        super().__init__()
        self.cell = cell
        self.setAccessibleName(name)
        self.setMaxLength(limits.LINE)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def mark(self, refusal: str) -> None:
        restyle(self, bool(refusal), "invalid")
        restyle(self, bool(self.text().strip()) and not refusal, "filled")
        self.setToolTip(tooltip(refusal or self.placeholderText()))
        self.setAccessibleDescription(refusal)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit(self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        # Tab never reaches `keyPressEvent`.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._steers(event.key()):
            self.steered.emit(self, event)
            return True
        return super().event(event)

    def _steers(self, key: int) -> bool:
        if key == Key.Key_Right:
            return self.cursorPosition() == len(self.text()) and not self.hasSelectedText()
        if key == Key.Key_Left:
            return not self.text()
        return key in (Key.Key_Tab, Key.Key_Backtab, Key.Key_Return, Key.Key_Enter, Key.Key_Up, Key.Key_Down)


class Cells(QFrame):
    """`fields` are in the order of typing: down each character's column, and then the party's."""

    def __init__(self, state: State, paper: PaperGrid) -> None:
        super().__init__()
        self.fields = [CellField(cell, paper.name_of(cell)) for cell in paper.cells.values()]
        self._owners = list(dict.fromkeys(one.cell.owner for one in self.fields if one.cell.owner != PARTY))
        self._names, self._sheets = grid(6, 0), grid(6, 3)
        self._heads = {who: _label(state.characters[who].name, "strong") for who in self._owners}
        for place, head in enumerate(self._heads.values(), 1):
            self._names.addWidget(head, 0, place)
        self._names.addWidget(_label("", width=_LABEL_WIDTH), 0, 0)
        rows = _rows([one.cell for one in self.fields if one.cell.owner != PARTY])
        for line, cell in enumerate(rows):
            self._sheets.addWidget(_label(cell.label, width=_LABEL_WIDTH), line, 0)
        lines = {cell.field: line for line, cell in enumerate(rows)}
        for field in self.fields:
            if field.cell.owner != PARTY:
                self._sheets.addWidget(field, lines[field.cell.field], self._owners.index(field.cell.owner) + 1)
        beneath = column(heading("Clocks and the stash" if state.clocks else "The party"), self._party(), spacing=6)
        self._all = column(self._sheets, beneath, None, spacing=14, margins=(0, 0, 6, 0))
        self._page = scrolling(self._all)
        self._page.keep_room_for_bar()
        self._page.setMinimumHeight(px(70))
        self.setLayout(column(self._names, (self._page, 1), spacing=4))
        self._widen(PARTY)

    def showEvent(self, event: QShowEvent) -> None:
        # Only now has the theme given the scroll bar its width.
        self._names.setContentsMargins(0, 0, 6 + self._page.verticalScrollBar().sizeHint().width(), 0)
        super().showEvent(event)

    def spare_height(self) -> int:
        """Return the room that is left empty under the last field."""
        return self._page.height() - self._all.sizeHint().height()

    def follow(self, field: CellField) -> None:
        """Bring a field into sight, with room to type a list in it."""
        self._widen(field.cell.owner if field.cell.names else PARTY)
        for who, head in self._heads.items():
            restyle(head, "accent" if who == field.cell.owner else "strong")
        self._page.ensureWidgetVisible(field, 0, field.height())

    def _widen(self, owner: int) -> None:
        for place, who in enumerate(self._owners, 1):
            for layout in (self._names, self._sheets):
                layout.setColumnStretch(place, max(1, len(self._owners) // 2) if who == owner else 1)

    def _party(self) -> QGridLayout:
        layout = grid(12, 3)
        *numbers, stash = (one for one in self.fields if one.cell.owner == PARTY)
        for place, field in enumerate(numbers):
            field.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            field.setFixedWidth(px(64))
            layout.addLayout(row(field, (_label(field.cell.label), 1)), *divmod(place, _PARTY_ACROSS))
        for place in range(_PARTY_ACROSS):
            layout.setColumnStretch(place, 1)
        last = row(_label(stash.cell.label, width=_LABEL_WIDTH), (stash, 1), spacing=6)
        layout.addLayout(last, layout.rowCount(), 0, 1, _PARTY_ACROSS)
        return layout


def _rows(cells: Sequence[Cell]) -> list[Cell]:
    """Return a cell for each row. One that only some characters have keeps its place among the others."""
    fields: list[str] = []
    place = 0
    for cell in cells:
        if cell.field not in fields:
            fields.insert(place, cell.field)
        place = fields.index(cell.field) + 1
    by_field = {cell.field: cell for cell in cells}
    return [by_field[field] for field in fields]


def _label(text: str, role: str = "", width: int = 0) -> QWidget:
    label = Elided(text, role)
    label.setToolTip(tooltip(text))
    if width:
        label.setFixedWidth(px(width))
    else:
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label

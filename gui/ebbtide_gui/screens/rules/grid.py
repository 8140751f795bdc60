"""One grid of house rules as a card of fields. A changed value has its default beside it, as a button to go back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from ebbtide import Refusal, limits
from ebbtide.model.value import Path
from ebbtide.moves.move import Call
from ebbtide.views.common.house_tables import Grid
from ebbtide.views.common.house_values import Setting
from ebbtide.views.rulebook import house
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.drafts import Drafts
from ebbtide_gui.widgets.fields import CheckField, ChoiceField, NumberField, TextField, keep_refused
from ebbtide_gui.widgets.layout import clear, column, frame, row
from ebbtide_gui.widgets.layout import grid as grid_layout
from ebbtide_gui.widgets.record_rows import RecordRows
from ebbtide_gui.widgets.reflow import Wrap
from ebbtide_gui.widgets.text import Elided, Label, heading, shortened, tooltip
from ebbtide_gui.widgets.theme import px

_WIDTHS = {"dice": 76, "refill": 90, "goods": 220, "text": 160}


class GridCard(QFrame):
    # A named row was added, and has the focus.
    grew = Signal()

    def __init__(self, controller: Controller, grid: Grid) -> None:
        super().__init__()
        self.controller, self.grid = controller, grid
        self.setProperty("role", "card")
        self.fields: dict[Path, tuple[Any, Button]] = {}
        self._shape: object = None
        self._stops: list[QWidget] = []
        self.reset_button = Button("Reset", lambda: self._make(house.reset, self.grid), "quiet")
        self.reset_button.setAccessibleName(f"Reset {grid.title}")
        keeps_room = self.reset_button.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.reset_button.setSizePolicy(keeps_room)
        self.cells = column()
        self.problem = Label(role="danger", wrap=True)
        note = Label(grid.note, "small", wrap=True)
        self.new_name = TextField(f"Name of a new {grid.noun}", f"Name of a new {grid.noun}")
        self.new_name.setFixedWidth(px(180))
        self.new_name.returnPressed.connect(self._add)
        self.add_button = Button(f"+ Add {grid.noun}", self._add, "small")
        self.add_button.setAccessibleName(f"Add a {grid.noun}" + (f" to {grid.title}" if grid.banded else ""))
        top = Wrap((heading(grid.title), 1, 0), row(self.new_name, self.add_button, self.reset_button))
        self.setLayout(column(top, note, self.problem, self.cells, spacing=6, margins=(12, 8, 12, 12)))
        self.new_name.setVisible(bool(grid.noun) and not grid.banded)
        self.add_button.setVisible(bool(grid.noun))
        self.problem.hide()
        note.setVisible(bool(grid.note))
        self.show_grid(grid)

    def show_grid(self, grid: Grid) -> None:
        self.grid = grid
        shape = [
            [cell if isinstance(cell, str) else cell.label + cell.kind for cell in one.cells] for one in grid.lines
        ]
        if shape != self._shape:
            self._shape = shape
            self._lay_out()
        self.reset_button.setVisible(grid.changed)
        for setting in grid.settings:
            field, back = self.fields[setting.path]
            field.show_value(setting.shown(setting.value) if isinstance(field, TextField) else setting.value)
            back.setVisible(setting.changed)
            if setting.changed:
                usual = setting.shown(setting.default)
                back.relabel(f"↺ {shortened(usual, 10 if setting.kind == 'text' else 30)}")
                back.setToolTip(tooltip(f"Normally {usual}. Click to go back to that."))

    def _lay_out(self) -> None:
        focused = self.focusWidget()
        name = focused.accessibleName() if focused and focused.hasFocus() else None
        for field, _ in self.fields.values():
            # Losing the focus, it would offer a refused text again, to whichever row now has its place.
            field.blockSignals(True)
        self.fields, self._stops = {}, []
        clear(self.cells)
        self.cells.addWidget(frame(self._table() if self.grid.columns else self._list()))
        if again := next((stop for stop in self._stops if stop.accessibleName() == name), None):
            self._focus(again)

    def _focus(self, field: QWidget) -> None:
        """It is newly made, and would otherwise be shown only later."""
        for part in self.findChildren(QFrame):
            if part.isAncestorOf(field):
                part.show()
        field.show()
        field.setFocus()

    def _list(self) -> QLayout:
        cells = grid_layout(12, 4)
        for at, line in enumerate(self.grid.lines):
            cells.addWidget(Label(shortened(line.name, 90), wrap=True), at, 0)
            cells.addWidget(self._cell(line.cells[0]), at, 1)
        cells.setColumnStretch(0, 1)
        cells.setColumnStretch(1, 1)
        return cells

    def _table(self) -> QLayout:
        grid = self.grid
        named = int(any(line.name for line in grid.lines))
        texts = {at for line in grid.lines for at, cell in enumerate(line.cells) if getattr(cell, "kind", "") == "text"}
        rows = RecordRows([0] * named + [int(place in texts) for place in range(len(grid.columns))])
        for number, line in enumerate(grid.lines):
            headings = [Label(title, "small") for title in ("",) * named + tuple(grid.columns)]
            names = [Elided(shortened(line.name, 42), "strong")] * named
            cells, end = [self._cell(cell) for cell in line.cells], QWidget()
            if line.path:
                end = Button("×", partial(self._remove, number), "quiet", tip=f"Remove this {grid.noun}")
                end.setAccessibleName(f"Remove {line.name or f'row {number + 1} of {grid.title}'}")
                self._stops.append(end)
            for part in (*headings, *names, *cells, end):
                rows.addWidget(part)
        return rows

    def _cell(self, cell: Setting | str) -> QWidget:
        if isinstance(cell, str):
            return Elided(cell, "dim")
        field, back = self._field(cell)
        return frame(row((field, 1000), back, None, spacing=4))

    def _field(self, setting: Setting) -> tuple[QWidget, Button]:
        field: Any
        if setting.kind == "number":
            field = NumberField(setting.label, -limits.NUMBER, width=66)
        elif setting.kind == "switch":
            field = CheckField("", setting.label)
            field.setMinimumHeight(px(26))
        elif setting.kind == "choice":
            field = ChoiceField(setting.label, setting.choices)
            field.setMinimumWidth(max(field.fontMetrics().horizontalAdvance(n) for _, n in setting.choices) + px(40))
        else:
            field = TextField(setting.label)
            field.setMinimumWidth(px(_WIDTHS[setting.kind]))
            if setting.kind != "text":
                field.setMaximumWidth(field.minimumWidth())
        Drafts.of(self.controller).watch(field)
        field.committed.connect(partial(self._edit, setting.path))
        back = Button("", partial(self._edit, setting.path, None), "small")
        back.setAccessibleName(f"Reset {setting.label}")
        self.fields[setting.path] = field, back
        self._stops += field, back
        return field, back

    def _edit(self, path: Path, typed: Any) -> None:
        """None is the default. A field of a row that has just gone may still report, and is ignored."""
        if setting := next((one for one in self.grid.settings if one.path == path), None):
            if typed is None and isinstance(field := self.fields[path][0], TextField):
                field.drop()
            self._make(house.edit, setting, setting.default if typed is None else typed)

    def _remove(self, number: int) -> None:
        self._make(house.remove, self.grid, self.grid.lines[number])

    def _add(self) -> None:
        before = set(self.fields)
        if self._make(house.add, self.grid, self.new_name.text()) and not self.grid.banded:
            self.new_name.clear()
            first = next(field for path, (field, _) in self.fields.items() if path not in before)
            self._focus(first)
            self.grew.emit()

    def _make(self, edit: Callable[..., Call], *arguments: Any) -> bool:
        problem = ""
        try:
            self.controller.begin(edit(self.controller.state, *arguments))
        except Refusal as refusal:
            problem = str(refusal)
            self.controller.tell(problem, refusal=True)
        self.problem.say(problem)
        self.show_grid(self.grid)
        if problem:
            keep_refused(self, problem)
        return not problem

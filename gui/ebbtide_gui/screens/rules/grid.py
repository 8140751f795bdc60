"""One grid of house rules as a card of fields. A changed value has its default beside it, as a button to go back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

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
from ebbtide_gui.widgets.layout import clear, column, row
from ebbtide_gui.widgets.text import Elided, Label, heading, shortened, tooltip
from ebbtide_gui.widgets.theme import px

_WIDTHS = {"dice": 76, "refill": 90, "goods": 260, "text": 160}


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
        self.cells = QGridLayout()
        self.cells.setHorizontalSpacing(12)
        self.cells.setVerticalSpacing(4)
        self.problem = Label(role="danger", wrap=True)
        note = Elided(grid.note, "small")
        note.setToolTip(tooltip(grid.note))
        self.new_name = TextField(f"Name of a new {grid.noun}", f"Name of a new {grid.noun}")
        self.new_name.setFixedWidth(px(180))
        self.new_name.returnPressed.connect(self._add)
        self.add_button = Button(f"+ Add {grid.noun}", self._add, "small")
        self.add_button.setAccessibleName(f"Add a {grid.noun}" + (f" to {grid.title}" if grid.banded else ""))
        top = row(heading(grid.title), (note, 1), self.new_name, self.add_button, self.reset_button)
        self.setLayout(column(top, self.problem, self.cells, spacing=6, margins=(12, 8, 12, 12)))
        self.new_name.setVisible(bool(grid.noun) and not grid.banded)
        self.add_button.setVisible(bool(grid.noun))
        self.problem.hide()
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
        self.fields, self._stops = {}, []
        clear(self.cells)
        grid = self.grid
        first = int(any(line.name for line in grid.lines))
        for place, title in enumerate(grid.columns, first):
            self.cells.addWidget(Label(title, "small"), 0, place)
        for number, line in enumerate(grid.lines):
            at = number + 1
            if line.name:
                self.cells.addWidget(Label(shortened(line.name, 70 if not grid.columns else 42)), at, 0)
            for place, cell in enumerate(line.cells, first):
                if isinstance(cell, Setting):
                    field, back = self._field(cell)
                    self.cells.addLayout(row((field, 1000), back, None, spacing=4), at, place)
                    self.cells.setColumnStretch(place, 1000 * (cell.kind == "text"))
                else:
                    self.cells.addWidget(Label(cell, "dim"), at, place)
            end = first + len(line.cells)
            if line.path:
                remove = Button("×", partial(self._remove, number), "quiet", tip=f"Remove this {grid.noun}")
                remove.setAccessibleName(f"Remove {line.name or f'row {at} of {grid.title}'}")
                self.cells.addWidget(remove, at, end, Qt.AlignmentFlag.AlignLeft)
                self._stops.append(remove)
            self.cells.setColumnStretch(end, 1)
        self.cells.setColumnMinimumWidth(0, px(300 if not grid.columns else 110 * first))
        if again := next((stop for stop in self._stops if stop.accessibleName() == name), None):
            again.show()
            again.setFocus()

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
            first.show()
            first.setFocus()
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

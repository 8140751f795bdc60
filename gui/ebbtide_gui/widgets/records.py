"""A field for a list of small records, such as weapons or hazards: a row of fields each, with Add and Remove."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide.model.changes import plain
from ebbtide.model.merging import same_records
from ebbtide.model.names import one_named, unused_name
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.drafts import Draft
from ebbtide_gui.widgets.fields import NumberField, TextField
from ebbtide_gui.widgets.layout import column, row
from ebbtide_gui.widgets.record_rows import RecordRows
from ebbtide_gui.widgets.tab_order import page_of, tab_as_laid_out
from ebbtide_gui.widgets.text import Label


class Column(NamedTuple):
    """`make` takes the heading, as the field's accessible name, and returns the field."""

    attribute: str
    heading: str
    make: Callable[[str], Any]
    stretch: int = 0


class Records(QWidget):
    """Its value is a tuple of Structs. `new` returns the record that Add appends; without it there is no Add."""

    committed = Signal(object)

    def __init__(self, noun: str, columns: Sequence[Column], new: Callable[[], Any] | None = None) -> None:
        super().__init__()
        self.noun, self.columns, self.new = noun, columns, new
        self.records: tuple[Any, ...] = ()
        self.rows: list[list[Any]] = []
        self.grid = RecordRows([one.stretch for one in columns])
        # The first record's stand over them all. The others have their own, for when a record takes several lines.
        self._headings: list[list[Label]] = []
        self._add_headings()
        self.headings = self._headings[0]
        self.add_button = Button(f"+ Add {noun}", self._add, "quiet")
        self.setLayout(column(self.grid, row(self.add_button, None), spacing=2))
        self.add_button.setVisible(new is not None)

    def show_value(self, value: Any) -> None:
        before, self.records = self.records, tuple(value)
        drafts = self._lift_drafts(before)
        while len(self.rows) > len(self.records):
            headings = self._headings.pop() if len(self.rows) > 1 else []
            for widget in (*headings, *self.rows.pop()):
                self.grid.removeWidget(widget)
                widget.hide()
                widget.deleteLater()
        if len(self.rows) < len(self.records):
            for index in range(len(self.rows), len(self.records)):
                self._make_row(index)
            tab_as_laid_out(page_of(self))
        for label in self.headings:
            label.setVisible(bool(self.records))
        for fields, record in zip(self.rows, self.records, strict=True):
            for field, one in zip(fields, self.columns, strict=False):
                field.show_value(getattr(record, one.attribute))
        for index, place, draft, focused in drafts:
            self.rows[index][place].hold(draft)
            if focused:
                self.rows[index][place].setFocus()

    def commit(self, records: tuple[Any, ...]) -> None:
        self.committed.emit(records)

    def _lift_drafts(self, before: tuple[Any, ...]) -> list[tuple[int, int, Draft, bool]]:
        """Take what is being typed out of the rows whose records have moved or gone, and say where it belongs."""
        typed = [
            (index, place, field)
            for index, fields in enumerate(self.rows)
            for place, field in enumerate(fields)
            if (isinstance(field, TextField) and field.draft) or (isinstance(field, NumberField) and field.hasFocus())
        ]
        if not typed or before == self.records:
            return []
        moved, lifted = same_records(plain(before), plain(self.records)), []
        for index, place, field in typed:
            if moved.get(index) != index:
                if index in moved and isinstance(field, TextField) and field.draft:
                    lifted.append((moved[index], place, field.draft, field.hasFocus()))
                field.drop()
        return lifted

    def _add_headings(self) -> None:
        self._headings.append([Label(one.heading, "small") for one in self.columns])
        for label in self._headings[-1]:
            self.grid.addWidget(label)

    def _make_row(self, index: int) -> None:
        if index:
            self._add_headings()
        fields = [one.make(one.heading) for one in self.columns]
        remove = Button("×", partial(self._remove, index), "quiet", tip=f"Remove this {self.noun}")
        remove.setAccessibleName(f"Remove {self.noun} {index + 1}")
        for field, one in zip(fields, self.columns, strict=True):
            field.setAccessibleName(f"{one.heading or field.accessibleName()} of {self.noun} {index + 1}")
            field.committed.connect(partial(self._edit, index, one.attribute))
        self.rows.append([*fields, remove])
        for widget in self.rows[-1]:
            self.grid.addWidget(widget)

    def _edit(self, index: int, attribute: str, value: Any) -> None:
        if index < len(self.records):
            edited = replace(self.records[index], **{attribute: value})
            self.commit((*self.records[:index], edited, *self.records[index + 1 :]))

    def _remove(self, index: int) -> None:
        self.commit(self.records[:index] + self.records[index + 1 :])

    def _add(self) -> None:
        assert self.new
        count = len(self.records)
        self.commit((*self.records, self.new()))
        if len(self.rows) > count:
            first = self.rows[-1][0]
            first.setFocus()
            if isinstance(first, QLineEdit):
                first.selectAll()


class _Count(Struct, frozen=True):
    name: str
    number: int


class Counts(Records):
    """Its value is a dict from names to numbers, such as stats or skills. The `usual` names are a list to add from."""

    def __init__(self, noun: str, heading: str, number: Callable[[str], Any] = NumberField, start: int = 0) -> None:
        columns = (Column("name", noun.capitalize(), TextField, 1), Column("number", heading, number))
        super().__init__(noun, columns, lambda: _Count(f"New {noun}", start))
        self._renamed: dict[str, int] = {}
        self._start = start
        self.usual: Sequence[str] = ()

    def show_value(self, value: Any) -> None:
        # Rows stay where they are while they are renamed; a dict has no order of its own.
        places = self._renamed | {record.name: index for index, record in enumerate(self.records)}
        names = sorted(value, key=lambda name: (places.get(name, len(places)), name))
        super().show_value(_Count(name, value[name]) for name in names)

    def commit(self, records: tuple[Any, ...]) -> None:
        counts: dict[str, int] = {}
        for record in records:
            counts[unused_name(record.name, counts)] = record.number
        self._renamed = {name: index for index, name in enumerate(counts)}
        self.committed.emit(counts)
        self._renamed = {}

    def _add(self) -> None:
        missing = [name for name in self.usual if not one_named(name, (record.name for record in self.records))]
        if not missing:
            super()._add()
            return
        menu = Menu(self)
        for name in missing:
            menu.add(name, partial(self._add_named, name))
        menu.addSeparator()
        menu.add("Another…", super()._add)
        menu.open_once(self.add_button)

    def _add_named(self, name: str) -> None:
        self.commit((*self.records, _Count(name, self._start)))

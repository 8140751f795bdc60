"""The pieces that a power's sentence is built from: fields with their words, which show only where they apply."""

from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QFrame, QWidget

from ebbtide.model.names import fold
from ebbtide_gui.widgets.buttons import Button, Menu
from ebbtide_gui.widgets.fields import ChoiceField, NumberField, TextField
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import frame, row
from ebbtide_gui.widgets.text import Label, tooltip
from ebbtide_gui.widgets.theme import px, wear_theme

LINE_HEIGHT = 28


def phrase(*parts: str | QWidget) -> QFrame:
    """Words and fields that wrap as one."""
    words = frame(row(*(Label(part, "dim") if isinstance(part, str) else part for part in parts), spacing=5))
    words.setFixedHeight(px(LINE_HEIGHT))
    return words


def line(lead: str, *parts: QWidget) -> QFrame:
    """One line of the sentence, after the word that opens it."""
    word = Label(lead, "strong")
    word.setFixedSize(px(72), px(LINE_HEIGHT))
    words = row(spacing=4)
    words.addWidget(word, alignment=Qt.AlignmentFlag.AlignTop)
    words.addWidget(parts[0] if len(parts) == 1 and type(parts[0]) is not QFrame else frame(Flow(*parts)), 1)
    return frame(words)


def choice(name: str, options: Iterable[tuple[Any, str]] = ()) -> ChoiceField:
    field = ChoiceField(name, options)
    field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    field.setMaximumWidth(px(250))
    return field


def amount_field(name: str) -> TextField:
    field = TextField(name, "2d6 + tier")
    field.setFixedWidth(px(104))
    field.setToolTip(tooltip("Dice or a number. It may name tier, rank, weapon, dealt or a rating: rank d6 + tier"))
    return field


def _dice_field(name: str) -> TextField:
    field = TextField(name, "2, or 1d4")
    field.setFixedWidth(px(70))
    return field


def icon_button(icon: str, name: str, on_click: Callable[[], object]) -> Button:
    button = Button("", on_click, "quiet", tip=name, icon=icon)
    button.setAccessibleName(name)
    return button


class NameField(TextField):
    """Any text. What is typed is finished with a name that `known` returns, and a click or Down lists them all."""

    def __init__(self, name: str, placeholder: str, known: Callable[[], Iterable[str]], width: int = 120) -> None:
        super().__init__(name, placeholder)
        self.known = known
        self.setFixedWidth(px(width))
        self._offers: QCompleter | None = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._list()
            return
        super().keyPressEvent(event)
        typed = self.text()
        if event.text().isprintable() and event.text() and typed.strip() and self.cursorPosition() == len(typed):
            if self._offers and (popup := self._offers.popup()):
                popup.hide()
            meant = next((name for name in self._names() if name.lower().startswith(typed.lower())), typed)
            self.insert(meant[len(typed) :])
            self.setSelection(len(self.text()), len(typed) - len(self.text()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.isModified():
            self.selectAll()
            self._list()

    def _names(self) -> list[str]:
        return sorted(set(self.known()), key=fold)

    def _list(self) -> None:
        if self._offers is None:
            self._offers = QCompleter(self)
            self._offers.setWidget(self)
            self._offers.setMaxVisibleItems(14)
            self._offers.activated.connect(self._taken)
        self._offers.setModel(QStringListModel(self._names(), self._offers))
        if popup := self._offers.popup():
            popup.setProperty("role", "popup")
            wear_theme(popup)
            popup.setMinimumWidth(px(180))
        self._offers.complete()

    def _taken(self, name: str) -> None:
        self.setText(name)
        self.setModified(True)
        self.finish()


class Clause(QWidget):
    """A field for a record, or for None where the record is optional. Its own fields show where they apply."""

    committed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.record: Any = None
        self.flow = Flow()
        self.setLayout(self.flow)
        self._fields: list[tuple[Any, Callable[[Any], Any]]] = []
        self._phrases: list[tuple[QWidget, Callable[[Any], object]]] = []

    def field(self, field: Any, attribute: str) -> Any:
        return self.tie(
            field,
            lambda record: record and getattr(record, attribute),
            lambda record, value: record and replace(record, **{attribute: value}),
        )

    def tie(self, field: Any, read: Callable[[Any], Any], write: Callable[[Any, Any], Any]) -> Any:
        """`read` gives the field's value from the record, and `write` the record with a new value."""
        self._fields.append((field, read))
        field.committed.connect(partial(self._edited, write))
        return field

    def say(self, *parts: str | QWidget, where: Callable[[Any], object] | None = None) -> None:
        """Add a phrase. With `where`, it shows only for a record of which that holds."""
        self.flow.addWidget(words := phrase(*parts))
        if where:
            self._phrases.append((words, where))
            words.hide()

    def show_value(self, value: Any) -> None:
        self.record = value
        for field, read in self._fields:
            if (shown := read(value)) is not None:
                field.show_value(shown)
        for words, where in self._phrases:
            words.setVisible(value is not None and bool(where(value)))

    def _edited(self, write: Callable[[Any, Any], Any], value: Any) -> None:
        self.committed.emit(write(self.record, value))


class Terms(Clause):
    """A record of numbers that are mostly 0, such as a price. Those that are not show, and a menu adds another.

    Those among `dice` may be dice too.
    """

    def __init__(self, noun: str, names: dict[str, str], least: int, nothing: str, dice: Container[str] = ()) -> None:
        super().__init__()
        self.names, self.offered = names, list(names)
        self.numbers = {
            key: self.field(_dice_field(f"{name} {noun}") if key in dice else NumberField(f"{name} {noun}", least), key)
            for key, name in names.items()
        }
        self.say(nothing, where=lambda record: record == type(record)())
        for key, name in names.items():
            remove = icon_button("close", f"Remove the {name} {noun}", partial(self._set, key, 0))
            self.say(self.numbers[key], name, remove, where=partial(self._has, key))
        self.add_button = Button(f"+ Add a {noun}", self._offer, "quiet")
        self.say(self.add_button)

    def _has(self, key: str, record: Any) -> bool:
        return bool(getattr(record, key))

    def _offer(self) -> None:
        menu = Menu(self)
        for key in self.offered:
            if not self._has(key, self.record):
                menu.add(self.names[key], partial(self._set, key, 1))
        menu.open_once(self.add_button)

    def _set(self, key: str, number: int) -> None:
        self.committed.emit(replace(self.record, **{key: number}))
        if number:
            self.numbers[key].setFocus()
            self.numbers[key].selectAll()

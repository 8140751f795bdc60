"""Fields that commit when editing ends, and keep what is being typed through a refresh. Esc drops it.

Each has `show_value(value)`, which never emits, and a `committed` signal with the new value.
"""

from collections.abc import Iterable
from typing import Any, Protocol

from PySide6.QtCore import Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox

from ebbtide import limits
from ebbtide_gui.widgets.text import literal, set_role
from ebbtide_gui.widgets.theme import px


class Field(Protocol):
    @property
    def committed(self) -> SignalInstance: ...

    def show_value(self, value: Any) -> None: ...


class TextField(QLineEdit):
    committed = Signal(object)

    def __init__(self, name: str, placeholder: str = "", role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        set_role(self, role)
        self._stored = ""
        self.editingFinished.connect(self.finish)

    def show_value(self, value: Any) -> None:
        self._stored = self.shown(value)
        if not self.isModified() and self.text() != self._stored:
            self.setText(self._stored)
            self.setCursorPosition(0)

    def finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.committed.emit(self.value())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._stored)
        else:
            super().keyPressEvent(event)

    def shown(self, value: Any) -> str:
        return str(value)

    def value(self) -> Any:
        return self.text().strip()


class WordsField(TextField):
    """A tuple of texts, typed with semicolons between."""

    def shown(self, value: Any) -> str:
        return "; ".join(value)

    def value(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (part.strip() for part in self.text().split(";")))))


class NotesField(QPlainTextEdit):
    committed = Signal(object)

    def __init__(self, name: str, placeholder: str = "", height: int = 70) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setFixedHeight(px(height))

    def show_value(self, value: str) -> None:
        if not self.document().isModified() and self.toPlainText() != value:
            self.setPlainText(value)

    def finish(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.committed.emit(self.toPlainText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish()
        super().focusOutEvent(event)


class NumberField(QSpinBox):
    """`zero` is a word to show in place of the least value."""

    committed = Signal(object)

    def __init__(self, name: str, least: int = 0, most: int = limits.NUMBER, width: int = 62, zero: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(least, most)
        self.setSpecialValueText(zero)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(px(width))
        self.valueChanged.connect(self._changed)

    def show_value(self, value: int) -> None:
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def finish(self) -> None:
        self.interpretText()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            # After the click has placed its cursor, so that typing replaces the number and does not add to it.
            QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.lineEdit().isModified():
            self.setValue(self.value())
            self.lineEdit().setModified(False)
        else:
            super().keyPressEvent(event)

    def _changed(self, value: int) -> None:
        self.committed.emit(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a page must not change a number that passes under the pointer.
        event.ignore()


class ChoiceField(QComboBox):
    """Options are pairs of a value and its name."""

    committed = Signal(object)

    def __init__(self, name: str, options: Iterable[tuple[Any, str]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(20)
        self.options: list[tuple[Any, str]] = []
        self.offer(options)
        self.activated.connect(self._picked)

    def offer(self, options: Iterable[tuple[Any, str]]) -> None:
        """Change the options, keeping the value if it is still among them."""
        if (options := list(options)) != self.options:
            value, self.options = self.value(), options
            self.clear()
            self.addItems([name for _, name in options])
            self.setMinimumContentsLength(min(14, max((len(name) for _, name in options), default=4) * 2 // 3 + 1))
            self.view().setMinimumWidth(min(px(420), self.view().sizeHintForColumn(0) + px(24)))
            if any(value == other for other, _ in options):
                self.show_value(value)

    def value(self) -> Any:
        return self.options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(next((index for index, (other, _) in enumerate(self.options) if other == value), -1))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _picked(self) -> None:
        self.committed.emit(self.value())


class CheckField(QCheckBox):
    committed = Signal(object)

    def __init__(self, text: str, name: str = "") -> None:
        super().__init__(literal(text))
        self.setAccessibleName(name or text)
        self.clicked.connect(self._clicked)

    def show_value(self, value: bool) -> None:
        self.setChecked(value)

    def _clicked(self) -> None:
        self.committed.emit(self.isChecked())


def titled(values: Iterable[str]) -> list[tuple[str, str]]:
    """Options that are just words."""
    return [(value, value.capitalize()) for value in values]

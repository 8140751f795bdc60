"""Fields that commit when editing ends, and keep what is being typed through a refresh. Esc drops it.

Each has `show_value(value)`, which never emits, and a `committed` signal with the new value.
"""

from collections.abc import Iterable
from typing import Any, Protocol
from uuid import uuid4

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from ebbtide import limits
from ebbtide_gui.widgets.drafts import Draft, mark
from ebbtide_gui.widgets.text import literal, set_role
from ebbtide_gui.widgets.theme import px

PAUSE_MS = 700
# For a typist who never pauses.
LONGEST_WAIT_MS = 5_000


class Field(Protocol):
    @property
    def committed(self) -> SignalInstance: ...

    def show_value(self, value: Any) -> None: ...


class Typed:
    """What the fields for text share. `stored` is the text that was last shown; anything typed over it is a draft."""

    stored = ""
    refusal = ""
    # The text on its way to be stored, while `committed` is being handled.
    sent: str | None = None


def within(root: QWidget, kind: type) -> list[Any]:
    """The fields of a kind that a widget is or holds."""
    return [one for one in (root, *root.findChildren(QWidget)) if isinstance(one, kind)]


def keep_refused(root: QWidget, refusal: str) -> None:
    """For whoever handles `committed`: put the text back in the field that sent it, marked with why it was refused."""
    for field in within(root, Typed):
        if field.sent is not None:
            field.hold(Draft(field.sent, refusal))


class TextField(QLineEdit, Typed):
    committed = Signal(object)

    def __init__(self, name: str, placeholder: str = "", role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        set_role(self, role)
        self.textEdited.connect(self._typed)
        self.editingFinished.connect(self.finish)

    @property
    def draft(self) -> Draft | None:
        return Draft(self.text(), self.refusal) if self.isModified() else None

    def show_value(self, value: Any) -> None:
        self.stored = self.shown(value)
        if not self.isModified() and self.text() != self.stored:
            self.setText(self.stored)
            self.setCursorPosition(0)

    def finish(self) -> None:
        modified, self.refusal = self.isModified(), ""
        self.setModified(False)
        mark(self, None)
        if modified:
            self.sent = self.text()
            self.committed.emit(self.value())
            self.sent = None

    def hold(self, draft: Draft) -> None:
        self.setText(draft.text)
        self.setModified(True)
        self.refusal = draft.refusal
        mark(self, draft.refusal)

    def drop(self) -> None:
        self.setText(self.stored)
        self.refusal = ""
        mark(self, None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.drop()
        else:
            super().keyPressEvent(event)

    def _typed(self) -> None:
        self.refusal = ""
        mark(self, "" if self.isModified() else None)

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


class NotesField(QPlainTextEdit, Typed):
    """Also commits at each pause in the typing. `sitting` is the same until it is left, so that it is all one undo."""

    committed = Signal(object)

    def __init__(self, name: str, placeholder: str = "", height: int = 70) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setFixedHeight(px(height))
        self.sitting = uuid4().hex
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._longest_wait = QTimer(self, singleShot=True, interval=LONGEST_WAIT_MS)
        for timer in (self._pause, self._longest_wait):
            timer.timeout.connect(self._commit)
        self.textChanged.connect(self._typed)

    @property
    def draft(self) -> Draft | None:
        return Draft(self.toPlainText(), self.refusal) if self.document().isModified() else None

    def show_value(self, value: str) -> None:
        self.stored = value
        if not self.document().isModified() and self.sent is None and self.toPlainText() != value:
            self._put(value)

    def finish(self) -> None:
        if self.sent is None:
            self._commit()
            self.sitting = uuid4().hex

    def hold(self, draft: Draft) -> None:
        if draft.text != self.toPlainText():
            self._put(draft.text)
        self.document().setModified(True)
        self.refusal = draft.refusal
        mark(self, draft.refusal)

    def drop(self) -> None:
        self._put(self.stored)
        self._settle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.refusal:
            self.drop()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish()
        super().focusOutEvent(event)

    def _put(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text)

    def _typed(self) -> None:
        self.document().setModified(True)
        self._pause.start()
        if not self._longest_wait.isActive():
            self._longest_wait.start()
        mark(self, self.refusal)

    def _settle(self) -> None:
        self._pause.stop()
        self._longest_wait.stop()
        self.document().setModified(False)
        self.refusal = ""
        mark(self, None)

    def _commit(self) -> None:
        if not self.document().isModified():
            return
        focused, self.sent = self.hasFocus(), self.toPlainText()
        self._settle()
        self.committed.emit(self.sent)
        if focused:
            # A waiting prompt takes the keys after any move, and would take them in mid-sentence.
            self.setFocus()
        self.sent = None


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
        self.lineEdit().textEdited.connect(self._typed)
        self.editingFinished.connect(self._settle)

    def show_value(self, value: int) -> None:
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)
            self._settle()

    def finish(self) -> None:
        self.interpretText()
        self._settle()

    def drop(self) -> None:
        self.setValue(self.value())
        self.lineEdit().setModified(False)
        self._settle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            # After the click has placed its cursor, so that typing replaces the number and does not add to it.
            QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.lineEdit().isModified():
            self.drop()
        else:
            super().keyPressEvent(event)

    def _typed(self) -> None:
        mark(self, "")

    def _settle(self) -> None:
        mark(self, None)

    def _changed(self, value: int) -> None:
        self._settle()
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
            if any(value == other for other, _ in options):
                self.show_value(value)

    def value(self) -> Any:
        return self.options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(next((index for index, (other, _) in enumerate(self.options) if other == value), -1))

    def showPopup(self) -> None:
        """The options are measured only now, since there may be thousands."""
        view = self.view()
        view.setMinimumWidth(max(view.minimumWidth(), min(px(420), view.sizeHintForColumn(0) + px(24))))
        super().showPopup()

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

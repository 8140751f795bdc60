"""The sentence at the top of an editor, which can be typed over. It is stored on Enter, or when it is left."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from ebbtide.model.power import Condition, Power
from ebbtide.model.sentences.clauses import Fault
from ebbtide.model.sentences.completing import Completion
from ebbtide_gui.panels.library.entry_binding import EntryBinding
from ebbtide_gui.widgets.drafts import Draft, mark
from ebbtide_gui.widgets.fields import NotesField
from ebbtide_gui.widgets.text import Label, restyle
from ebbtide_gui.widgets.theme import colour, px

_OFFERS_SHOWN = 5
_LEAST_LINES, _MOST_LINES = 2, 8


class SentenceField(NotesField):
    """Its value is the whole entry, and it commits the text. `hint` is the line that goes under it."""

    # The entry as far as the typing can be read, which is not stored yet.
    previewed = Signal(object)
    # Enter, with nothing typed.
    passed = Signal()

    def __init__(self, binding: EntryBinding, example: str) -> None:
        super().__init__("Sentence", example)
        self.binding = binding
        self.entry: Power | Condition | None = None
        self.faults: list[Fault] = []
        self.offers: list[Completion] = []
        self.hint = Label(role="small", wrap=True)
        self.hint.setAccessibleName("Sentence hint")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Room for two lines, so that the form does not jump as the hint changes.
        self.hint.setMinimumHeight(2 * self.hint.fontMetrics().lineSpacing())
        self.setTabChangesFocus(False)
        # Keys that come faster than they are read are read together.
        self._reading = QTimer(self, singleShot=True, interval=0)
        self._reading.timeout.connect(self._read)
        self.cursorPositionChanged.connect(self._moved)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_value(self, value: Power | Condition) -> None:  # type: ignore[override]
        self.entry = value
        super().show_value(self.binding.in_words(value))
        if not self.draft:
            self._rest()

    def finish(self) -> None:
        self._reading.stop()
        if self.sent is None and self.draft:
            super().finish()
            if self.draft:
                self._show_faults(self._faults_now(), typing=False)
            else:
                self.drop()
                self.moveCursor(QTextCursor.MoveOperation.End)

    def hold(self, draft: Draft) -> None:
        super().hold(draft)
        self._show_faults(self._faults_now(), typing=False)

    def drop(self) -> None:
        super().drop()
        self._rest()
        self.previewed.emit(self.entry)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Down) and self._reading.isActive():
            self._read()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.draft:
            self.passed.emit()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finish()
        elif key == Qt.Key.Key_Escape and self.draft:
            self.drop()
        elif key == Qt.Key.Key_Tab and self._can_complete():
            self._complete(self.offers[0])
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self.window().focusNextPrevChild(key == Qt.Key.Key_Tab)
        elif key == Qt.Key.Key_Down and self._can_complete():
            self.offers = [*self.offers[1:], self.offers[0]]
            self._show_offers()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.offers = []
        super().focusOutEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _typed(self) -> None:
        """Storing at each pause would add a condition for every half-typed name, so nothing is stored here."""
        self.document().setModified(True)
        self.refusal = ""
        mark(self, "")
        self._reading.start()

    def _moved(self) -> None:
        if self.draft and self.hasFocus() and not self.refusal:
            self._reading.start()

    def _before_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        return self.toPlainText()[: len(cursor.selectedText())]

    def _faults_now(self) -> list[Fault]:
        entry, faults = self.binding.reading(self.toPlainText(), self.entry)
        self.previewed.emit(self.entry if self.refusal else entry)
        return faults

    def _read(self) -> None:
        self._reading.stop()
        if self.entry is None or not self.draft:
            return
        typed = self._before_cursor()
        is_mid_word = self.toPlainText()[len(typed) :][:1].isalnum()
        self.offers = [] if is_mid_word else self.binding.ways_on(typed, self.entry)
        self._show_faults(self._faults_now(), typing=True)

    def _show_faults(self, faults: list[Fault], typing: bool) -> None:
        """The clause that ends at the cursor is still being typed, so it gets advice and no mark."""
        place = len(self._before_cursor().rstrip())
        begun = [one for one in faults if typing and one.end == place]
        self.faults = [one for one in faults if one not in begun]
        self.setExtraSelections([self._marked(fault) for fault in self.faults])
        if self._can_complete() or (typing and self.offers and not self.faults):
            self._show_offers()
        elif self.faults or self.refusal:
            self._say(self.faults[0].message if self.faults else self.refusal, "danger")
        else:
            self._say(begun[0].message if begun else "Enter keeps it.")

    def _can_complete(self) -> bool:
        """Tab moves on to the form unless a word has been begun."""
        return bool(self.offers) and self.offers[0].start < len(self._before_cursor())

    def _show_offers(self) -> None:
        words = "  ·  ".join(one.words for one in self.offers[:_OFFERS_SHOWN]) + "  ·  …" * (
            len(self.offers) > _OFFERS_SHOWN
        )
        more = "   (↓ for the next)" * (len(self.offers) > 1)
        self._say(f"Tab: {words}{more}" if self._can_complete() else f"Next: {words}")

    def _complete(self, offer: Completion) -> None:
        cursor = self.textCursor()
        cursor.setPosition(self._place(offer.start), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(offer.words)

    def _marked(self, fault: Fault) -> QTextEdit.ExtraSelection:
        selection, cursor, look = QTextEdit.ExtraSelection(), QTextCursor(self.document()), QTextCharFormat()
        cursor.setPosition(self._place(fault.start))
        cursor.setPosition(self._place(fault.end), QTextCursor.MoveMode.KeepAnchor)
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(colour("danger"))
        look.setForeground(colour("danger"))
        selection.cursor, selection.format = cursor, look
        return selection

    def _place(self, index: int) -> int:
        """Qt counts a character such as an emoji twice."""
        return len(self.toPlainText()[:index].encode("utf-16-le", "surrogatepass")) // 2

    def _rest(self) -> None:
        self.faults, self.offers = [], []
        self.setExtraSelections([])
        self._say("Type over the sentence, or use the form.")

    def _say(self, words: str, role: str = "small") -> None:
        restyle(self.hint, role)
        self.hint.setText(words)

    def _fit(self) -> None:
        lines = min(_MOST_LINES, max(_LEAST_LINES, round(self.document().size().height())))
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + px(22))

"""Writing a note: links complete, lists go on, and a picture can be pasted or dropped in."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QImage, QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit, QToolTip

from ebbtide.model.note import PICTURE_ENDINGS
from ebbtide.model.story.front_matter import split
from ebbtide.model.story.links import WIKI, Link, link_of
from ebbtide.model.story.secrets import withheld
from ebbtide.session.story import Completion
from ebbtide_gui.panels.story.highlighter import Highlighter
from ebbtide_gui.panels.story.markdown_field import MarkdownField, line_before
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.name_box import takes_a_name
from ebbtide_gui.widgets.text import qt_length, set_role
from ebbtide_gui.widgets.theme import colour, font, px

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,200})$")
_TINT_MS = 120
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_WRAPS = {Qt.Key.Key_B: "**", Qt.Key.Key_I: "*"}
_Move = QTextCursor.MoveOperation


class NoteEditor(MarkdownField):
    link_followed = Signal(object)
    # A path, or the bytes of a PNG.
    picture_given = Signal(object)

    def __init__(self, complete: Callable[[str], list[Completion]], card: Callable[[Link], str]) -> None:
        super().__init__("Note", "Write in Markdown. [[ links to a note, a character, an enemy or an encounter.")
        self._complete, self._card = complete, card
        takes_a_name(self, "[[{}]]")
        self.setMinimumHeight(px(80))
        self.setMaximumHeight(2**24 - 1)
        self.choices = KeyedList("Links")
        set_role(self.choices, "popup")
        self.choices.setParent(self)
        self.choices.setFont(font())
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.hide()
        self.choices.chosen.connect(self._take)
        self._tint_soon = QTimer(self, singleShot=True, interval=_TINT_MS)
        self._tint_soon.timeout.connect(self._tint)
        self.document().contentsChanged.connect(self._tint_soon.start)
        self._highlighter = Highlighter(self.document())
        self._dress()

    def toPlainText(self) -> str:
        """Qt's own would turn each non-breaking space into an ordinary one."""
        return self.document().toRawText().replace("\u2029", "\n")

    def show_value(self, value: str) -> None:
        """When something else changes the note, the cursor stays about where it was."""
        place, scrolled, was = self.textCursor().position(), self.verticalScrollBar().value(), self.stored
        super().show_value(value)
        if value != was and place and not self.textCursor().position():
            self.go_to(place)
            self.verticalScrollBar().setValue(scrolled)

    def wrap(self, before: str, after: str) -> None:
        """Put marks around the selection, or around the cursor."""
        cursor = self.textCursor()
        chosen = cursor.selectedText()
        cursor.insertText(before + chosen + after)
        cursor.movePosition(_Move.Left, n=len(after) * (not chosen))
        self.setTextCursor(cursor)
        self.setFocus()
        self._offer()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = Qt.Key(event.key()), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if self.choices.isVisible() and self._chooses(key):
            return
        if held == Qt.KeyboardModifier.ControlModifier and key in _WRAPS:
            self.wrap(_WRAPS[key], _WRAPS[key])
        elif held == Qt.KeyboardModifier.ControlModifier and key in _ENTER:
            self._follow(self.textCursor())
        elif key in _ENTER:
            self.textCursor().removeSelectedText()
            self.new_line(goes_on=not held)
        else:
            super().keyPressEvent(event)
        if event.text() or self.choices.isVisible():
            self._offer()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.choices.isVisible() and super().focusNextPrevChild(forward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.choices.hide()
        super().focusOutEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.choices.hide()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._follow(self.cursorForPosition(event.position().toPoint()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and not self.refusal:
            link = _link_at(self.cursorForPosition(event.pos()))
            QToolTip.showText(event.globalPos(), self._card(link) if link else "", self)
            return True
        return super().viewportEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "_highlighter"):
            self._dress()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        paths = [url.toLocalFile() for url in source.urls() if url.toLocalFile().lower().endswith(PICTURE_ENDINGS)]
        for path in paths:
            self.picture_given.emit(Path(path))
        if paths:
            return
        if source.hasImage() and not source.text().strip():
            saved = QBuffer()
            QImage(source.imageData()).save(saved, "PNG")  # type: ignore[call-overload]
            self.picture_given.emit(bytes(saved.data().data()))
        elif source.text():
            self.put_text(source.text())
            self.ensureCursorVisible()

    def _dress(self) -> None:
        """Qt reports a new look as a change of the text, which would then be saved."""
        typed = self.document().isModified()
        with QSignalBlocker(self):
            self.setFont(font("row"))
            self.document().setDocumentMargin(px(8))
            self._highlighter.rehighlight()
        self.document().setModified(typed)
        self._tint_soon.start()

    def _follow(self, cursor: QTextCursor) -> None:
        if link := _link_at(cursor):
            self.finish()
            self.link_followed.emit(link)

    def _tint(self) -> None:
        """Colour all under the front matter that the players would not get."""
        text, tinted = self.toPlainText(), []
        body, at, place = len(text) - len(split(text)[1]), 0, 0
        for start, end in withheld(text):
            if end > body:
                start = max(start, body)
                first = place + qt_length(text[at:start])
                at, place = end, first + qt_length(text[start:end])
                part: Any = QTextEdit.ExtraSelection()
                part.cursor = self.cursor_at(first, place)
                part.format.setForeground(colour("danger"))
                tinted.append(part)
        self.setExtraSelections(tinted)

    def _offer(self) -> None:
        found = _OPEN_LINK.search(line_before(self.textCursor()))
        offered = self._complete(found[1]) if found else []
        self.choices.setVisible(bool(offered))
        if offered:
            self.choices.show_lines([Line(one.written, one.title, price=one.kind) for one in offered])
            self.choices.setCurrentIndex(self.choices.lines.index(0))
            self.choices.fit(8)
            self.choices.setFixedWidth(min(px(320), self.width() - 8))
            at, size = self.cursorRect(), self.choices.size()
            top = at.bottom() + 8 if at.bottom() + 8 + size.height() < self.height() else at.top() - size.height()
            self.choices.move(QPoint(min(at.left(), self.width() - size.width() - 4), max(0, top)))

    def _chooses(self, key: Qt.Key) -> bool:
        lines, at = self.choices.lines, self.choices.currentIndex().row()
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.choices.setCurrentIndex(lines.index((at + (1 if key == Qt.Key.Key_Down else -1)) % len(lines.rows)))
        elif key in (*_ENTER, Qt.Key.Key_Tab):
            self._take(lines.rows[at])
        elif key == Qt.Key.Key_Escape:
            self.choices.hide()
        else:
            return False
        return True

    def _take(self, line: Line) -> None:
        cursor = self.textCursor()
        if found := _OPEN_LINK.search(before := line_before(cursor)):
            rest = re.match(r"[^\[\]|]*(\]\]|(?=\|[^\[\]]*\]\]))", cursor.block().text()[len(before) :])
            place = cursor.position()
            cursor.setPosition(place - qt_length(found[1]))
            cursor.setPosition(place + qt_length(rest[0] if rest else ""), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(line.id.partition("|")[0] if rest and not rest[1] else f"{line.id}]]")
            self.setTextCursor(cursor)
        self.choices.hide()


def _link_at(cursor: QTextCursor) -> Link | None:
    at = len(line_before(cursor))
    return next((link_of(one) for one in WIKI.finditer(cursor.block().text()) if one.start() <= at <= one.end()), None)

"""Writing a note: links complete, lists go on, and a picture can be pasted or dropped in."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QImage, QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QToolTip

from ebbtide.model.note import PICTURE_ENDINGS
from ebbtide.model.story.links import WIKI, Link, link_of
from ebbtide.session.story import Completion
from ebbtide_gui.screens.story.highlighter import Highlighter
from ebbtide_gui.widgets.fields import NotesField
from ebbtide_gui.widgets.keyed_list import KeyedList, Line
from ebbtide_gui.widgets.text import qt_length, set_role
from ebbtide_gui.widgets.theme import font, px

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,200})$")
_MARGIN = re.compile(r"(?P<quote>(?:\s*> ?)*\s*)(?:(?P<bullet>[-*+] )(?P<box>\[.\] )?|(?P<number>\d{1,6})\. )?")
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_WRAPS = {Qt.Key.Key_B: "**", Qt.Key.Key_I: "*"}
_Move = QTextCursor.MoveOperation


class NoteEditor(NotesField):
    link_followed = Signal(object)
    # A path, or the bytes of a PNG.
    picture_given = Signal(object)

    def __init__(self, complete: Callable[[str], list[Completion]], card: Callable[[Link], str]) -> None:
        super().__init__("Note", "Write in Markdown. [[ links to a note, a character, an enemy or an encounter.")
        self._complete, self._card = complete, card
        self.setMinimumHeight(px(80))
        self.setMaximumHeight(2**24 - 1)
        self.choices = KeyedList("Links")
        set_role(self.choices, "popup")
        self.choices.setParent(self)
        self.choices.setFont(font())
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.hide()
        self.choices.chosen.connect(self._take)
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

    def go_to(self, place: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(min(place, self.document().characterCount() - 1))
        self.setTextCursor(cursor)

    def wrap(self, before: str, after: str) -> None:
        """Put marks around the selection, or around the cursor."""
        cursor = self.textCursor()
        chosen = cursor.selectedText()
        cursor.insertText(before + chosen + after)
        cursor.movePosition(_Move.Left, n=len(after) * (not chosen))
        self.setTextCursor(cursor)
        self.setFocus()
        self._offer()

    def put_block(self, first: str, margin: str = "") -> None:
        """A block of its own, around the selected lines, or after the line that the cursor is in."""
        cursor = self.textCursor()
        lines = cursor.selectedText().split("\u2029") if margin else []
        if not any(lines):
            cursor.movePosition(_Move.EndOfBlock)
        above = "\n\n" if cursor.positionInBlock() else "\n" * bool(cursor.block().previous().text())
        cursor.insertText(above + "\n".join([first, *(margin + line for line in lines)]))
        place = cursor.position()
        cursor.insertText("\n\n" if not cursor.atBlockEnd() else "\n" * bool(cursor.block().next().text()))
        self.go_to(place)
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = Qt.Key(event.key()), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if self.choices.isVisible() and self._chooses(key):
            return
        if held == Qt.KeyboardModifier.ControlModifier and key in _WRAPS:
            self.wrap(_WRAPS[key], _WRAPS[key])
        elif held == Qt.KeyboardModifier.ControlModifier and key in _ENTER:
            self._follow(self.textCursor())
        elif key in _ENTER and not self.textCursor().hasSelection():
            self._new_line(goes_on=not held)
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
        else:
            super().insertFromMimeData(source)

    def _dress(self) -> None:
        """Qt reports a new look as a change of the text, which would then be saved."""
        typed = self.document().isModified()
        with QSignalBlocker(self):
            self.setFont(font("row"))
            self.document().setDocumentMargin(px(8))
            self._highlighter.rehighlight()
        self.document().setModified(typed)

    def _follow(self, cursor: QTextCursor) -> None:
        if link := _link_at(cursor):
            self.finish()
            self.link_followed.emit(link)

    def _new_line(self, goes_on: bool) -> None:
        """A list or a quote goes on. On a line with nothing but its margin, it ends."""
        cursor = self.textCursor()
        found = _MARGIN.match(_before(cursor) if goes_on else "")
        assert found
        if found[0].strip() and found[0] == cursor.block().text():
            cursor.movePosition(_Move.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText("\n")
        else:
            item = f"{int(found['number']) + 1}. " if found["number"] else (found["bullet"] or "")
            cursor.insertText(f"\n{found['quote']}{item}{'[ ] ' * bool(found['box'])}")
        self.ensureCursorVisible()

    def _offer(self) -> None:
        found = _OPEN_LINK.search(_before(self.textCursor()))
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
        if found := _OPEN_LINK.search(before := _before(cursor)):
            rest = re.match(r"[^\[\]|]*(\]\]|(?=\|[^\[\]]*\]\]))", cursor.block().text()[len(before) :])
            place = cursor.position()
            cursor.setPosition(place - qt_length(found[1]))
            cursor.setPosition(place + qt_length(rest[0] if rest else ""), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(line.id.partition("|")[0] if rest and not rest[1] else f"{line.id}]]")
            self.setTextCursor(cursor)
        self.choices.hide()


def _before(cursor: QTextCursor) -> str:
    line = QTextCursor(cursor)
    line.clearSelection()
    line.movePosition(_Move.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
    return line.selectedText()


def _link_at(cursor: QTextCursor) -> Link | None:
    at = len(_before(cursor))
    return next((link_of(one) for one in WIKI.finditer(cursor.block().text()) if one.start() <= at <= one.end()), None)

"""Putting lines into Markdown so that a list goes on, and what is put in a quote stays in it. A secret is a quote."""

import re

from PySide6.QtGui import QTextBlock, QTextCursor

from ebbtide_gui.widgets.fields import NotesField

_MARGIN = re.compile(r"(?P<quote>(?:\s*> ?)*\s*)(?:(?P<bullet>[-*+] )(?P<box>\[.\] )?|(?P<number>\d{1,6})\. )?")
_QUOTE = re.compile(r"(?:(?:\s|[-*+] |\d{1,9}[.)] |\[.\] )*+> ?)+")
_CLOSES_A_COMMENT = re.compile(r"(?:(?!%%|<!--).)*(?:-->|%%(?!.*%%))")
_LINE_END = re.compile("\r\n?|[\n\u2028\u2029]")
_Move = QTextCursor.MoveOperation


class MarkdownField(NotesField):
    def go_to(self, place: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(min(place, self.document().characterCount() - 1))
        self.setTextCursor(cursor)

    def put_block(self, block: str) -> None:
        """Put a block after the line that the cursor is in. In a secret, a comment or any quote, it stays inside."""
        cursor = self.textCursor()
        cursor.clearSelection()
        if not _CLOSES_A_COMMENT.match(cursor.block().text()[len(line_before(cursor)) :]):
            cursor.movePosition(_Move.EndOfBlock)
        self._set_apart(cursor, block.split("\n"))

    def put_callout(self, callout_type: str) -> None:
        """Put a callout around the selection, or begin an empty one."""
        cursor, first = self.textCursor(), f"> [!{callout_type}]"
        start, end = (self.cursor_at(place) for place in (cursor.selectionStart(), cursor.selectionEnd()))
        quote = self._step_into_quote(start, past_its_title=True)
        # A selection that ends in a deeper quote takes the rest of it along, so that no secret is parted from its mark.
        while _depth(end.block()) > quote.count(">") and not end.atEnd():
            if end.atBlockEnd() and _depth(end.block().next()) <= quote.count(">"):
                break
            end.movePosition(_Move.NextBlock if end.atBlockEnd() else _Move.EndOfBlock)
        if not cursor.hasSelection() or end.position() <= start.position():
            self.put_block(f"{first}\n> ")
            return
        start.setPosition(end.position(), QTextCursor.MoveMode.KeepAnchor)
        lines = start.selectedText().split("\u2029")
        self._set_apart(start, [first, *(f"> {line.removeprefix(quote)}" for line in lines)])

    def put_text(self, text: str) -> None:
        """Put text at the cursor, with all its lines in the quote that the cursor is in."""
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        quote = self._step_into_quote(cursor)
        cursor.insertText(f"\n{quote}".join(_LINE_END.split(text)))
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def new_line(self, goes_on: bool) -> None:
        """A list or a quote goes on. On a line with nothing but its margin, the list ends, or else the quote."""
        cursor = self.textCursor()
        found = _MARGIN.match(line_before(cursor) if goes_on else "")
        assert found
        is_item = bool(found["bullet"] or found["number"])
        if found[0].strip() and found[0] == cursor.block().text():
            kept = found["quote"] if is_item else found["quote"].rpartition(">")[0]
            kept = kept if ">" in kept else ""
            # An empty line in the middle of a quote must not leave the rest outside it.
            if not is_item and _depth(cursor.block().next()) >= _depth(cursor.block()):
                kept = found["quote"]
            cursor.movePosition(_Move.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(f"{kept}\n{kept}")
        elif _depth(cursor.block()) > found["quote"].count(">"):
            self.put_text("\n")
        else:
            item = f"{int(found['number']) + 1}. " if found["number"] else (found["bullet"] or "")
            cursor.insertText(f"\n{found['quote']}{item}{'[ ] ' * bool(found['box'])}")
        self.ensureCursorVisible()

    def cursor_at(self, place: int, to: int | None = None) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(place)
        cursor.setPosition(place if to is None else to, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _step_into_quote(self, cursor: QTextCursor, past_its_title: bool = False) -> str:
        """Return the margin that keeps a new line in the quote that the cursor is in, and move the cursor past it.

        Text put before a line's `>` would break the quote in two. Only before its first line is that harmless.
        """
        block, margin = cursor.block(), _QUOTE.match(cursor.block().text())
        if cursor.atBlockStart() and not _depth(block.previous()) and _depth(block):
            return ""
        if past_its_title and margin and block.text().startswith("[!", margin.end()):
            cursor.movePosition(_Move.EndOfBlock)
        elif margin and cursor.positionInBlock() < margin.end():
            cursor.setPosition(block.position() + margin.end())
        # A line that lacks its `>` runs on from the quote above it.
        while not margin and block.text().strip() and not block.text().startswith("#"):
            block = block.previous()
            margin = _QUOTE.match(block.text())
        return re.sub(r"[^>\t]", " ", margin[0]).rstrip() + " " if margin else ""

    def _set_apart(self, cursor: QTextCursor, lines: list[str]) -> None:
        """Put lines in place of the cursor's selection, with an empty line between them and their neighbours."""
        cursor.beginEditBlock()
        start = self.cursor_at(cursor.selectionStart())
        quote = self._step_into_quote(start)
        cursor.removeSelectedText()
        if line_before(cursor).strip(" >"):
            lines = ["", "", *lines]
        elif cursor.block().previous().text().strip(" >"):
            lines = ["", *lines]
        cursor.insertText(f"\n{quote}".join(lines))
        place = cursor.position()
        below = cursor.block().next().text()
        if not cursor.atBlockEnd():
            cursor.insertText(f"\n{quote}" * 2)
        elif below.strip(" >"):
            cursor.insertText(f"\n{quote}")
        cursor.endEditBlock()
        self.go_to(place)
        self.setFocus()


def line_before(cursor: QTextCursor) -> str:
    line = QTextCursor(cursor)
    line.clearSelection()
    line.movePosition(_Move.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
    return line.selectedText()


def _depth(line: QTextBlock) -> int:
    """How many quotes the line is in."""
    margin = _QUOTE.match(line.text())
    return margin[0].count(">") if margin else 0

"""Colouring Markdown as it is typed."""

import re

from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat

from ebbtide.model.story.front_matter import TAG
from ebbtide.model.story.links import WIKI
from ebbtide_gui.widgets.theme import colour, px

# A line's state is what it leaves open for the next.
_PLAIN, _MATTER = 0, 1
_HEADING = re.compile(r"(#{1,6}) ")
_SIZES = {1: 23, 2: 19, 3: 17}
_RUNS = (
    (re.compile(r"^[\s>]*(?:[-*+] (?:\[.\] )?|\d+\. )?|\||^#{1,6} "), "dim"),
    (re.compile(r"\*\*[^*\n]+\*\*"), "bold"),
    (re.compile(r"(?<![*\w])([*_])[^*_\s][^*_\n]*\1(?![*\w])"), "italic"),
    (re.compile(rf"\[![\w-]+\]|{TAG.pattern}|`[^`\n]+`"), "resilience"),
    (re.compile(r"%%.*?%%"), "italic"),
    (WIKI, "accent"),
)


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        # Qt counts in UTF-16, so a letter past it is stood in for by two.
        text = text if text.isascii() else re.sub("[\U00010000-\U0010ffff]", "xx", text)
        state, first = max(_PLAIN, self.previousBlockState()), self.currentBlock().blockNumber() == 0
        if state == _MATTER or (first and text == "---"):
            self._add(0, len(text), "dim")
            self.setCurrentBlockState(_PLAIN if text == "---" and not first else _MATTER)
            return
        base = QTextCharFormat()
        if heading := _HEADING.match(text):
            base.setFontWeight(QFont.Weight.Bold)
            base.setProperty(QTextCharFormat.Property.FontPixelSize, px(_SIZES.get(len(heading[1]), 15)))
        self.setFormat(0, len(text), base)
        for pattern, look in _RUNS:
            for found in pattern.finditer(text):
                self._add(found.start(), found.end(), look)
        self.setCurrentBlockState(_PLAIN)

    def _add(self, start: int, end: int, look: str) -> None:
        style = self.format(start)
        if look == "bold":
            style.setFontWeight(QFont.Weight.Bold)
        elif look == "italic":
            style.setFontItalic(True)
        else:
            style.setForeground(colour(look))
        self.setFormat(start, end - start, style)

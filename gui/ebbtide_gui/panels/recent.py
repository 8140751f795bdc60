"""The last few log lines, newest first, within a move as between moves."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ebbtide.model.entry import Entry, LogLine
from ebbtide.views.fight import without_turns
from ebbtide_gui.widgets.painting import paint_text, text_width
from ebbtide_gui.widgets.theme import font, px

ENTRIES = 20


class RecentLog(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Recent log")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.lines: list[LogLine] = []
        self.explains = True

    def show_entries(self, entries: list[Entry], explain: bool = True) -> None:
        """With `explain`, an empty log says what it is for."""
        self.explains = explain
        lines = (line for entry in entries for line in reversed(entry.lines[-ENTRIES:]))
        self.lines = without_turns(lines)
        self.setAccessibleDescription(" ".join(map(str, self.lines[:5])))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, small, step = QPainter(self), font("small"), px(17)
        room = QRectF(0, 0, self.width(), step)
        if not self.lines and self.explains and step <= self.height():
            paint_text(painter, room, "Each move shows here, and can be undone.", "dim", small)
        for line in self.lines:
            if room.bottom() > self.height():
                break
            left = paint_text(painter, room, line.who, "text", font("small", bold=True)) + px(4) if line.who else 0
            left += paint_text(painter, room.adjusted(left, 0, 0, 0), line.text, "text", small) + px(5)
            if line.detail and left + text_width(line.detail, small) > room.width():
                room.translate(0, step - 2)
                left = px(10)
            if line.detail and room.bottom() <= self.height():
                paint_text(painter, room.adjusted(left, 0, 0, 0), line.detail, "dim", small)
            room.translate(0, step + px(3))

"""Figures with their error, and a table of small bars."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.painting import paint_bar, paint_text, text_width
from ebbtide_gui.widgets.text import Label, tooltip
from ebbtide_gui.widgets.theme import font, px

_HEAD, _ROW, _NAME, _GAP = 20, 23, 19, 7


class Figure(QWidget):
    """A large number under its name, with a line of small print."""

    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__()
        self.value, self.note = Label("–", "figure"), Label(role="small")
        self.setAccessibleName(name)
        self.setToolTip(tooltip(tip))
        self.setLayout(column(Label(name, "small"), self.value, self.note, None, spacing=0))

    def say(self, value: str, note: str = "") -> None:
        self.value.setText(value)
        self.note.say(note)
        self.setAccessibleDescription(f"{value} {note}")


class Cell(NamedTuple):
    """Text with a dim `note` after it, over a bar if there is a `share`."""

    text: str
    note: str = ""
    share: float | None = None
    fill: str = "accent"
    ink: str = "text"


class Meters(QWidget):
    """A name and a row of cells for each line. Each heading is its text and its ink.

    Where a name would be cut short beside its cells, every name goes above them instead.
    """

    def __init__(self, name: str, corner: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._corner = corner
        self._headings: Sequence[tuple[str, str]] = ()
        self._rows: Sequence[tuple[str, Sequence[Cell]]] = ()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_rows(self, headings: Sequence[tuple[str, str]], rows: Sequence[tuple[str, Sequence[Cell]]]) -> None:
        self._headings, self._rows = headings, rows
        said = (
            f"{name}: " + ", ".join(f"{h} {c.text}{c.note}" for (h, _), c in zip(headings, cells, strict=True))
            for name, cells in rows
        )
        self.setAccessibleDescription(". ".join(said))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return px(_HEAD) + len(self._rows) * (px(_ROW) + (0 if self._name_width(width) else px(_NAME)))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, gap, left, wanted = QPainter(self), px(_GAP), self._name_width(self.width()), self._wanted()
        widths = [width * (self.width() - left + gap) / sum(wanted) for width in wanted]
        columns = list(zip(accumulate(widths, initial=left), widths, strict=False))
        if left:
            paint_text(painter, QRectF(0, 0, left - gap, px(_HEAD)), self._corner, "dim", font("tiny"))
        for (start, width), (text, ink) in zip(columns, self._headings, strict=True):
            paint_text(painter, QRectF(start, 0, width - gap / 2, px(_HEAD)), text, ink, font("tiny"))
        top = px(_HEAD)
        for name, cells in self._rows:
            room = QRectF(0, top, left - gap, px(_ROW - 4))
            room = room if left else QRectF(0, top + px(4), self.width(), px(_NAME) - px(4))
            paint_text(painter, room, name, typeface=font("small", bold=True))
            top += 0 if left else px(_NAME)
            for (start, width), cell in zip(columns, cells, strict=True):
                _paint_cell(painter, QRectF(start, top, width - gap, px(_ROW - 3)), cell)
            top += px(_ROW)

    def _wanted(self) -> list[float]:
        return [max(text_width(text, font("tiny")), px(40)) + px(_GAP) for text, _ in self._headings]

    def _name_width(self, width: int) -> float:
        """0 where the names go above."""
        names = (text_width(name, font("small", bold=True)) for name, _ in self._rows)
        longest = max([text_width(self._corner, font("tiny")), *names]) + px(_GAP + 2)
        return longest if longest + sum(self._wanted()) - px(_GAP) <= width else 0


def _paint_cell(painter: QPainter, rect: QRectF, cell: Cell) -> None:
    words = rect if cell.share is None else rect.adjusted(0, 0, 0, -px(4))
    used = paint_text(painter, words, cell.text, cell.ink, font("small"))
    if used + text_width(cell.note, font("tiny")) <= rect.width():
        paint_text(painter, words.adjusted(used, 1, 0, 0), cell.note, "dim", font("tiny"))
    if cell.share is not None:
        paint_bar(painter, QRectF(rect.left(), rect.bottom() - px(4), rect.width(), px(3)), cell.share, cell.fill)


def ink_of(drained: str) -> str:
    """Return the colour role of a pool, which has one of its own, or of a rank."""
    return {"class": "accent", "armor": "resilience"}.get(drained, drained)

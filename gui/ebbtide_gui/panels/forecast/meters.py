"""Figures with their error, and a table of small bars."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.painting import paint_bar, paint_text, text_width
from ebbtide_gui.widgets.text import Label, tooltip
from ebbtide_gui.widgets.theme import font, px

_HEAD, _ROW = 20, 23
_NAME_SHARE = 0.19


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
        self.note.setText(note)
        self.setAccessibleDescription(f"{value} {note}")


class Cell(NamedTuple):
    """Text with a dim `note` after it, over a bar if there is a `share`."""

    text: str
    note: str = ""
    share: float | None = None
    fill: str = "accent"
    ink: str = "text"


class Meters(QWidget):
    """A name and a row of cells for each line. Each heading is its text and its ink."""

    def __init__(self, name: str, corner: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._corner, self._name_share = corner, _NAME_SHARE
        self._headings: Sequence[tuple[str, str]] = ()
        self._rows: Sequence[tuple[str, Sequence[Cell]]] = ()

    def show_rows(
        self,
        headings: Sequence[tuple[str, str]],
        rows: Sequence[tuple[str, Sequence[Cell]]],
        name_share: float = _NAME_SHARE,
    ) -> None:
        self._headings, self._rows, self._name_share = headings, rows, name_share
        self.setFixedHeight(px(_HEAD) + len(rows) * px(_ROW))
        said = (
            f"{name}: " + ", ".join(f"{h} {c.text}{c.note}" for (h, _), c in zip(headings, cells, strict=True))
            for name, cells in rows
        )
        self.setAccessibleDescription(". ".join(said))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, height, gap = QPainter(self), px(_ROW), px(7)
        left = self.width() * self._name_share
        wanted = [max(text_width(text, font("tiny")), px(40)) + gap for text, _ in self._headings]
        widths = [width * (self.width() - left + gap) / sum(wanted) for width in wanted]
        columns = list(zip(accumulate(widths, initial=left), widths, strict=False))
        paint_text(painter, QRectF(0, 0, left, px(_HEAD)), self._corner, "dim", font("tiny"))
        for (start, width), (text, ink) in zip(columns, self._headings, strict=True):
            paint_text(painter, QRectF(start, 0, width, px(_HEAD)), text, ink, font("tiny"))
        for line, (name, cells) in enumerate(self._rows):
            top = px(_HEAD) + line * height
            paint_text(painter, QRectF(0, top, left - gap, height - px(4)), name, typeface=font("small", bold=True))
            for (start, width), cell in zip(columns, cells, strict=True):
                _paint_cell(painter, QRectF(start, top, width - gap, height - px(3)), cell)


def _paint_cell(painter: QPainter, rect: QRectF, cell: Cell) -> None:
    words = rect if cell.share is None else rect.adjusted(0, 0, 0, -px(4))
    used = paint_text(painter, words, cell.text, cell.ink, font("small"))
    paint_text(painter, words.adjusted(used, 1, 0, 0), cell.note, "dim", font("tiny"))
    if cell.share is not None:
        paint_bar(painter, QRectF(rect.left(), rect.bottom() - px(4), rect.width(), px(3)), cell.share, cell.fill)

"""A list whose lines each show their key, a note and a price: moves, the options of a choice, completions."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ebbtide_gui.widgets.entity_list import Index, Rows, RowsView
from ebbtide_gui.widgets.painting import RIGHT, paint_box, paint_key, paint_text, text_width
from ebbtide_gui.widgets.theme import font, px

_PICKED = QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus


class Line(Struct, frozen=True):
    """`price` stands at the right, in the `ink` role. A line that is `barred` is greyed, with that as its note."""

    id: Any
    title: str
    key: str = ""
    note: str = ""
    price: str = ""
    ink: str = "dim"
    barred: str = ""
    ticked: bool | None = None


class KeyedList(RowsView):
    chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.lines = Rows(lambda line: " ".join(filter(None, (line.title, line.barred or line.note, line.price))), self)
        self.setModel(self.lines)
        self.setItemDelegate(_Painter(self.lines))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._clicked)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines.show(lines)

    def fit(self, most: int) -> None:
        """Be as tall as the lines, up to so many."""
        self.setFixedHeight(min(most, len(self.lines.rows)) * line_height() + 2 * self.frameWidth())

    def line_at(self, index: QModelIndex) -> Line | None:
        line: Line | None = self.lines.rows[index.row()] if index.isValid() else None
        return line

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._clicked(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: QModelIndex) -> None:
        self.chosen.emit(self.line_at(index))


def line_height() -> int:
    return px(24)


class _Painter(QStyledItemDelegate):
    def __init__(self, lines: Rows) -> None:
        super().__init__(lines)
        self.lines = lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), line_height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line: Line = self.lines.rows[index.row()]
        rect, state = QRectF(option.rect), option.state
        if state & _PICKED:
            paint_box(painter, rect, 5, "selected", "border")
        elif state & QStyle.StateFlag.State_MouseOver and not line.barred:
            paint_box(painter, rect, 5, "selected")
        rect.adjust(px(4), 0, -px(5), 0)
        faded = "disabled" if line.barred else ""
        if line.key:
            rect.setLeft(
                rect.left() + px(6) + paint_key(painter, rect.left(), rect.center().y(), line.key, faded or "dim")
            )
        elif any(other.key for other in self.lines.rows[:20]):
            rect.setLeft(rect.left() + px(22))
        if line.ticked is not None:
            box = QRectF(rect.left(), rect.center().y() - px(7), px(14), px(14))
            paint_box(painter, box, 4, "accent" if line.ticked else "", "dim")
            paint_text(
                painter, box.adjusted(px(2), 0, px(4), 0), "✓" * line.ticked, "on_accent", font("tiny", bold=True)
            )
            rect.setLeft(box.right() + px(6))
        if line.price:
            paint_text(painter, rect, line.price, faded or line.ink, font("small"), RIGHT)
            rect.setRight(rect.right() - text_width(line.price, font("small")) - px(6))
        rect.setLeft(rect.left() + paint_text(painter, rect, line.title, faded or "text") + px(6))
        if rect.width() > px(24):
            paint_text(painter, rect, line.barred or line.note, faded or "dim", font("small"))

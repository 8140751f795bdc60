"""A list whose lines each show their key, a note and a price: moves, the options of a choice, completions."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QEvent, QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QScrollArea, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from ebbtide_gui.widgets.entity_list import Index, Rows, RowsView
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import RIGHT, key_width, paint_box, paint_key, paint_text, text_width
from ebbtide_gui.widgets.tab_order import page_of
from ebbtide_gui.widgets.text import tooltip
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
    icon: str = ""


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


class ActionList(KeyedList):
    """A click does what a line says, and leaves the keys where they were. It never scrolls by itself."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(KeyedList.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self) -> None:
        """Show the lines for whoever is selected."""

    def tip(self, line: Line) -> str:
        return line.barred

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.hasFocus() and isinstance(area := page_of(self), QScrollArea) and (page := area.widget()):
            middle = self.mapTo(page, self.visualRect(current).center())
            area.ensureVisible(middle.x(), middle.y(), 0, line_height())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            line = self.line_at(self.indexAt(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self.tip(line) if line else ""), self)
            return True
        return super().viewportEvent(event)


def line_height() -> int:
    return px(23)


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
            paint_key(painter, rect.left(), rect.center().y(), line.key, faded or "dim")
        if line.key or line.icon or any(other.key for other in self.lines.rows[:20]):
            rect.setLeft(rect.left() + max(px(21 if line.icon else 0), key_width(line.key)) + px(6))
        if line.icon:
            rect.setLeft(rect.left() + paint_icon(painter, rect.left(), rect.center().y(), line.icon, faded or "text"))
            rect.setLeft(rect.left() + px(6))
        if line.ticked is not None:
            box = QRectF(rect.left(), rect.center().y() - px(7), px(14), px(14))
            paint_box(painter, box, 4, "accent" if line.ticked else "", "dim")
            paint_text(
                painter, box.adjusted(px(2), 0, px(4), 0), "✓" * line.ticked, "on_accent", font("tiny", bold=True)
            )
            rect.setLeft(box.right() + px(6))
        if line.price:
            # A long price gives way to the title.
            room = rect.adjusted(min(text_width(line.title, font()) + px(6), rect.width() * 0.62), 0, 0, 0)
            rect.setRight(rect.right() - paint_text(painter, room, line.price, faded or line.ink, font("small"), RIGHT))
            rect.setRight(rect.right() - px(6))
        rect.setLeft(rect.left() + paint_text(painter, rect, line.title, faded or "text") + px(6))
        note = line.barred or line.note
        while " · " in note and text_width(note, font("small")) > rect.width():
            note = note.rpartition(" · ")[0]
        if rect.width() > px(24):
            paint_text(painter, rect, note, "dim", font("small"))

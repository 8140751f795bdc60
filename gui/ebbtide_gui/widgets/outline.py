"""A list of places to go, under headings: the chapters of the rule book, or the fights in the log."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ebbtide_gui.widgets.entity_list import Index, Rows
from ebbtide_gui.widgets.painting import RIGHT, paint_box, paint_text
from ebbtide_gui.widgets.theme import font, px

_ROW, _HEADING = 28, 28


class Item(NamedTuple):
    """`heading` is painted above it, and `note` at its right in the colour role `ink`."""

    id: Hashable
    name: str
    heading: str = ""
    note: str = ""
    ink: str = "dim"
    indented: bool = False


class Outline(QListView):
    """`current` is the id of the item that is picked, or None while the list is empty."""

    picked = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.items = Rows(lambda item: f"{item.name} {item.note}".strip(), self)
        self.setModel(self.items)
        self.setItemDelegate(_Painter(self.items))
        self.current: Any = None
        self._showing = False
        self.selectionModel().currentChanged.connect(self._moved)

    def show_items(self, items: Sequence[Item], current: Hashable = None) -> None:
        """Picks `current`, or else what was picked, or else the first. It never emits `picked`."""
        self._showing = True
        if list(items) != self.items.rows:
            # Or it asks each of a long campaign's fights for its height.
            self.setUniformItemSizes(not any(item.heading for item in items))
            self.items.show(items)
            self.doItemsLayout()
        indexes = (self.items.index_of(current), self.items.index_of(self.current), self.items.index(0))
        index = next((index for index in indexes if index.isValid()), QModelIndex())
        self.current = items[index.row()].id if index.isValid() else None
        if index != self.currentIndex() or not self.selectionModel().isSelected(index):
            self.setCurrentIndex(index)
        self._showing = False

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid() and not self._showing:
            self.current = self.items.rows[index.row()].id
            self.picked.emit()


class _Painter(QStyledItemDelegate):
    def __init__(self, items: Rows) -> None:
        super().__init__(items)
        self.items = items

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(_ROW) + px(_HEADING) * bool(self.items.rows[index.row()].heading))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, rect = self.items.rows[index.row()], QRectF(option.rect)
        if item.heading:
            above = QRectF(rect.left() + 10, rect.top() + px(6), rect.width() - 16, px(_HEADING - 6))
            paint_text(painter, above, item.heading.upper(), "dim", font("tiny", bold=True))
            rect.setTop(rect.top() + px(_HEADING))
        if option.state & QStyle.StateFlag.State_Selected:
            paint_box(painter, rect, 6, "selected", "accent" if option.state & QStyle.StateFlag.State_HasFocus else "")
        rect.adjust(10 + px(14) * item.indented, 0, -8, 0)
        noted = paint_text(painter, rect, item.note, item.ink, font("small"), RIGHT)
        paint_text(painter, rect.adjusted(0, 0, -noted - 6, 0), item.name)

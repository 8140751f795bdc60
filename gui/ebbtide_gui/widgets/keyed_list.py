"""A list whose lines each show their key, a note and a price: moves, the options of a choice, completions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QEvent, QModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QHoverEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QScrollArea, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from ebbtide_gui.widgets.entity_list import Index, Rows, RowsView
from ebbtide_gui.widgets.icons import paint_icon
from ebbtide_gui.widgets.painting import (
    CENTRE,
    RIGHT,
    blank_picture,
    key_width,
    paint_box,
    paint_key,
    paint_text,
    text_width,
)
from ebbtide_gui.widgets.tab_order import page_of
from ebbtide_gui.widgets.text import tooltip
from ebbtide_gui.widgets.theme import colour, font, px

_PICKED = QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus


class Line(Struct, frozen=True):
    """`price` stands at the right, in the `ink` role. A line that is `barred` is greyed, with that as its note.

    In a tall list, the note has a line of its own, and a `switch` of words may stand at the right, one of them `on`.
    """

    id: Any
    title: str
    key: str = ""
    note: str = ""
    price: str = ""
    ink: str = "dim"
    barred: str = ""
    ticked: bool | None = None
    icon: str = ""
    switch: tuple[str, ...] = ()
    on: str = ""


class KeyedList(RowsView):
    chosen = Signal(object)

    def __init__(self, name: str, tall: bool = False) -> None:
        super().__init__(uniformItemSizes=True)
        self.tall = tall
        self.setAccessibleName(name)
        self.lines = Rows(lambda line: " ".join(filter(None, (line.title, line.barred or line.note, line.price))), self)
        self.setModel(self.lines)
        self.setItemDelegate(_Painter(self.lines, tall))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._clicked)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines.show(lines)
        # Left until later, it would paint them twice.
        self.executeDelayedItemsLayout()

    def fit(self, most: int) -> None:
        """Be as tall as the lines, up to so many."""
        self.setFixedHeight(min(most, len(self.lines.rows)) * line_height(self.tall) + 2 * self.frameWidth())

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


class PickList(KeyedList):
    """One line stays picked while the keys are elsewhere, so it is outlined while they are here."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self.viewport()) as painter:
                paint_box(painter, QRectF(self.visualRect(self.currentIndex())), 5, outline="accent")


class ActionList(KeyedList):
    """A click does what a line says, and leaves the keys where they were. It lies on a card, and never scrolls."""

    switched = Signal(object, str)

    def __init__(self, name: str, tall: bool = False) -> None:
        super().__init__(name, tall)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(KeyedList.SelectionMode.NoSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._pointed_at = -1

    def refresh(self) -> None:
        """Show the lines for whoever is selected."""

    def tip(self, line: Line) -> str:
        return line.barred

    def switch_rects(self, index: QModelIndex) -> dict[str, QRectF]:
        line = self.line_at(index)
        return _switch_rects(QRectF(self.visualRect(index)), line) if line else {}

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if word := next(
            (word for word, rect in self.switch_rects(index).items() if rect.contains(event.position())), ""
        ):
            self.switched.emit(self.line_at(index), word)
        else:
            super().mouseReleaseEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.hasFocus() and isinstance(area := page_of(self), QScrollArea) and (page := area.widget()):
            middle = self.mapTo(page, self.visualRect(current).center())
            area.ensureVisible(middle.x(), middle.y(), 0, line_height(self.tall))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Most lines outlast a move, so each is kept as a picture."""
        viewport, lines, height, area = self.viewport(), self.lines.rows, line_height(self.tall), event.rect()
        size, theme = (viewport.width(), height, viewport.devicePixelRatioF()), colour("panel").rgb()
        picked, among_keys = self.currentIndex().row() if self.hasFocus() else -1, _any_key(lines)
        with QPainter(viewport) as painter:
            for number in range(area.top() // height, min(len(lines), area.bottom() // height + 1)):
                states = number == picked, number == self._pointed_at, among_keys
                painter.drawPixmap(0, number * height, _picture(lines[number], states, size, theme))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHoverEvent):
            is_over = event.type() != QEvent.Type.HoverLeave
            self._pointed_at = int(event.position().y()) // line_height(self.tall) if is_over else -1
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            line = self.line_at(self.indexAt(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self.tip(line) if line else ""), self)
            return True
        return super().viewportEvent(event)


def line_height(tall: bool = False) -> int:
    return px(37 if tall else 23)


class _Painter(QStyledItemDelegate):
    def __init__(self, lines: Rows, tall: bool) -> None:
        super().__init__(lines)
        self.lines, self.tall = lines, tall

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), line_height(self.tall))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        picked, pointed_at = bool(option.state & _PICKED), bool(option.state & QStyle.StateFlag.State_MouseOver)
        lines = self.lines.rows
        _paint_line(painter, QRectF(option.rect), lines[index.row()], picked, pointed_at, _any_key(lines))
        if option.state & QStyle.StateFlag.State_HasFocus:
            paint_box(painter, QRectF(option.rect), 5, outline="accent")


def _any_key(lines: Sequence[Line]) -> bool:
    return any(line.key for line in lines[:20])


@lru_cache(maxsize=192)
def _picture(line: Line, states: tuple[bool, bool, bool], size: tuple[int, int, float], theme: int) -> QPixmap:
    picture = blank_picture(*size, "panel")
    with QPainter(picture) as painter:
        _paint_line(painter, QRectF(0, 0, *size[:2]), line, *states)
    return picture


def _switch_rects(whole: QRectF, line: Line) -> dict[str, QRectF]:
    """Return where each word of a line's switch lies, at the right of its title."""
    rects, right = {}, whole.right() - px(3)
    for word in reversed(line.switch):
        width = text_width(word.title(), font("tiny")) + px(10)
        right -= width
        rects[word] = QRectF(right, whole.top() + px(2), width, px(19))
    return rects


def _paint_switch(painter: QPainter, whole: QRectF, line: Line) -> float:
    """Paint a line's switch, and return its left edge."""
    rects = _switch_rects(whole, line)
    paint_box(painter, rects[line.switch[0]].united(rects[line.switch[-1]]), 5, outline="border")
    paint_box(painter, rects[line.on], 5, "accent")
    for word, rect in rects.items():
        paint_text(painter, rect, word.title(), "on_accent" if word == line.on else "dim", font("tiny"), CENTRE)
    return rects[line.switch[0]].left()


def _paint_line(painter: QPainter, rect: QRectF, line: Line, picked: bool, pointed_at: bool, among_keys: bool) -> None:
    if picked:
        paint_box(painter, rect, 5, "selected", "border")
    elif pointed_at and not line.barred:
        paint_box(painter, rect, 5, "selected")
    switch_left = _paint_switch(painter, rect, line) if line.switch else rect.right()
    rect.adjust(px(4), 0, -px(5), 0)
    below = rect.adjusted(0, line_height() - px(4), 0, -px(2)) if rect.height() >= line_height(tall=True) else None
    if below:
        rect.setBottomRight(QPointF(min(rect.right(), switch_left - px(4)), rect.top() + line_height()))
    faded = "disabled" if line.barred else ""
    if line.key:
        paint_key(painter, rect.left(), rect.center().y(), line.key, faded or "dim")
    if line.key or among_keys:
        rect.setLeft(rect.left() + max(px(21 if line.icon else 0), key_width(line.key)) + px(6))
    if below:
        below.setLeft(rect.left())
    if line.icon:
        rect.setLeft(rect.left() + paint_icon(painter, rect.left(), rect.center().y(), line.icon, faded or "text"))
        rect.setLeft(rect.left() + px(6))
        if below and not among_keys:
            below.setLeft(rect.left())
    if line.ticked is not None:
        box = QRectF(rect.left(), rect.center().y() - px(7), px(14), px(14))
        paint_box(painter, box, 4, "accent" if line.ticked else "", "dim")
        paint_text(painter, box.adjusted(px(2), 0, px(4), 0), "✓" * line.ticked, "on_accent", font("tiny", bold=True))
        rect.setLeft(box.right() + px(6))
    if line.price and not line.switch:
        # A long price gives way to the title.
        room = rect.adjusted(min(text_width(line.title, font()) + px(6), rect.width() * 0.62), 0, 0, 0)
        rect.setRight(rect.right() - paint_text(painter, room, line.price, faded or line.ink, font("small"), RIGHT))
        rect.setRight(rect.right() - px(6))
    rect.setLeft(rect.left() + paint_text(painter, rect, line.title, faded or "text") + px(6))
    note, rect = line.barred or line.note, below or rect
    while " · " in note and text_width(note, font("small")) > rect.width():
        note = note.rpartition(" · ")[0]
    if rect.width() > px(24):
        paint_text(painter, rect, note, "dim", font("small"))

"""The list of combatants: selecting, clicking a die, and dragging a row to a new place."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from ebbtide.moves.move import call
from ebbtide_gui.screens.fight.describing import describe
from ebbtide_gui.screens.fight.rows import Columns, OrderRow, order_rows
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.entity_list import Index, Rows, RowsView
from ebbtide_gui.widgets.text import tooltip
from ebbtide_gui.widgets.theme import colour, px

TALLEST, LOWEST = 41, 31
# A boss's later places take this share of a row.
SLIM = 0.58
PICTURES = 60


class OrderView(RowsView):
    menu_wanted = Signal(QPoint)
    # A click or Enter is over, so a move that is waiting may have the keys back.
    returned = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._syncing = False
        self.setAccessibleName("Combatants")
        self.rows = Rows(lambda row: describe(controller.state, row), self)
        self.setModel(self.rows)
        self.setItemDelegate(_RowPainter(self))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.headings = _Headings(self)
        self.columns = Columns(controller.state, self.width())
        self.row_height = px(TALLEST)
        self.aimed = 0
        # Gives a clicked combatant to the prompt, and says whether it took it.
        self.offer_click: Callable[[int], bool] = lambda who: False
        self._shape: object = None
        self._pressed: tuple[OrderRow, QPoint] | None = None
        self._drop: tuple[int, bool] | None = None
        controller.selection_changed.connect(self._show_selection)

    def refresh(self) -> None:
        self._syncing = True
        self.rows.show(order_rows(self.controller.state))
        self._syncing = False
        self._fit()
        self._show_selection()

    def aim_at(self, who: int) -> None:
        changed, self.aimed = {self.aimed, who} if who != self.aimed else set(), who
        for number, row in enumerate(self.rows.rows):
            if row.combatant.id in changed:
                self.update(self.rows.index(number))

    def row_at(self, point: QPoint) -> OrderRow | None:
        index = self.indexAt(point)
        row: OrderRow | None = self.rows.rows[index.row()] if index.isValid() else None
        return row

    def shift_selected(self, down: bool) -> None:
        """Move the selected row one place, as dragging would."""
        number = self.currentIndex().row()
        other = number + (1 if down else -1)
        if number >= 0 and 0 <= other < len(self.rows.rows):
            self.controller.play(
                call("reorder", place=self.rows.rows[number].id, other=self.rows.rows[other].id, after=down)
            )

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._syncing:
            self._syncing = True
            numbers = sorted(index.row() for index in self.selectedIndexes())
            self.controller.select(list(dict.fromkeys(self.rows.rows[number].combatant.id for number in numbers)))
            self._syncing = False

    def keyboardSearch(self, search: str) -> None:
        """Letters are moves here."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.returned.emit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row = self.row_at(point)
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if row is None or (plain and self.offer_click(row.combatant.id)):
            return
        self._pressed = (row, point) if plain else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (
            self._pressed
            and self.controller.state.fight
            and abs((point - self._pressed[1]).y()) > QApplication.startDragDistance()
        ):
            index = self.indexAt(QPoint(1, point.y()))
            number = index.row() if index.isValid() else 0 if point.y() < 0 else len(self.rows.rows) - 1
            self._drop = number, point.y() > self.visualRect(self.rows.index(number)).center().y()
            self.scrollTo(self.rows.index(number))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, None
        if pressed and drop:
            self.viewport().update()
            if (other := self.rows.rows[drop[0]]).id != pressed[0].id:
                self.controller.play(call("reorder", place=pressed[0].id, other=other.id, after=drop[1]))
        elif pressed:
            super().mouseReleaseEvent(event)
            self.returned.emit()
            cell = self.columns.cell_at(pressed[1].x(), pressed[0].combatant)
            if cell and cell.click:
                self.controller.play(cell.click(pressed[0].combatant.id))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if row := self.row_at(point):
            cell, who = self.columns.cell_at(point.x(), row.combatant), row.combatant.id
            if cell and cell.double_click:
                self.controller.play(cell.double_click(who))
            elif point.x() < self.columns.name[0] and row.initiative is not None:
                self.controller.play(call("initiative", who=who, action=row.action))
            elif point.x() > self.columns.effects:
                self.controller.play(call("clear" if row.combatant.effects else "condition", who=(who,)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and (row := self.row_at(event.pos())):
            cell, state = self.columns.cell_at(event.pos().x(), row.combatant), self.controller.state
            text = cell.tip(state, row.combatant) if cell and cell.tip else describe(state, row)
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop:
            rect = self.visualRect(self.rows.index(self._drop[0]))
            QPainter(self.viewport()).fillRect(
                0, rect.bottom() - 1 if self._drop[1] else rect.top(), rect.width(), 2, colour("accent")
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def content_height(self) -> int:
        return round(px(TALLEST) * sum(1 if row.action == 1 else SLIM for row in self.rows.rows))

    def _fit(self) -> None:
        """Rows close up a little before the list has to scroll."""
        party, room = self.controller.state.party, self.viewport().height()
        self.row_height = max(px(LOWEST), min(px(TALLEST), px(TALLEST) * room // max(1, self.content_height())))
        slim = [row.action > 1 for row in self.rows.rows]
        shape = (self.viewport().width(), self.row_height, party.games, party.tier, party.house_rules, slim)
        if shape != self._shape:
            self._shape, self.columns = shape, Columns(self.controller.state, self.viewport().width())
            self.scheduleDelayedItemsLayout()
            self.headings.update()

    def _show_selection(self) -> None:
        if self._syncing:
            return
        self._syncing = True
        wanted, rows = self.controller.selection, self.rows.rows
        # Of a boss's places, the one whose turn it is, or else the first.
        chosen = {row.combatant.id: n for n, row in enumerate(rows) if row.combatant.id in wanted and row.action == 1}
        chosen |= {row.combatant.id: n for n, row in enumerate(rows) if row.combatant.id in wanted and row.current}
        selection = QItemSelection()
        for number in chosen.values():
            selection.select(self.rows.index(number), self.rows.index(number))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if chosen:
            self.selectionModel().setCurrentIndex(
                self.rows.index(min(chosen.values())), QItemSelectionModel.SelectionFlag.NoUpdate
            )
        self._syncing = False


class _RowPainter(QStyledItemDelegate):
    """Qt repaints every row between two that changed, so each row is kept as a picture until it changes."""

    def __init__(self, view: OrderView) -> None:
        super().__init__(view)
        self.view = view
        self.pictures: dict[int, tuple[object, QPixmap]] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        slim = self.view.rows.rows[index.row()].action > 1
        return QSize(px(100), int(self.view.row_height * (SLIM if slim else 1)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, row, rect = self.view, self.view.rows.rows[index.row()], option.rect
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        aimed = row.combatant.id == view.aimed and row.action == 1
        scale = view.devicePixelRatioF()
        look = (row, selected, aimed, view.columns, rect.size(), scale, colour("window"))
        drawn, picture = self.pictures.get(row.id) or (None, QPixmap())
        if drawn != look:
            picture = QPixmap(ceil(rect.width() * scale), ceil(rect.height() * scale))
            picture.setDevicePixelRatio(scale)
            picture.fill(colour("window"))
            with QPainter(picture) as onto:
                view.columns.paint_row(onto, QRectF(QPoint(), rect.size()), view.controller.state, row, selected, aimed)
            if len(self.pictures) > PICTURES:
                self.pictures.clear()
            self.pictures[row.id] = look, picture
        painter.drawPixmap(rect.topLeft(), picture)


class _Headings(QWidget):
    def __init__(self, view: OrderView) -> None:
        super().__init__()
        self.view = view
        self.setFixedHeight(px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        self.view.columns.paint_headings(painter, self.height())
        painter.fillRect(0, self.height() - 1, self.width(), 1, colour("line"))

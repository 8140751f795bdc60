"""The list of combatants: selecting, clicking a die, opening a folded row, and dragging one to a new place."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from ebbtide.moves.move import call
from ebbtide_gui.screens.fight.columns import NAME_LINE, Columns
from ebbtide_gui.screens.fight.describing import describe
from ebbtide_gui.screens.fight.narrow_columns import NarrowColumns
from ebbtide_gui.screens.fight.row_painter import RowPainter
from ebbtide_gui.screens.fight.rows import OrderRow, order_rows
from ebbtide_gui.services.controller import Controller
from ebbtide_gui.widgets.entity_list import Index, Rows, RowsView
from ebbtide_gui.widgets.text import tooltip
from ebbtide_gui.widgets.theme import colour, px

LOWEST = 31
# A boss's later places take this share of a row.
SLIM = 0.58


class OrderView(RowsView):
    menu_wanted = Signal(QPoint)
    # A click or Enter is over, so a move that is waiting may have the keys back.
    returned = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        # Taking a model reports an empty selection, which is not the GM's.
        self._syncing = True
        self.setAccessibleName("Combatants")
        self.rows = Rows(lambda row: describe(controller.state, row), self)
        self.setModel(self.rows)
        self._syncing = False
        self.setItemDelegate(_RowHeights(self))
        self._painter = RowPainter(controller)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.headings = _Headings(self)
        self.columns = Columns(controller.state, self.width())
        self.row_height = px(self.columns.tallest)
        self.aimed = 0
        self._layout: type[Columns] = Columns
        self.opened: set[int] = set()
        # Gives a clicked combatant to the prompt, and says whether it took it.
        self.offer_click: Callable[[int], bool] = lambda who: False
        self._shape: tuple[object, ...] = ()
        self._pressed: tuple[OrderRow, QPoint] | None = None
        self._drop: tuple[int, bool] | None = None
        controller.selection_changed.connect(self._show_selection)

    def refresh(self) -> None:
        self._syncing = True
        self.rows.show(order_rows(self.controller.state, self.opened))
        self._syncing = False
        fight = self.controller.state.fight
        self.headings.show_title(f"{fight.name}{' · Raid' * fight.encounter.raid}" if fight else "The party")
        self._fit()
        self._show_selection()

    def set_narrow(self, is_narrow: bool) -> None:
        self._layout = NarrowColumns if is_narrow else Columns
        self._fit()

    def aim_at(self, who: int) -> None:
        changed, self.aimed = {self.aimed, who} if who != self.aimed else set(), who
        for number, row in enumerate(self.rows.rows):
            if changed.intersection(row.ids):
                self.update(self.rows.index(number))

    def toggle_fold(self, row: OrderRow) -> None:
        self.opened ^= {row.fold}
        self.refresh()

    def row_at(self, point: QPoint) -> OrderRow | None:
        index = self.indexAt(point)
        row: OrderRow | None = self.rows.rows[index.row()] if index.isValid() else None
        return row

    def shift_selected(self, down: bool) -> None:
        """Move the selected row one place, as dragging would."""
        number = self.currentIndex().row()
        other = number + (1 if down else -1)
        if number >= 0 and 0 <= other < len(self.rows.rows):
            self._reorder(self.rows.rows[number], self.rows.rows[other], down)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._syncing:
            self._syncing = True
            rows = [self.rows.rows[number] for number in sorted(index.row() for index in self.selectedIndexes())]
            self.controller.select(list(dict.fromkeys(who for row in rows for who in self._meant(row, len(rows) > 1))))
            self._syncing = False

    def keyboardSearch(self, search: str) -> None:
        """Letters are moves here."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.returned.emit()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.currentIndex().isValid():
            self._step_within(self.rows.rows[self.currentIndex().row()], 1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row = self.row_at(point)
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if row is None:
            return
        remark = self.columns.remark_at(point.toPointF(), self._rect_at(point), row)
        who, selection = remark.who if remark else 0, self.controller.selection
        if plain and row.fold and self.columns.fold_button(self._rect_at(point)).contains(point):
            self.toggle_fold(row)
        elif plain and self.offer_click(who or row.combatant.id):
            return
        elif who:
            adds = event.modifiers() or (who in selection and not plain)
            others = [one for one in selection if one != who] if adds else []
            self.controller.select(others + [who] * (not event.modifiers() or who not in selection))
            self.setFocus()
            self.returned.emit()
        else:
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
            self._reorder(pressed[0], self.rows.rows[drop[0]], drop[1])
        elif pressed:
            super().mouseReleaseEvent(event)
            self.returned.emit()
            cell = self.columns.cell_at(pressed[1].toPointF(), self._rect_at(pressed[1]), pressed[0])
            if cell and cell.click:
                self.controller.play(cell.click(pressed[0].combatant.id))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if row := self.row_at(point):
            rect = self._rect_at(point)
            cell = self.columns.cell_at(point.toPointF(), rect, row)
            remark = self.columns.remark_at(point.toPointF(), rect, row)
            who = self._meant(row, False)[0]
            if row.fold and self.columns.fold_button(rect).contains(point):
                self.toggle_fold(row)
            elif remark and remark.who:
                self.controller.play(call("damage", who=(remark.who,)))
            elif cell and cell.double_click:
                self.controller.play(cell.double_click(who))
            elif point.x() < self.columns.name[0] and self.controller.state.fight:
                self.controller.play(call("initiative", who=who, action=row.action))
            elif remark and remark.kind == "chip":
                self.controller.play(call("clear", who=tuple(self._meant(row, True))))
            elif point.x() > self.columns.effects and not cell:
                self.controller.play(call("condition", who=(who,)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and (row := self.row_at(event.pos())):
            QToolTip.showText(event.globalPos(), tooltip(self._tip(event.pos(), row)), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        viewport, region, top = self.viewport(), event.region(), -self.verticalOffset()
        width, chosen = viewport.width(), {index.row() for index in self.selectedIndexes()}
        with QPainter(viewport) as painter:
            for number, row in enumerate(self.rows.rows):
                rect = QRect(0, top, width, height := self.height_of(row, self.row_height))
                top += height
                if region.intersects(rect):
                    self._painter.paint(painter, rect, self.columns, row, number in chosen, self.aimed)
            if self._drop:
                rect = self.visualRect(self.rows.index(self._drop[0]))
                painter.fillRect(0, rect.bottom() - 1 if self._drop[1] else rect.top(), width, 2, colour("accent"))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.headings.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.headings.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def content_height(self) -> int:
        return sum(self.height_of(row, px(self.columns.tallest)) for row in self.rows.rows)

    def height_of(self, row: OrderRow, usual: int) -> int:
        return int(usual * SLIM) if row.is_slim else usual + px(NAME_LINE - 4) * self.columns.stacked

    def _rect_at(self, point: QPoint) -> QRectF:
        return QRectF(self.visualRect(self.indexAt(point)))

    def _tip(self, point: QPoint, row: OrderRow) -> str:
        state, rect = self.controller.state, self._rect_at(point)
        if row.fold and self.columns.fold_button(rect).contains(point):
            return "Fold into one row" if row.is_open else "Show a row for each"
        if (remark := self.columns.remark_at(point.toPointF(), rect, row)) and remark.tip:
            return remark.tip
        cell = self.columns.cell_at(point.toPointF(), rect, row)
        return cell.tip(state, row.combatant) if cell and cell.tip else describe(state, row)

    def _meant(self, row: OrderRow, among_several: bool) -> list[int]:
        """Of a folded row: those who are selected already; or else one, or with other rows, all who stand."""
        members = row.standing if among_several else [row.lead]
        return [who for who in row.ids if who in self.controller.selection] or [one.combatant.id for one in members]

    def _step_within(self, row: OrderRow, step: int) -> None:
        ids = row.ids
        self.controller.select([ids[(ids.index(self._meant(row, False)[0]) + step) % len(ids)]])

    def _reorder(self, row: OrderRow, other: OrderRow, after: bool) -> None:
        if row.id != other.id and self.controller.state.fight:
            first, *rest = (member.place for member in row.standing)
            beside = other.standing[-1 if after else 0].place
            self.controller.play(call("reorder", place=first, other=beside, after=after, followers=tuple(rest)))

    def _fit(self) -> None:
        """Rows close up a little before the list has to scroll."""
        state, width, room = self.controller.state, self.viewport().width(), self.viewport().height()
        party, slim = state.party, [row.is_slim for row in self.rows.rows]
        if (shape := (width, room, party.games, party.tier, party.house_rules, self._layout, slim)) == self._shape:
            return
        if self._shape[2:6] != shape[2:6] or width != self.columns.width:
            self.columns = self._layout(state, width)
        self._shape = shape
        heights = range(px(self.columns.tallest), px(LOWEST), -1)
        fitting = (one for one in heights if sum(self.height_of(row, one) for row in self.rows.rows) <= room)
        self.row_height = next(fitting, px(LOWEST))
        self.doItemsLayout()
        self.headings.update()

    def _show_selection(self) -> None:
        if self._syncing:
            return
        self._syncing = True
        wanted, rows = self.controller.selection, self.rows.rows
        # Of a boss's places, the one whose turn it is, or else the first.
        places = [(n, one) for n, row in enumerate(rows) for one in row.members if one.combatant.id in wanted]
        chosen = {one.combatant.id: n for n, one in places if one.action == 1}
        chosen |= {one.combatant.id: n for n, one in places if one.current}
        selection = QItemSelection()
        for number in chosen.values():
            selection.select(self.rows.index(number), self.rows.index(number))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        for number, row in enumerate(rows):
            if len(row.members) > 1 and number in chosen.values():
                self.update(self.rows.index(number))
        if chosen:
            self.selectionModel().setCurrentIndex(
                self.rows.index(min(chosen.values())), QItemSelectionModel.SelectionFlag.NoUpdate
            )
        self._syncing = False


class _RowHeights(QStyledItemDelegate):
    def __init__(self, view: OrderView) -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), self.view.height_of(self.view.rows.rows[index.row()], self.view.row_height))


class _Headings(QWidget):
    def __init__(self, view: OrderView) -> None:
        super().__init__()
        self.view = view
        self.title = ""
        self.setFixedHeight(px(22))

    def show_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.setAccessibleName(title)
            self.setToolTip(tooltip(title))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        self.view.columns.paint_headings(painter, self.height(), self.title)
        # The line is lit while the keys are the order's.
        painter.fillRect(0, self.height() - 1, self.width(), 1, colour("accent" if self.view.hasFocus() else "line"))

"""A searchable list of characters, enemies, encounters or contacts, bound to the campaign."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ebbtide.model.names import fold
from ebbtide_gui.widgets.buttons import end_editing
from ebbtide_gui.widgets.layout import column
from ebbtide_gui.widgets.painting import paint_box, paint_text
from ebbtide_gui.widgets.portraits import Likeness, Pictures, paint_likeness
from ebbtide_gui.widgets.theme import font, px

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class Rows(QAbstractListModel):
    """Rows that each have an `id`. Showing new ones signals only those that differ, so selection and scroll stay."""

    def __init__(self, describe: Callable[[Any], str], parent: QObject) -> None:
        super().__init__(parent)
        self.describe = describe
        self.rows: list[Any] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self.describe(self.rows[index.row()]) if wanted and index.isValid() else None

    def index_of(self, key: Any) -> QModelIndex:
        return next((self.index(number) for number, one in enumerate(self.rows) if one.id == key), QModelIndex())

    def show(self, rows: Sequence[Any]) -> None:
        old, new = [one.id for one in self.rows], [one.id for one in rows]
        if old != new:
            shared = min(len(old), len(new))
            head = next((n for n in range(shared) if old[n] != new[n]), shared)
            tail = next((n for n in range(shared - head) if old[-1 - n] != new[-1 - n]), shared - head)
            if head + tail < len(old):
                self.beginRemoveRows(ROOT, head, len(old) - tail - 1)
                del self.rows[head : len(old) - tail]
                self.endRemoveRows()
            if head + tail < len(new):
                self.beginInsertRows(ROOT, head, len(new) - tail - 1)
                self.rows[head:head] = rows[head : len(new) - tail]
                self.endInsertRows()
        for number, one in enumerate(rows):
            if self.rows[number] is not one and self.rows[number] != one:
                self.rows[number] = one
                self.dataChanged.emit(self.index(number), self.index(number))


class RowsView(QListView):
    """QListView lays out and repaints every row when one changes. Ours keep their heights, so one is enough."""

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        QAbstractItemView.dataChanged(self, first, last, roles)


class EntityList(QWidget):
    """`subtitle` gives a thing's second line, which the search reads too. `current` is the id that is picked, or 0."""

    picked = Signal()

    def __init__(
        self, name: str, subtitle: Callable[[Any], str], faded: Callable[[Any], bool] = lambda entity: False
    ) -> None:
        super().__init__()
        self.subtitle = subtitle
        self.entities: list[Any] = []
        self.current = 0
        self._updating = False
        self.search = QLineEdit(placeholderText=f"Search {name.lower()}", clearButtonEnabled=True)
        self.search.setAccessibleName(f"Search {name.lower()}")
        self.search.textChanged.connect(self.narrow)
        self.model = Rows(lambda entity: entity.name, self)
        self.view = QListView(uniformItemSizes=True)
        self.view.setAccessibleName(name)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setModel(self.model)
        self.view.setItemDelegate(TwoLines(self.model, subtitle, faded))
        self.view.selectionModel().currentChanged.connect(self._moved)
        self.search.returnPressed.connect(self.view.setFocus)
        self.lines = column(self.search, self.view)
        self.setLayout(self.lines)

    def show_likenesses(self, likeness: Callable[[Any], Likeness], pictures: Pictures) -> None:
        delegate = self.view.itemDelegate()
        assert isinstance(delegate, TwoLines)
        delegate.likeness, delegate.pictures = likeness, pictures

    def show_things(self, entities: Iterable[Any]) -> None:
        """Keeps the pick if it is still there, even if an edit took it out of the search. Or takes its neighbour."""
        self.entities = list(entities)
        self._filter(keep=self.current)

    def pick(self, key: int) -> None:
        if not self.model.index_of(key).isValid():
            self.widen()
        if (index := self.model.index_of(key)).isValid():
            self.view.setCurrentIndex(index)

    def matches(self, entity: Any, words: list[str]) -> bool:
        return all(word in fold(f"{entity.name} {self.subtitle(entity)}") for word in words)

    def widen(self) -> None:
        self.search.clear()
        self.narrow()

    def narrow(self) -> None:
        self._filter()

    def _filter(self, keep: int = 0) -> None:
        words = fold(self.search.text()).split()
        shown = [one for one in self.entities if one.id == keep or self.matches(one, words)]
        was = max(0, self.view.currentIndex().row())
        self._updating = True
        self.model.show(shown)
        index = self.model.index_of(self.current)
        if not index.isValid() and shown:
            index = self.model.index(min(was, len(shown) - 1))
        if index != self.view.currentIndex() or not self.view.selectionModel().isSelected(index):
            self.view.setCurrentIndex(index)
        self._updating = False
        self._moved(index)

    def _moved(self, index: QModelIndex) -> None:
        key = self.model.rows[index.row()].id if index.isValid() else 0
        if not self._updating and key != self.current:
            end_editing(self)
            self.current = key
            self.picked.emit()


class TwoLines(QStyledItemDelegate):
    def __init__(self, model: Rows, subtitle: Callable[[Any], str], faded: Callable[[Any], bool]) -> None:
        super().__init__(model)
        self.model, self.subtitle, self.faded = model, subtitle, faded
        self.likeness: Callable[[Any], Likeness] | None = None
        self.pictures: Pictures = lambda digest: None

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(100), px(46))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entity, rect = self.model.rows[index.row()], QRectF(option.rect).adjusted(0, 1, 0, -1)
        if option.state & QStyle.StateFlag.State_Selected:
            paint_box(painter, rect, 6, "selected", "accent" if option.state & QStyle.StateFlag.State_HasFocus else "")
        if self.likeness:
            face = QRectF(rect.left() + 8, rect.center().y() - px(14), px(28), px(28))
            paint_likeness(painter, face, self.likeness(entity), self.pictures)
            rect.setLeft(face.right() - 2)
        top = QRectF(rect.left() + 10, rect.top() + px(4), rect.width() - 16, px(19))
        paint_text(painter, top, entity.name, "dim" if self.faded(entity) else "text", font(bold=True))
        paint_text(painter, top.translated(0, px(18)), self.subtitle(entity), "dim", font("small"))

"""A row that wraps, as words do."""

from functools import reduce

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


class Flow(QLayout):
    def __init__(self, *widgets: QWidget, spacing: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        # Nested in others, it is asked the same many times over.
        self._places: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        self._least: QSize | None = None
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)
        for widget in widgets:
            self.addWidget(widget)

    @property
    def widgets(self) -> list[QWidget]:
        return [widget for item in self._items if (widget := item.widget())]

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._places, self._least = {}, None
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._places, self._least = {}, None
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((rect.bottom() + 1 for _, rect in self.placed(width)), default=0)

    def sizeHint(self) -> QSize:
        whole = QRect()
        for _, rect in self.placed(10_000):
            whole |= rect
        return whole.size()

    def minimumSize(self) -> QSize:
        if self._least is None:
            self._least = reduce(QSize.expandedTo, (item.minimumSize() for item in self._items), QSize(0, 0))
        return self._least

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self.placed(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def placed(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if width not in self._places:
            self._places[width] = self._placed(width)
        return self._places[width]

    def _placed(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        placed, left, top, bottom = [], 0, 0, 0
        for item in self._items:
            if not item.isEmpty():
                size = item.sizeHint().boundedTo(QSize(width, 10_000))
                if left and left + size.width() > width:
                    left, top = 0, bottom + self.spacing()
                placed.append((item, QRect(QPoint(left, top), size)))
                left, bottom = left + size.width() + self.spacing(), max(bottom, top + size.height())
        return placed

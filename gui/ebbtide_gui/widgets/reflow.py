"""Making room in a small window or with large text: rows that stack, sides that narrow, panes that fold into tabs."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QLayoutItem, QSizePolicy, QTabBar, QWidget

from ebbtide_gui.widgets.buttons import end_editing
from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column, frame, row
from ebbtide_gui.widgets.theme import px

# None is a stretch. A triple is a part, its stretch factor, and the least width at which it shares a line.
Piece = QWidget | QLayout | tuple[QWidget | QLayout, int, int] | None
# A part's place in the list, its left edge and its width.
Span = tuple[int, int, int]
_ANY_WIDTH = 2**24 - 1


def break_lines(widths: Sequence[int], stretches: Sequence[int], room: int, gap: int) -> list[list[Span]]:
    """As many parts to a line as fit. What is left of a line goes to those that stretch."""
    lines: list[list[int]] = []
    used = 0
    for index, width in enumerate(widths):
        if not lines or (width and used + width > room):
            lines.append([])
            used = 0
        lines[-1].append(index)
        used += width + gap * bool(width)
    spans: list[list[Span]] = []
    for line in lines:
        spare = max(0, room + gap - sum(widths[index] + gap for index in line if widths[index]))
        shares, left = sum(stretches[index] for index in line) or 1, 0
        spans.append([])
        for index in line:
            width = min(room, widths[index] + spare * stretches[index] // shares)
            # A stretch that ends a line stands after a gap that nothing follows.
            left, width = min(left, room), min(width, max(0, room - left))
            spans[-1].append((index, left, width))
            left += width + gap * bool(widths[index])
    return spans


class Wrap(Flow):
    """A row while its parts fit side by side, and several rows when they do not. Widths grow with the text size."""

    def __init__(self, *pieces: Piece, spacing: int = 8) -> None:
        super().__init__(spacing=spacing)
        self._wishes: dict[QWidget, tuple[int, int]] = {}
        for piece in pieces:
            part, stretch, least = piece if isinstance(piece, tuple) else (piece, int(piece is None), 0)
            widget = QWidget() if part is None else frame(part) if isinstance(part, QLayout) else part
            self._wishes[widget] = stretch, px(least)
            self.addWidget(widget)

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def sizeHint(self) -> QSize:
        width = sum(self._wish(item)[1] + self.spacing() for item in self._items if not item.isEmpty())
        return QSize(width, self.heightForWidth(width))

    def setGeometry(self, rect: QRect) -> None:
        """The last line takes any height that is left."""
        QLayout.setGeometry(self, rect)
        placed = self.placed(rect.width())
        for item, place in placed:
            spare = max(0, rect.height() - 1 - place.bottom()) * (place.top() == placed[-1][1].top())
            item.setGeometry(place.adjusted(0, 0, 0, spare).translated(rect.topLeft()))

    def _wish(self, item: QLayoutItem) -> tuple[int, int]:
        stretch, least = self._wishes.get(item.widget(), (0, 0))  # type: ignore[arg-type]
        return stretch, max(least, item.minimumSize().width()) if stretch or least else item.sizeHint().width()

    def _placed(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        items = [item for item in self._items if not item.isEmpty()]
        wishes = [self._wish(item) for item in items]
        placed, top = [], 0
        for line in break_lines([one[1] for one in wishes], [one[0] for one in wishes], width, self.spacing()):
            height = max(height_at(items[index], wide) for index, _, wide in line)
            placed += [(items[index], QRect(left, top, wide, height)) for index, left, wide in line]
            top += height + self.spacing()
        return placed


def height_at(item: QLayoutItem, width: int) -> int:
    wanted = item.heightForWidth(width) if item.hasHeightForWidth() else item.sizeHint().height()
    return max(wanted, item.minimumSize().height())


def beside(side: QWidget, width: int, main: QWidget | QLayout, spacing: int = 0) -> QHBoxLayout:
    """A list at the left of what it picks. It grows with the text size only as far as the window has room."""
    side.setMinimumWidth(width)
    side.setMaximumWidth(px(width))
    return row((side, 2), (main, 5), spacing=spacing)


class Panes(QWidget):
    """Side by side, or as tabs where they would not fit.

    Each is a tab's name, a widget, and the least width at which it shares the screen. `wide` takes what is spare.
    """

    def __init__(self, *panes: tuple[str, QWidget, int], wide: int = 0, spacing: int = 0) -> None:
        super().__init__()
        self._panes, self._wide = [(pane, px(least)) for _, pane, least in panes], wide
        self._needed = sum(least + spacing for _, least in self._panes) - spacing
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(" or ".join(name for name, _, _ in panes))
        for name, pane, _ in panes:
            self.tabs.addTab(name)
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._row = row(*(pane for pane, _ in self._panes), spacing=spacing)
        self.setLayout(column(self.tabs, (self._row, 1), spacing=0))
        self.tabs.currentChanged.connect(self._turn)
        self._arrange(folded=False)

    def bring(self, pane: QWidget) -> None:
        """To the front, if they are tabs."""
        self.tabs.setCurrentIndex([one for one, _ in self._panes].index(pane))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(folded=self.width() < self._needed)

    def _turn(self) -> None:
        end_editing(self)
        self._arrange(folded=not self.tabs.isHidden())

    def _arrange(self, folded: bool) -> None:
        self.tabs.setVisible(folded)
        for index, (pane, least) in enumerate(self._panes):
            stretches = folded or index == self._wide
            pane.setMinimumWidth(0 if stretches else least)
            pane.setMaximumWidth(_ANY_WIDTH if stretches else least)
            # Even one of fixed width needs a share, or the row would leave no room for it.
            self._row.setStretch(index, 1_000 if stretches else 1)
            pane.setVisible(not folded or index == self.tabs.currentIndex())

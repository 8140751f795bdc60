"""Qt puts a widget that is made late at the end of the tab order, wherever it is on the screen."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QTabWidget, QWidget


def tab_as_laid_out(root: QWidget, shown_only: bool = False) -> None:
    """Tab then follows the layouts, on from the first widget that takes the focus."""
    for first, second in pairwise(tab_stops(root, shown_only)):
        if first.nextInFocusChain() is not second:
            QWidget.setTabOrder(first, second)


def page_of(widget: QWidget) -> QWidget:
    """The scrolling page that a widget is on, or else the widget itself."""
    parent: QWidget | None = widget
    while parent and not isinstance(parent, QScrollArea):
        parent = parent.parentWidget()
    return parent or widget


def tab_stops(part: QWidget | QLayout | None, shown_only: bool = False) -> Iterator[QWidget]:
    if shown_only and isinstance(part, QWidget) and not part.isVisible():
        return
    if isinstance(part, QLayout):
        places = list(range(part.count()))
        if isinstance(part, QGridLayout):
            places.sort(key=cast("Callable[[int], tuple[int, ...]]", part.getItemPosition))
        for item in filter(None, map(part.itemAt, places)):
            yield from tab_stops(item.widget() or item.layout(), shown_only)
    elif isinstance(part, QScrollArea):
        yield from tab_stops(part.widget(), shown_only)
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        yield from tab_stops(part.currentWidget(), shown_only)
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from tab_stops(part.layout(), shown_only)

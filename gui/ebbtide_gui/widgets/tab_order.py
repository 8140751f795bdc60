"""Qt puts a widget that is made late at the end of the tab order, wherever it is on the screen."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QTabWidget, QWidget

from ebbtide_gui.widgets.flow import Flow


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
        for inner in _laid_out(part):
            yield from tab_stops(inner, shown_only)
    elif isinstance(part, QScrollArea):
        yield from tab_stops(part.widget(), shown_only)
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        yield from tab_stops(part.currentWidget(), shown_only)
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part and part.layout():
        yield from tab_stops(part.layout(), shown_only)
    elif part:
        # It places its parts by hand, and they are taken a column at a time.
        inside = (one for one in part.children() if isinstance(one, QWidget) and not one.isWindow())
        for inner in sorted(inside, key=lambda one: (one.x(), one.y())):
            yield from tab_stops(inner, shown_only)


def _laid_out(layout: QLayout) -> list[QWidget | QLayout]:
    """Never by `itemAt`: PySide holds on to an item after Qt has deleted it, and crashes when its memory is reused."""
    if isinstance(layout, Flow):
        return [*layout.widgets]
    holder = layout.parentWidget()
    near = [*layout.children(), *(one for one in (holder.children() if holder else ()) if isinstance(one, QWidget))]
    parts = {layout.indexOf(one): one for one in near if isinstance(one, QWidget | QLayout)}
    places = sorted(parts.keys() - {-1})
    if isinstance(layout, QGridLayout):
        places.sort(key=cast("Callable[[int], tuple[int, ...]]", layout.getItemPosition))
    return [parts[place] for place in places]

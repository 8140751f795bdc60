"""Rows, columns, cards and scrolling pages, in a line each."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.icons import Icon
from ebbtide_gui.widgets.scrolling_page import ScrollingPage
from ebbtide_gui.widgets.text import Label, heading

# None is a stretch, and a pair is a part with its stretch factor.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Margins = int | tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)


def row(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def grid(across: int, down: int) -> QGridLayout:
    """`across` and `down` are the gaps."""
    cells = QGridLayout()
    cells.setContentsMargins(0, 0, 0, 0)
    cells.setHorizontalSpacing(across)
    cells.setVerticalSpacing(down)
    return cells


def frame(layout: QLayout, role: str = "") -> QFrame:
    """Roles: card, and top, bottom, left or right for a panel along that edge."""
    holder = QFrame()
    holder.setProperty("role", role)
    holder.setLayout(layout)
    return holder


def headed(title: str | QWidget, icon: str, *beside: Part) -> QHBoxLayout:
    """A card's heading after its icon. What is `beside` it stands at the right."""
    return row(Icon(icon, "accent"), heading(title) if isinstance(title, str) else title, None, *beside, spacing=6)


def card(title: str, *parts: Part, icon: str = "") -> QFrame:
    top = [headed(title, icon) if icon else heading(title)] if title else []
    return frame(column(*top, *parts, margins=12), "card")


def labelled(label: str, field: QWidget) -> QFrame:
    """A field under its name, which is its accessible name too."""
    field.setAccessibleName(field.accessibleName() or label)
    return frame(column(Label(label, "small"), field, spacing=3))


def scrolling(layout: QLayout) -> ScrollingPage:
    return ScrollingPage(frame(layout, "page"))


def empty_screen(title: str, advice: str, *buttons: QWidget, icon: str = "") -> QFrame:
    """Says what to do next."""
    labels = Label(title, "title", wrap=True), Label(advice, "dim", wrap=True)
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    mark = [row(None, Icon(icon, "accent", 48), None)] if icon else []
    choices = row(None, Flow(*buttons, spacing=8), None)
    return frame(column(None, *mark, *labels, choices, None, spacing=12, margins=24))


def clear(layout: QLayout) -> None:
    """Remove and delete everything in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def _filled(box: Box, parts: tuple[Part, ...], spacing: int, margins: Margins) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box

"""What is wrong with a screen or a dialog as it stands: each function returns its faults, in words."""

from itertools import combinations, pairwise

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QKeySequenceEdit,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QTextEdit,
    QWidget,
)

from ebbtide_gui.dialogs.exchange.cell_table import CellTable
from ebbtide_gui.panels.prompt.card import PromptCard
from ebbtide_gui.services.tasks import Task
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.tab_order import page_of
from ebbtide_gui.widgets.text import Elided
from ebbtide_gui.widgets.workspace import Workspace

FIELDS = (QAbstractSpinBox, QComboBox, QKeySequenceEdit, QLineEdit, QPlainTextEdit, QTextEdit)
CONTROLS = (*FIELDS, QAbstractButton, QAbstractItemView, QTabBar)


def settle():
    """Layouts settle over a few turns of the event loop."""
    for _ in range(6):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # A timer may have changed something in the last turn. These turns run none.
    for _ in range(6):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def finish_work(root):
    """A forecast, the Forge's advice or a preview's pages come later, and only then have their size."""
    settle()
    while busy := [one for one in root.findChildren(Task) if one.running]:
        busy[0].wait()
        busy[0].poll()
        settle()
    # A timer with no interval does its work a piece at a time.
    while any(one.isActive() and not one.interval() for one in root.findChildren(QTimer)):
        settle()


def called(widget):
    words = widget.accessibleName() or (widget.text() if isinstance(widget, (QLabel, QAbstractButton)) else "")
    inner = "" if words else next((f"around '{one.text()[:24]}'" for one in widget.findChildren(QLabel)), "")
    return f"{type(widget).__name__} {inner or repr(words[:40])}"


def families(root):
    """Each widget that can be seen, with its children that can. The insides of a control are Qt's business."""
    children = [one for one in root.children() if isinstance(one, QWidget) and one.isVisible() and not one.isWindow()]
    children = [] if isinstance(root, CONTROLS) else [one for one in children if one.height()]
    yield root, children
    for child in children:
        yield from families(child)


def layout_faults(root, room):
    """What scrolls sideways, is cut off, or lies over a neighbour, in a window that has so much room."""
    if root.width() > room[0] or root.height() > room[1]:
        yield f"It needs {root.width()}×{root.height()}"
    for widget, children in families(root):
        bar = widget.horizontalScrollBar() if isinstance(widget, QAbstractScrollArea) else None
        # The cells of a spreadsheet are as many as its file has.
        if bar and bar.maximum() and not isinstance(widget, CellTable):
            yield f"{called(widget)} scrolls sideways by {bar.maximum()}{_widest(widget)}"
        if _too_small(widget):
            yield f"{called(widget)} is too small for what it shows"
        if not isinstance(widget, QScrollArea) and not isinstance(widget.parentWidget(), QScrollArea):
            yield from (f"{called(one)} sticks out" for one in children if not widget.rect().contains(one.geometry()))
            for one, other in combinations(children, 2):
                if one.geometry().intersects(other.geometry()) and "floating" not in (
                    one.objectName(),
                    other.objectName(),
                ):
                    yield f"{called(one)} is over {called(other)}"


def _widest(area):
    """The innermost part of a page that is too wide for it."""
    parts = [one for one in area.viewport().findChildren(QWidget) if one.isVisible()]
    wide = [one for one in parts if one.minimumSizeHint().width() > area.viewport().width() * 0.8]
    return f", for {called(wide[-1])}" if wide else ""


def _too_small(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return bool(widget.text()) and widget.height() < widget.heightForWidth(widget.width())
    if isinstance(widget, QTabBar):
        return widget.width() < widget.sizeHint().width()
    if isinstance(widget, (QLabel, QAbstractButton)):
        least = widget.minimumSizeHint().boundedTo(widget.maximumSize())
        return widget.height() < least.height() or (widget.width() < least.width() and not isinstance(widget, Elided))
    return isinstance(widget, (*FIELDS, QAbstractItemView)) and widget.height() < widget.fontMetrics().height()


def access_faults(root, focus_tried):
    """What is wrong for someone who has only the keys, or a screen reader."""
    faults = [*name_faults(root.window()), *enter_faults(root)]
    stops = tab_stops(root) if root.isVisible() else []
    return [*faults, *order_faults(stops), *focus_faults(stops, focus_tried)]


def name_faults(root):
    """The controls and painted rows that a screen reader could not name."""
    for widget, _ in families(root):
        if isinstance(widget, CONTROLS) and not isinstance(widget, QHeaderView):
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            if not (widget.accessibleName() or any(letter.isalnum() for letter in text)):
                yield f"{called(widget)} in {called(widget.parentWidget())} has no name"
        if isinstance(widget, QAbstractItemView) and (model := widget.model()) and model.rowCount():
            first = model.index(0, 0)
            cells = [first, first.siblingAtColumn(1)]
            roles = Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.DisplayRole
            if not any(cell.data(role) for cell in cells for role in roles):
                yield f"The rows of {called(widget)} have no names"


def tab_stops(root):
    """Where Tab goes within a screen, by pressing it."""
    window, stops = root.window(), []
    for _ in range(400):
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
        if (stop := window.focusWidget()) in stops:
            break
        stops.append(stop)
    inside = [stop is not None and root.isAncestorOf(stop) for stop in stops]
    # Tab goes round. Start from where it comes into the screen or, in a dialog, from the top.
    entries = [index for index in range(len(stops)) if inside[index] and not inside[index - 1]]
    backs = [index for index in range(len(stops)) if all(inside) and _goes_back(stops[index - 1], stops[index])]
    start = [*entries, *backs, 0][0]
    return [stop for stop in stops[start:] + stops[:start] if stop is not None and root.isAncestorOf(stop)]


def order_faults(stops):
    return [
        f"Tab goes back from {called(one)} to {called(after)}"
        for one, after in pairwise(stops)
        if _goes_back(one, after)
    ]


def _goes_back(one, after):
    """Reading goes on along a line, down, or up to a column further right."""
    here, there = _place(one, after), _place(after, one)
    above, left = there.bottom() < here.top(), there.right() < here.left()
    return (above and there.left() <= here.left()) or (left and there.top() < here.center().y())


def _place(widget, other):
    """Seen from outside a page that scrolls, a widget is where the page is."""
    seen = parent = widget
    while not parent.isAncestorOf(other):
        seen = parent if isinstance(parent, QScrollArea) else seen
        parent = parent.parentWidget()
    return QRect(seen.mapTo(seen.window(), QPoint()), seen.size())


def focus_faults(stops, seen):
    """The stops that look the same with the focus as without. `seen` holds the kinds that have been tried."""
    for stop in stops:
        checked = isinstance(stop, QAbstractButton) and stop.isChecked()
        if (kind := (type(stop), stop.property("role"), checked)) not in seen and stop.isVisible():
            seen.add(kind)
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            around = QRect(stop.mapTo(stop.window(), QPoint()), stop.size()).adjusted(-3, -3, 3, 3)
            page = page_of(stop)
            if isinstance(page, QScrollArea):
                page.ensureWidgetVisible(stop)
                around.moveCenter(stop.mapTo(stop.window(), stop.rect().center()))
            focused = stop.window().grab(around).toImage()
            stop.clearFocus()
            if stop.window().grab(around).toImage() == focused:
                yield f"{called(stop)} does not show the focus"


def enter_faults(root):
    """Press Enter, with the focus where it was put, and see that it presses the bright button if there is one."""
    bright = [one for one in root.findChildren(Button) if one.isVisible() and one.property("role") == "primary"]
    if isinstance(root, Workspace):
        root.setFocus()
    if isinstance(root, PromptCard) or root.findChild(PromptCard) in [one.parentWidget() for one in bright]:
        # The card's Enter answers its question, and is tested with the card.
        bright = bright if len(bright) > 1 else []
    if len(bright) > 1:
        yield f"{' and '.join(map(called, bright))} are all bright"
    elif bright and bright[0].isEnabled():
        button, pressed = bright[0], []
        action, button._on_click = button._on_click, lambda: pressed.append(True)
        QTest.keyClick(root.window().focusWidget() or root, Qt.Key.Key_Return)
        button._on_click = action
        if not pressed:
            yield f"Enter does not press {called(button)}"

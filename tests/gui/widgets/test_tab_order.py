from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidgetItem
from shiboken6 import Shiboken

from ebbtide_gui.widgets.flow import Flow
from ebbtide_gui.widgets.layout import column, frame, grid, row
from ebbtide_gui.widgets.tab_order import tab_stops
from tests.gui.driving import shown


def items_held():
    return {id(one) for one in Shiboken.getAllValidWrappers() if isinstance(one, QWidgetItem)}


def test_stops_follow_the_layouts_and_not_the_order_of_making(qtbot):
    boxes, cells = [QLineEdit() for _ in range(7)][::-1], grid(0, 0)
    for box, place in ((boxes[5], (1, 0)), (boxes[4], (0, 1)), (boxes[3], (0, 0))):
        cells.addWidget(box, *place)
    page = shown(qtbot, frame(column(row(boxes[0], None, Flow(*boxes[1:3])), cells, boxes[6])))
    assert list(tab_stops(page)) == boxes


def test_nothing_is_held_of_a_stop_that_has_gone(qtbot):
    box, before = QLineEdit(), items_held()
    page = shown(qtbot, frame(column(box)))
    assert list(tab_stops(page)) == [box]
    box.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert items_held() <= before

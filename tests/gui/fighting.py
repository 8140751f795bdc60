"""Setting a scene in the real window, and reading the Fight screen."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tests.playing import named

# The five characters in roster order, then the crabs.
IN_ORDER = "rolled 20 18 16 14 12 5"


def do(window, *lines):
    """Play lines behind the window's back, as preparation for what a test then does by hand."""
    for line in lines:
        window.controller.apply(lambda campaign, line=line: campaign.do(line, dice=window.controller.dice))
    QApplication.processEvents()


def start_ambush(window, crabs=2):
    do(window, f'encounter "Reef Ambush" add {crabs} "Reef Crab"', f'start "Reef Ambush" level medium {IN_ORDER}')
    return window.go("Play")


def who(window, name):
    return named(window.controller.state, name)


def points(window, name, pool):
    return who(window, name).tidal.pools[pool].now


def whose_turn(window):
    return window.controller.campaign.show()["fight"]["turn"]


def order_of(fight):
    """With each of those who share a row."""
    return [member.combatant.name for row in fight.order.rows.rows for member in row.members]


def row_of(fight, name):
    return next(row for row in fight.order.rows.rows if any(one.combatant.name == name for one in row.members))


def click_on(fight, name, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(fight.order.viewport(), Qt.MouseButton.LeftButton, modifier, spot(fight, name))


def spot(fight, name, heading=None):
    """The middle of a cell or a chip in a combatant's row, of their name, or of their own box in a shared row."""
    view, row = fight.order, row_of(fight, name)
    rect = view.visualRect(view.rows.index_of(row.id))
    for remark, place in view.columns.remarks(rect.toRectF(), row):
        if remark.text == heading or (remark.who and fight.controller.state.find(remark.who).name == name):
            return place.center().toPoint()
    spans = {cell.heading: (left, right) for cell, left, right in view.columns.cells}
    return QPoint(int(sum(spans[heading] if heading else view.columns.name) / 2), rect.center().y())


def tip_at(view, point):
    QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, view.mapToGlobal(point)))
    return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()


def move_line(fight, title):
    return next(line for line in fight.moves.lines.rows if line.title == title)


def notice(window):
    return window.view.notice.text() if window.view.notice.isVisible() else ""

"""Driving the window as a person does: by what things are called, with real clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLabel, QMenu, QWidget

from ebbtide_gui.shell.window import Window
from ebbtide_gui.widgets.theme import wear_theme


def shown_window(qtbot):
    return shown(qtbot, Window(), (1366, 768))


def shown(qtbot, widget, size=(1280, 640)):
    """Unless told, at the size that a workspace has in a window of 1366×768."""
    qtbot.addWidget(widget)
    wear_theme(widget)
    widget.resize(*size)
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    return widget


def find(root, name, kind=QWidget):
    """The visible widget with this accessible name, or button with this text."""
    QApplication.processEvents()
    for widget in root.findChildren(kind):
        text = widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else None
        if widget.isVisible() and name in (widget.accessibleName(), text):
            return widget
    raise LookupError(f"Nothing called '{name}' can be seen")


def click(root, name):
    button = find(root, name, QAbstractButton)
    assert button.isEnabled(), f"'{name}' is greyed out"
    # The left end, where a check box has its box.
    spot = button.rect().center()
    spot.setX(min(spot.x(), 8))
    QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=spot)
    QApplication.processEvents()


def click_row(view, row, modifier=Qt.KeyboardModifier.NoModifier):
    index = view.model().index(row, 0)
    view.scrollTo(index)
    spot = view.visualRect(index).center()
    spot.setX(min(spot.x(), 60))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, spot)
    QApplication.processEvents()


def press(*keys):
    """Press keys, such as "2", "D", "Return" or "Ctrl+Z", wherever the focus is."""
    for key in keys:
        QApplication.processEvents()
        combination = QKeySequence(key)[0]
        QTest.keyClick(_focus(), combination.key(), combination.keyboardModifiers())
    QApplication.processEvents()


def type_text(text):
    """Type ASCII wherever the focus is, a key at a time. A new line is Enter."""
    for letter in text:
        QApplication.processEvents()
        QTest.keyClick(_focus(), Qt.Key.Key_Return if letter == "\n" else letter)
    QApplication.processEvents()


def fill(root, name, text):
    """Replace what a field holds, and leave it with Tab."""
    field = find(root, name)
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, str(text))
    QTest.keyClick(field, Qt.Key.Key_Tab)
    QApplication.processEvents()


def choose(root, name, option):
    """Pick from a drop-down list with the arrow keys."""
    box = find(root, name, QComboBox)
    wanted = box.findText(option, Qt.MatchFlag.MatchStartsWith)
    assert wanted >= 0, f"'{name}' has no '{option}'"
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(wanted, 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    QApplication.processEvents()
    # Offscreen, nothing gives the keys back to the window when a popup closes.
    if QApplication.activeWindow() is None or QApplication.activeWindow().windowType() == Qt.WindowType.Popup:
        root.window().activateWindow()
    QApplication.processEvents()


def pick(menu, *names):
    """Click through a menu bar or an open menu."""
    for name in names:
        QApplication.processEvents()
        action = next(one for one in menu.actions() if one.text().replace("&", "").split("\t")[0] == name)
        assert action.isEnabled(), f"'{name}' is greyed out"
        if isinstance(menu, QMenu):
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
        else:
            QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        menu = next(
            (one for one in QApplication.topLevelWidgets() if isinstance(one, QMenu) and one.menuAction() == action),
            None,
        )
    QApplication.processEvents()


def open_dialog(root):
    """The dialog that is open over a window, made active so that it has the keys."""
    QApplication.processEvents()
    dialog = [one for one in root.window().findChildren(QDialog) if one.isVisible()][-1]
    dialog.activateWindow()
    QApplication.processEvents()
    return dialog


def texts(root):
    """All that the visible labels say."""
    QApplication.processEvents()
    return "\n".join(label.text() for label in root.findChildren(QLabel) if label.isVisible())


def _focus():
    return QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()

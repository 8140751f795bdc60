import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ebbtide_gui.widgets.fields import NumberField, TextField
from ebbtide_gui.widgets.layout import column, frame
from tests.gui.driving import press, type_text


@pytest.fixture
def form(qtbot):
    text, number, committed = TextField("Name"), NumberField("HP"), []
    holder = frame(column(text, number))
    qtbot.addWidget(holder)
    for field, value in ((text, "Crab"), (number, 35)):
        field.show_value(value)
        field.committed.connect(committed.append)
    with qtbot.waitActive(holder):
        holder.show()
        holder.activateWindow()
    yield text, number, committed


def test_typing_after_a_click_replaces_a_number(form):
    _, number, committed = form
    number.setFocus(Qt.FocusReason.MouseFocusReason)
    QTest.mouseClick(number.lineEdit(), Qt.MouseButton.LeftButton)
    type_text("4\t")
    assert committed == [4]


def test_esc_drops_what_was_typed(form):
    text, number, committed = form
    for field in (text, number):
        field.setFocus()
        type_text("4")
        press("Esc", "Tab")
    assert (text.text(), number.value(), committed) == ("Crab", 35, [])

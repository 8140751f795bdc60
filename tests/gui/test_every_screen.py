"""Every screen, tab, prompt and dialog, at each size of window and text, with eight characters who have long names."""

import pytest
from PySide6.QtWidgets import QLineEdit, QWidget

from ebbtide import Campaign
from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import column, row, scrolling
from ebbtide_gui.widgets.text import Label
from ebbtide_gui.widgets.theme import apply_theme
from tests.gui import inspecting
from tests.gui.driving import shown, shown_window
from tests.gui.walking import crowded_state, kinds_of_dialog, places


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    return crowded_state(tmp_path_factory.mktemp("crowded"))


# A theme changes colours and no size, so the two take turns. The keys are tried at the widest, narrowest and between.
@pytest.mark.parametrize(("text", "theme", "keys_at"), [(100, "dark", 1920), (125, "light", 1366), (150, "dark", 1000)])
def test_everything_fits_and_can_be_reached(qtbot, crowded, tmp_path, text, theme, keys_at):
    window = shown_window(qtbot)
    apply_theme(theme, text)
    window.show_campaign(Campaign.create_from(tmp_path / "Crowded.ebbtide", crowded))
    window.controller.dice.seed(1)
    faults, walked, focus_tried = {}, set(), set()
    for name, root, size in places(window, tmp_path):
        found = [*inspecting.layout_faults(root.window(), size)]
        if (size[0] == 1000) if root.isWindow() else (size[0] == keys_at):
            found += inspecting.access_faults(root, focus_tried)
        walked.add(type(root))
        for fault in found:
            faults.setdefault(f"{name}: {fault}", size[0])
    window.close()
    assert not faults, "\n".join(f"At {width}, {fault}" for fault, width in faults.items())
    assert kinds_of_dialog() - walked == set(), "Say in walking.py how these are opened"


def test_each_kind_of_fault_is_found(qtbot):
    first, second, third, screen = QLineEdit(), QLineEdit(), QLineEdit(), QWidget()
    wide, cut = Label("Wide " * 200), Label("A name that is cut off", wrap=True)
    cut.setFixedHeight(4)
    third.setStyleSheet("border: none; color: transparent; background: transparent")
    third.setProperty("role", "bare")
    third.setReadOnly(True)
    screen.setLayout(column(row(first, second, third), scrolling(column(wide)), cut, Button("Yes", role="primary")))
    Label("Loose").setParent(screen)
    QWidget.setTabOrder(first, third)
    shown(qtbot, screen, (400, 300))
    first.setFocus()
    found = "\n".join([*inspecting.layout_faults(screen, (300, 300)), *inspecting.access_faults(screen, set())])
    for fault in (
        "It needs 400×300",
        "scrolls sideways",
        "'A name that is cut off' is too small",
        "is over Label 'Loose'",
        "has no name",
        "Tab goes back",
        "does not show the focus",
        "Enter does not press Button 'Yes'",
    ):
        assert fault in found

from ebbtide_gui.widgets.buttons import Button
from ebbtide_gui.widgets.layout import empty_screen
from tests.gui.driving import shown


def test_buttons_wrap_before_they_lose_their_words(qtbot):
    buttons = [Button("Plan a game session", icon="plus") for _ in range(4)]
    screen = empty_screen("Nothing here", "Make something.", *buttons)
    screen.setFixedWidth(3 * buttons[0].whole_width())
    shown(qtbot, screen)
    assert all(button.width() >= button.whole_width() for button in buttons)

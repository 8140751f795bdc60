import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ebbtide.views.player_view import Turn
from ebbtide_gui.screens.player.order import turns_that_fit
from ebbtide_gui.screens.player.window import PlayerScreen


@pytest.fixture
def screen(qtbot, controller):
    screen = PlayerScreen(controller)
    qtbot.addWidget(screen)
    with qtbot.waitExposed(screen):
        screen.show()
    return screen


def play(controller, *lines):
    for line in lines:
        controller.apply(lambda campaign, line=line: campaign.do(line, dice=controller.dice))


def test_a_secret_changes_no_pixel_and_a_public_move_does(screen, controller):
    play(controller, "improvise", "add Reef Crab", "Cy attack Reef Crab rolled 1")
    before = screen.grab().toImage()
    play(controller, "Reef Crab set evasion 19", "add 2 Reef Crab hidden", "note The duke did it", "roll 3d6")
    assert screen.grab().toImage() == before
    play(controller, "Reef Crab 2 reveal")
    assert screen.grab().toImage() != before
    assert "Reef Crab 2: Unhurt" in screen.accessibleDescription()
    controller.undo()
    assert screen.grab().toImage() == before


def test_it_catches_up_when_it_is_shown_again(screen, controller):
    screen.close()
    play(controller, "Di heal 2")
    screen.show()
    assert "Di 11 of" in screen.accessibleDescription()


def test_full_screen_comes_and_goes(screen):
    QTest.keyClick(screen, Qt.Key.Key_F11)
    assert screen.isFullScreen()
    QTest.keyClick(screen, Qt.Key.Key_Escape)
    assert not screen.isFullScreen()
    QTest.mouseDClick(screen, Qt.MouseButton.LeftButton)
    assert screen.isFullScreen()


@pytest.mark.parametrize(
    "lines",
    [
        ("party absent",),
        ("game tidal off", "improvise", "add 300 Reef Crab"),
        ("game dwindle off", "loot rolled 20", *(f"Bo condition {'Long' * 20}{n}" for n in range(9))),
        tuple(f"new character Extra {number}" for number in range(40)),
    ],
)
def test_any_campaign_is_drawn_at_any_size(screen, controller, lines):
    before = screen.grab().toImage()
    play(controller, *lines)
    assert screen.grab().toImage() != before
    for size in ((480, 270), (600, 1000), (1920, 1080)):
        screen.resize(*size)
        assert screen.grab().size().toTuple() == size


def test_a_long_order_starts_from_whoever_is_up_and_drops_the_defeated():
    order = [Turn(str(number), "enemy", "", number % 2 == 0, (), (), number == 36) for number in range(40)]
    shown, more = turns_that_fit(order, 220)
    assert ([turn.name for turn in shown], more) == (["36", "38", "0", "2", "4"], 15)
    assert turns_that_fit(order[:5], 220) == (order[:5], 0)

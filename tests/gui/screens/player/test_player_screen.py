import pytest
from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from ebbtide.model.note import Note
from ebbtide.moves.move import call
from ebbtide.views.player_view import Turn
from ebbtide_gui.screens.player.order import turns_that_fit
from ebbtide_gui.screens.player.window import PlayerScreen
from tests.hiding import SECRETS, START, hidden_enemy
from tests.playing import writing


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
    screen.tumble.stop()
    before = screen.grab().toImage()
    play(controller, "Reef Crab set evasion 19", "add 2 Reef Crab hidden", "note The duke did it", "roll 3d6")
    assert screen.grab().toImage() == before
    play(controller, "Reef Crab 2 reveal")
    assert screen.grab().toImage() != before
    assert "Reef Crab 2: Unhurt" in screen.accessibleDescription()
    controller.undo()
    assert screen.grab().toImage() == before


def test_nothing_of_a_hidden_enemy_reaches_the_screen(screen, controller):
    controller.apply(lambda campaign: campaign.play(hidden_enemy(campaign.state)))
    play(controller, START, "next", "Bo check 10", "next")
    assert "from something unseen" in screen.accessibleDescription()
    assert [word for word in SECRETS if word in repr(screen.view)] == []


def test_a_roll_tumbles_in_and_initiative_is_only_an_order(screen, controller, qtbot):
    play(controller, "encounter Ambush add Reef Crab", "start Ambush level medium rolled 20 18 16 14 12 5")
    assert screen.accessibleDescription().startswith("Ana Marín is up. Round 1 · next: Bo, then Cy. Ana Marín 20 of")
    assert screen.tumble.state() == screen.tumble.State.Stopped
    play(controller, "Bo prone", "Cy attack Reef Crab rolled 1")
    tumbling = screen.grab().toImage()
    qtbot.waitUntil(lambda: screen.tumble.state() == screen.tumble.State.Stopped)
    assert screen.grab().toImage() != tumbling
    assert "Cy misses Reef Crab. " in screen.accessibleDescription()
    assert "HP, Prone" in screen.accessibleDescription()


def test_a_portrait_is_large(screen, controller):
    picture, stored = QImage(8, 8, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(0xFF00FF)
    picture.save(stored, "PNG")
    digest = controller.campaign.add_portrait(stored.data().data())
    controller.play(writing(controller.state.present[0], ("portrait",), digest))
    small = screen.grab().toImage().scaled(128, 72)
    assert sum(small.pixel(x, y) == 0xFFFF00FF for x in range(128) for y in range(72)) > 128 * 72 / 100


def test_showing_a_handout_opens_the_screen_and_its_pages_turn(window):
    controller = window.controller
    text = "\n\n".join(f"Verse {number} of the ballad." for number in range(40))
    controller.play(call("save", entity=Note(0, "The Ballad", text=text)))
    play(controller, "handout The Ballad")
    screen = window.view.player_screen
    assert screen.isVisible()
    assert screen.accessibleDescription().startswith("The Ballad. Verse 0")
    first = screen.grab().toImage()
    QTest.keyClick(screen, Qt.Key.Key_Right)
    assert screen.grab().toImage() != first
    QTest.mouseClick(screen, Qt.MouseButton.LeftButton, pos=QPoint(5, 5))
    assert screen.grab().toImage() == first
    play(controller, "put away")
    assert "Ballad" not in screen.accessibleDescription()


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


def test_every_resource_die_is_drawn_however_much_else_a_card_holds(screen, controller):
    play(controller, "Bo prone", "Bo stun", "Bo resource Rope 1", "Bo resource Oil 1", "Bo resource Arrows 1")
    before = screen.grab().toImage()
    play(controller, "Bo resource Arrows 2")
    assert screen.grab().toImage() != before

from ebbtide.model.note import Note
from ebbtide.moves.move import call
from tests.gui.screens.player.test_player_screen import play, screen  # noqa: F401
from tests.mapping import PREPARED, START


def test_a_hidden_zone_changes_no_pixel_until_it_is_revealed(screen, controller):  # noqa: F811
    play(controller, *PREPARED, START, "Bo move Deck")
    screen.tumble.stop()
    before = screen.grab().toImage()
    assert "Deck. 1 away. Next to Dock, Mast. In it: Bo, Reef Crab 1, Reef Crab 2" in screen.accessibleDescription()
    play(controller, "new power Pit: When someone enters the zone. 1 damage.", "zone Mast with Pit")
    play(controller, "zone Hold next to Deck hidden")
    assert screen.grab().toImage() == before
    play(controller, "reveal zone Hold")
    middle = screen.rect().adjusted(300, 200, -300, 0)
    assert screen.grab(middle).toImage() != before.copy(middle)


def test_the_order_and_hp_are_still_painted_beside_a_handout(screen, controller):  # noqa: F811
    controller.play(call("save", entity=Note(0, "Ballad", text="One verse.")))
    play(controller, *PREPARED, START, "handout Ballad")
    for line in ("Bo set hp 3", "Reef Crab 1 set hp 1"):
        before = screen.grab().toImage()
        play(controller, line)
        assert screen.view.showing
        assert screen.grab().toImage() != before

"""The map on a phone and on the television, in a real browser."""

from ebbtide.model.note import Note
from ebbtide.moves.move import call
from tests.browsing import needs_chromium
from tests.gui.fighting import do
from tests.gui.phones.test_page import AFTER_68
from tests.mapping import PREPARED, START, zone_of

pytestmark = needs_chromium
ZONES = "() => [...document.querySelectorAll('.board .line b')].map((one) => one.textContent)"
SIDE_BY_SIDE = """() => {
    const boxes = [...document.querySelectorAll("#page > *")].map((one) => one.getBoundingClientRect());
    return boxes.length === 3 && boxes.every((box, at) => box.width > 150 && (!at || box.left >= boxes[at - 1].right));
}"""


def test_a_player_taps_a_zone_to_move_and_the_television_follows(window, join):
    do(window, *PREPARED, "encounter A zone <i>Hold next to Deck hidden", START)
    bo, television = join("Bo", "Television")
    television.resize(1280, 720)
    bo.tap("Fight", "#tabs")
    bo.sees("No enemy is in range.")
    assert bo.evaluate(ZONES) == television.evaluate(ZONES) == ["Dock", "Deck", "Mast"]
    bo.tap("Mast. 2 away", ".map")
    bo.sees("That is 2 zones away, and Bo can move 1.", "#notice")
    bo.tap("Move to Deck", ".map")
    bo.sees("In range: Reef Crab 1 and Reef Crab 2.")
    assert zone_of(window.controller.state, "Bo") == "Deck"
    television.sees("Bo moves to Deck", ".mapped")
    assert television.evaluate(SIDE_BY_SIDE)
    do(window, "reveal zone <i>Hold")
    television.sees("<i>Hold", ".board")


def test_a_handout_leaves_the_order_and_hp_on_the_television(window, join):
    window.controller.begin(call("save", entity=Note(0, "Ballad", text="One verse.")))
    do(window, *PREPARED, START, "Bo set hp 13")
    (television,) = join("Television", size=(1280, 720), prelude=AFTER_68)
    do(window, "Cy check 10 rolled 15")
    television.sees("Cy passes", ".mapped")
    do(window, "handout Ballad")
    television.sees("One verse.", ".sheet")
    television.sees("Reef Crab 2", "aside")
    television.sees("13", ".party")
    assert television.evaluate(SIDE_BY_SIDE)

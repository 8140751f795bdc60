"""Running an enemy's turn, and the rest of a fight, from the Play screen."""

from ebbtide.loading.standing import is_won
from ebbtide_gui.panels.result_card import ResultCard
from ebbtide_gui.screens.fight.moves import MoveList
from tests.gui.driving import press
from tests.gui.fighting import do, whose_turn


def test_the_card_says_what_the_enemy_would_do_and_a_key_does_it(window, begin, qtbot):
    screen = begin("encounter Ambush zone Deck, Mast")
    press(*["Space"] * 5)
    up, moves = whose_turn(window), screen.findChild(MoveList)
    qtbot.waitUntil(lambda: moves.intention.text().startswith("Would move to Deck and attack "))
    assert moves.intention.isVisible()
    victim = moves.intention.text().rpartition("attack ")[2]
    press("Shift+A")
    press("1", "Return")
    entry = window.controller.campaign.next_undo()
    assert entry.label == f"{up} attacks {victim}" and f"misses {victim}" in entry.lines[0].text
    assert whose_turn(window) == up and not moves.intention.isVisible()
    assert moves.lines.rows[0].id != "auto"


def test_the_result_of_resolve_has_a_line_for_each_character(window, begin):
    screen = begin("encounter Ambush zone Deck, Mast")
    do(window, "resolve rolled 50")
    state, result = window.controller.state, screen.findChild(ResultCard).result
    assert is_won(state) and [line.who for line in result.lines] == [one.name for one in state.in_play]
    card = screen.findChild(ResultCard)
    assert card.height() >= card.wanted_height(card.width(), 9_999)
    press("U")
    assert not is_won(window.controller.state)

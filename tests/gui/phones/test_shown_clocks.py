import pytest

from tests.browsing import needs_chromium
from tests.gui.fighting import do

pytestmark = needs_chromium
SENT = "async () => (await fetch('view')).text()"
FILLED = "() => ['filled', 'empty'].map((kind) => document.querySelectorAll(`.clocks li:first-child .${kind}`).length)"


@pytest.mark.parametrize("seat", ["Bo", "Television"])
def test_a_clock_reaches_a_page_only_while_it_is_shown(window, join, seat):
    do(window, "clock <b>Alarm 6 says The Keeper wakes", "challenge Chase 4 before 3", "tick <b>Alarm 2")
    do(window, "Bo check 15 for Chase rolled 19")
    (page,) = join(seat, size=(1280, 720) if seat == "Television" else (360, 740))
    sent = page.evaluate(SENT)
    assert "Bo passes" in sent
    assert not any(word in sent for word in ("Alarm", "Chase"))
    do(window, "clock <b>Alarm shown", "challenge Chase shown", "tick <b>Alarm 3")
    page.sees("5 of 6", ".clocks")
    assert page.text(".clocks") == "<b>Alarm 5 of 6 Chase 1 of 4, failed 0 of 3"
    assert page.evaluate(FILLED) == [5, 1]
    do(window, "tick <b>Alarm")
    page.sees("6 of 6", ".clocks")
    assert "Alarm is full" in page.evaluate(SENT)
    assert "Keeper" not in page.evaluate(SENT)
    do(window, "clock <b>Alarm hidden", "tick Chase")
    page.sees("2 of 4", ".clocks")
    assert "Alarm" not in page.evaluate(SENT)


def test_a_player_rolls_for_a_challenge_that_is_shown(window, join):
    do(window, "challenge Chase 4 before 3 shown", "challenge Ambush 2 before 2")
    (bo,) = join("Bo")
    bo.tap("Skill check")
    bo.answer("Unskilled")
    assert "Ambush" not in bo.evaluate(SENT)
    bo.choose("For", "Chase 0 of 4 successes, 0 of 3 failures")
    bo.enter_dice(19)
    bo.sees("1 of 4", ".clocks")

import subprocess
import sys

import pytest

from ebbtide.forecast.run import forecast_encounter
from ebbtide.moves.odds import percent
from ebbtide_gui.panels.forecast.aftermath import AftermathCard
from ebbtide_gui.panels.forecast.runner import SEED
from tests.gui.driving import find, texts


@pytest.fixture
def card_after(controller, shown, settled):
    def card(*lines):
        controller.apply(lambda campaign: [campaign.do(line) for line in lines])
        return settled(shown(AftermathCard(controller), 560, 150))

    return card


def test_the_forecast_is_of_the_party_before_the_fight_at_the_level_played(controller, crabs, card_after):
    expected = forecast_encounter(controller.state, crabs, seed=SEED, level="high")
    spends = ("Di spend spirit 10", "Ana spend focus 5", "enemies damage 99")
    card = card_after('start "<b>Crabs</b>" level high', *spends, "end", 'encounter "<b>Crabs</b>" add 9 "Reef Crab"')
    assert find(card, "Real drain").accessibleDescription() == "10% 15 of 149 points"
    assert find(card, "Forecast").accessibleDescription().startswith(percent(expected.mean_drain))
    assert find(card, "Target").accessibleDescription() == "30–50% High"
    assert "won in 1 round" in texts(card)


def test_an_unprepared_fight_has_no_forecast(card_after):
    assert "was not prepared" in texts(card_after("improvise", "end"))


def test_dwindle_alone_counts_ranks_lost(crabs, card_after):
    card = card_after("game tidal off", 'start "<b>Crabs</b>"', "Di damage 1 block 1 rolled 1", "end")
    assert " 1 of " in find(card, "Real drain").accessibleDescription()
    assert find(card, "Real drain").accessibleDescription().endswith(" ranks")


def test_the_fight_screen_does_not_wait_for_numpy():
    code = "import sys; from ebbtide_gui.panels.forecast import aftermath, live; print('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "False"

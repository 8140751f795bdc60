"""The forecast against exact odds."""

from fractions import Fraction
from functools import cache

import pytest

from ebbtide.forecast.results import FIGHTS
from ebbtide.forecast.run import forecast_encounter
from ebbtide.model.encounter import Squad
from ebbtide.model.item import own_weapon
from tests.core.forecast.cases import edit, enemy, party, prepare


def test_a_duel_has_its_exact_odds():
    table = party("Cy", games=("tidal",))
    table.do("Cy set hp 8", *(f"Cy set {pool} 0" for pool in ("spirit", "synergy", "focus", "resilience")))
    edit(table, "Cy", ("weapons",), (own_weapon("Knife", "1d4+1"),))
    duel = prepare(table, Squad(enemy(table, "Rival", "1d6", hp=7, armor=1, evasion=15, accuracy=4)))

    def blows_of(accuracy, evasion, faces, armor):
        chances = {}
        for d20 in range(1, 21):
            times = 2 if d20 == 20 else d20 > 1 and d20 + accuracy > evasion
            for face in faces:
                dealt = max(0, face * times - armor)
                chances[dealt] = chances.get(dealt, 0) + Fraction(1, 20 * len(faces))
        return chances

    mine, theirs = blows_of(6, 15, range(2, 6), armor=1), blows_of(4, 13, range(1, 7), armor=0)

    @cache
    def wins(cy, rival):
        """Cy's chance when it is Cy's turn, and when it is the rival's. Two misses lead back to the same place."""
        if cy <= 0 or rival <= 0:
            return (Fraction(cy > 0),) * 2
        hitting = sum(chance * wins(cy, rival - dealt)[1] for dealt, chance in mine.items() if dealt)
        being_hit = sum(chance * wins(cy - dealt, rival)[0] for dealt, chance in theirs.items() if dealt)
        first = (hitting + mine[0] * being_hit) / (1 - mine[0] * theirs[0])
        return first, being_hit + theirs[0] * first

    # A tie in initiative goes to the character.
    exact = Fraction(210, 400) * wins(8, 7)[0] + Fraction(190, 400) * wins(8, 7)[1]
    forecast = forecast_encounter(table.state, duel, fights=40 * FIGHTS, seed=1, level="medium")
    assert 0.3 < exact < 0.7
    assert forecast.win_rate == pytest.approx(float(exact), abs=2 * forecast.error(forecast.win_rate))

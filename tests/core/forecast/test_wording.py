import pytest
from msgspec.structs import replace

from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.wording import against_band
from tests.core.forecast.cases import crabs


@pytest.mark.parametrize(
    ("drain", "lost", "stalled", "verdict"),
    [
        (0.3, 0.04, 0, "within the target of 20–35%"),
        (0.3, 1, 0, "too hard for the target of 20–35%: the party wins 0% of fights"),
        (0.3, 0, 0.5, "too hard for the target of 20–35%: the party wins 50% of fights"),
        (0.1, 0.5, 0, "too hard for the target of 20–35%: the party wins 50% of fights"),
    ],
)
def test_a_lost_fight_is_never_within_the_target(drain, lost, stalled, verdict):
    case = crabs()
    played = forecast_encounter(case.state, case.encounter, fights=10, seed=1, level="medium")
    forecast = replace(played, mean_drain=drain, win_rate=1 - lost - stalled, defeat_rate=lost, stalemate_rate=stalled)
    assert against_band(forecast) == verdict
    assert forecast.is_on_target() == verdict.startswith("within")

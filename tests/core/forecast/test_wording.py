import pytest
from msgspec.structs import replace

from ebbtide.forecast.run import forecast_encounter
from ebbtide.forecast.wording import against_band, lead
from ebbtide.model.encounter import Squad
from tests.core.forecast.cases import crabs, enemy, party, prepare
from tests.inventing import apply, new_condition, new_power


@pytest.mark.parametrize(
    ("drain", "lost", "stalled", "verdict"),
    [
        (0.3, 0.04, 0, "within the target of 20–35%"),
        (0.3, 1, 0, "too hard for the target of 20–35% drain: the party wins 0% of fights"),
        (0.3, 0, 0.5, "too hard for the target of 20–35% drain: the party wins 50% of fights"),
        (0.1, 0.5, 0, "too hard for the target of 20–35% drain: the party wins 50% of fights"),
    ],
)
def test_a_lost_fight_is_never_within_the_target(drain, lost, stalled, verdict):
    case = crabs()
    played = forecast_encounter(case.state, case.encounter, fights=10, seed=1, level="medium")
    forecast = replace(played, mean_drain=drain, win_rate=1 - lost - stalled, defeat_rate=lost, stalemate_rate=stalled)
    assert against_band(forecast) == verdict
    assert forecast.is_on_target() == verdict.startswith("within")


@pytest.mark.parametrize(
    ("lost", "anyone", "di", "sentence"),
    [
        (0.03, 0.4, 0.33, "Hard: the party wins 97%, and Di falls in a third of fights."),
        (0, 0.4, 0.1, "Hard: the party wins 100%, and someone falls in two fights in five."),
        (0, 0, 0, "Easy: the party wins 100%, and nobody falls."),
        (0, 0.1, 0.1, "Fair: the party wins 100%, and Di falls in 1 fight in 10."),
        (0.1, 0.5, 0.5, "Finale: the party wins 90%, and Di falls in half of fights."),
        (0.48, 1, 1, "Deadly: the party wins 52%, and Di falls in every fight."),
    ],
)
def test_it_leads_with_one_sentence(lost, anyone, di, sentence):
    case = crabs()
    played = forecast_encounter(case.state, case.encounter, fights=10, seed=1)
    fates = tuple(replace(one, down_rate=di if one.name == "Di" else 0) for one in played.fates)
    figures = {"win_rate": 1 - lost, "defeat_rate": lost, "down_rate": anyone, "mean_rounds": 5}
    assert lead(replace(played, fates=fates, **figures)) == sentence


def test_nobody_is_singled_out_when_they_all_fall():
    table = party("Cy", "Ed")
    key = prepare(table, Squad(enemy(table, "Ogre", "99", hp=900, accuracy=30)))
    forecast = forecast_encounter(table.state, key, fights=10, seed=1)
    assert lead(forecast) == "Deadly: the party wins 0%, and someone falls in every fight."


def test_a_power_that_does_nothing_costs_no_turn_and_is_named():
    table = party("Cy", "Ed")
    key = prepare(table, Squad(enemy(table, "Ogre", role="boss", hp=40)))
    without = forecast_encounter(table.state, key, fights=30, seed=1)
    table.do(new_condition("Noted"), new_power("Stare", apply("Noted")), "teach Stare to Cy")
    knowing = forecast_encounter(table.state, key, fights=30, seed=1)
    assert knowing.fates == without.fates
    assert "Stare, which changes no number" in knowing.left_out

"""The forecast plays what the party and its enemies hold."""

from ebbtide.forecast import wording
from ebbtide.forecast.run import forecast_encounter
from ebbtide.model.encounter import Squad
from tests.core.forecast.cases import Case, enemy, prepare
from tests.core.forecast.replaying import check_replays
from tests.outfitting import outfitted


def duel(*lines, **foe):
    """Cy, with no Resilience for a Second Wind, against one enemy."""
    table = outfitted()
    table.do("Ana, Bo, Di and Ed absent", "Cy set resilience 0")
    encounter = prepare(table, Squad(enemy(table, "Eel", **{"damage": "4", "hp": 40, "accuracy": 2} | foe)))
    table.do(*lines)
    return Case(table.state, encounter, level="medium")


def forecast(case):
    return forecast_encounter(case.state, case.encounter, fights=30, seed=1, level=case.level)


def test_a_ring_plays_as_its_number_would_and_a_stowed_one_as_nothing():
    worn, stowed = duel("Cy gets Pearl Ring"), duel("Cy gets Pearl Ring", "Cy stow Pearl Ring")
    assert forecast(worn) == forecast(duel("Cy set evasion 14")) != forecast(duel()) == forecast(stowed)


def test_the_weapon_that_is_equipped_is_the_one_wielded():
    maul = ("new item Maul: A weapon of 50 damage.", "Cy gets Maul")
    assert forecast(duel(*maul)) == forecast(duel())
    assert forecast(duel(*maul, "Cy equip Maul")).mean_rounds < forecast(duel()).mean_rounds / 2


def test_tonics_are_drunk_only_when_hurt_and_no_more_than_are_held():
    assert forecast(duel("Cy gets 2 Kelp Tonic", damage="0")).used_up == {}
    found = forecast(duel("Cy gets 2 Kelp Tonic", damage="2", hp=500, accuracy=30))
    assert found.used_up == {"Kelp Tonic": 2}
    assert wording.used_up(found) == "Used up in a fight, on average: 2.00 × Kelp Tonic."


def test_a_fight_with_items_on_both_sides_replays_exactly():
    held = ("Cy gets 2 Kelp Tonic", "Cy gets Pearl Ring", "Cy gets Eel Wand", "Cy stow Spine bow")
    carried = (f"treasure add {name} to Eel carried" for name in ("Kelp Tonic", "Pearl Ring", "Eel Wand"))
    lines = [line for one in check_replays(duel(*held, *carried, hp=14), replays=6).replays for line in one.lines]
    assert all(
        any(line.startswith(start) for line in lines) for start in ("Cy cast Tonic", "Cy cast Spark", "Eel cast")
    )

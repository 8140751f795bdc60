import pytest
from msgspec.structs import replace

from ebbtide.exchange.sample import sample_state
from ebbtide.exchange.stat_blocks.scaling import scaled, sized_for_party
from ebbtide.forecast.run import forecast_encounter
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.model.enemy import Attack, Enemy


@pytest.mark.parametrize(
    ("damage", "factor", "result"),
    [
        ("2d6", 2, "4d6"),
        ("4d6+4", 0.5, "2d6+2"),
        ("2d6 fire + 2d4 cold", 0.5, "1d6 fire + 1d4 cold"),
        ("1d12", 0.4, "1d4"),
        ("1d6", 0.01, "1"),
        ("3", 2, "6"),
    ],
)
def test_damage_keeps_its_types_and_scales_its_average(damage, factor, result):
    eel = scaled(Enemy(1, "Eel", hp=10, attacks=(Attack("Bite", damage),)), 3, factor)
    assert (eel.hp, eel.attacks) == (30, (Attack("Bite", result),))


@pytest.mark.parametrize(("hp", "damage", "count"), [(300, "4d10+8", 1), (4, "1d4", 3)])
def test_a_scaled_enemy_is_near_the_band_on_other_dice(hp, damage, count):
    eel = Enemy(900, "Eel", hp=hp, evasion=14, accuracy=6, actions=4 - count, attacks=(Attack("Bite", damage),))
    state = replace(sample_state(), last_id=901)
    now, better = sized_for_party(replace(state, enemies=state.enemies | {900: eel}), eel, count)
    assert now.miss > 0.1
    fight = Encounter(901, "Eels", (Squad(900, count),))
    state = replace(state, enemies=state.enemies | {900: better.enemy}, encounters={901: fight})
    check = forecast_encounter(state, 901, fights=1_000, seed=77, rested=True)
    assert abs(check.band.miss(check.mean_drain)) < 0.02
    assert check.defeat_rate < 0.08
    assert replace(better.enemy, hp=hp, attacks=eel.attacks) == eel

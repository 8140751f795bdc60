from fractions import Fraction

import pytest

from ebbtide.rules.registry import chance_of_success


@pytest.fixture
def alone(table):
    """Dwindle alone, against two Reef Crabs of 40 HP. Ana's Shell glaive deals 1d8+2."""
    table.do("game tidal off", "encounter Ambush add 2 Reef Crab", "start Ambush rolled 20 18 16 14 12 10")
    table.do(*(f"Reef Crab {crab} set {field} 40" for crab in (1, 2) for field in ("max hp", "hp")))
    return table


@pytest.mark.parametrize(("faces", "hp"), [("15 3", 35), ("14", 40), ("20 3", 35)])
def test_an_attack_is_a_skill_check_and_then_the_weapons_damage(alone, faces, hp):
    alone.do(f"Ana attack Reef Crab 1 with Skirmisher rolled {faces}")
    assert alone["Reef Crab 1"].hp == hp


def test_it_is_rolled_with_skirmisher_unless_another_skill_is_named(alone, edit):
    edit("Ana", "dwindle.skills", {"skirmisher": 3, "Thief": 1})
    chances = [
        chance_of_success(alone.state, alone.call(f"Ana attack Reef Crab 1 {rest}"))
        for rest in ("", "with Thief", "with Driver", "with Driver advantage")
    ]
    # With a die of mean m, a d20 reaches 15 in (6 + m) of 20.
    assert chances == [Fraction(21, 40), Fraction(17, 40), Fraction(6, 20), 1 - Fraction(14, 20) ** 2]


@pytest.mark.parametrize("line", ["Ana attack Reef Crab 1 with Skirmisher break", "Ana break Reef Crab 1"])
def test_a_break_adds_2_and_leaves_bare_hands_until_it_is_mended(alone, line):
    alone.do(f"{line} rolled 14")
    assert not alone["Ana"].weapons[0].broken
    alone.do(f"{line} rolled 15 3")
    assert alone["Reef Crab 1"].hp == 40 - (3 + 2 + 2)
    assert alone.refuses(line) == "Ana Marín has no weapon to Break."
    alone.do("Ana attack Reef Crab 2 rolled 15")
    assert (alone["Reef Crab 2"].hp, "bare hands deal 1" in alone.log) == (39, True)
    alone.do("Ana mend", "Ana attack Reef Crab 2 rolled 15 1")
    assert alone["Reef Crab 2"].hp == 36


def test_an_enemy_rolls_nothing_to_hit_and_armor_ranks_still_block(alone):
    alone.do("Reef Crab 1 attack Ed dealing 5 block 2 rolled 5 5")
    assert alone["Ed"].hp == 24 - 3
    assert "Enemies do not roll" in alone.refuses("Reef Crab 1 attack Ed advantage")


def test_beside_tidal_blades_the_attack_is_that_games(fight):
    assert "does not take 'break'" in fight.refuses("Ana attack Reef Crab 1 break")


def test_like_enemies_attack_together_without_a_roll_to_hit(table):
    table.do("game tidal off")
    table.do("party heal 99", "add new 3 Rat hp 3 damage 1d4", "Rat 1, Rat 2, Rat 3 volley Cy, Di rolled 1 2 4")
    assert [table[name].max_hp - table[name].hp for name in ("Cy", "Di")] == [1 + 4, 2]

from tests.party import party_state
from tests.playing import Playing


def test_one_line_sets_a_value_for_the_whole_party():
    table = Playing(party_state())
    table.do("party set max hp 30")
    assert {one.max_hp for one in table.state.roster} == {30}


def test_an_unprepared_enemy_is_kept_by_the_name_of_any_one_of_them():
    table = Playing(party_state())
    table.do("add new 2 Imp hp 5 evasion 11 damage 1", "bestiary keep Imp 1")
    assert "Imp" in [enemy.name for enemy in table.state.enemies.values()]

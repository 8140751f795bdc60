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


def test_the_party_moves_together_but_for_those_who_cannot():
    table = Playing(party_state())
    table.do(
        "encounter Cove 1 Reef Crab", "encounter Cove zone Quay, Deck", "start Cove", "Di set hp 0", "Bo move Deck"
    )
    table.do("party move Deck")
    places = {one.name: table.state.fight.positions[one.id] for one in table.state.present}
    assert {name for name, one in places.items() if one.zone != places["Bo"].zone} == {"Di"}
    assert (places["Bo"].moved, places["Cy"].moved) == (1, 1) and "Di is down" in table.log
    assert table.refuses("Bo and Cy move Deck") == "They are already in Deck."

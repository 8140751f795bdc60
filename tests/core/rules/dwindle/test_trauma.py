import pytest

from tests.reading import order


@pytest.mark.parametrize(("face", "tier"), [(1, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_d6_picks_the_box(table, face, tier):
    table.do(f"Bo trauma rolled {face}")
    assert (table["Bo"].dwindle.trauma, f"tier {tier}" in table.log) == ((face,), True)


def test_a_taken_box_passes_to_the_next_and_six_end_the_story(fight):
    fight.do(*["Bo trauma rolled 5"] * 3)
    assert fight["Bo"].dwindle.trauma == (1, 5, 6)
    fight.do(*["Bo trauma"] * 3)
    assert (fight["Bo"].attendance, "Bo" in order(fight)) == ("retired", False)
    assert "are full" in fight.refuses("Bo trauma")


def test_one_is_offered_on_going_down(table):
    table.do("Cy set resilience 0")
    assert table.asks("Cy damage 17") == []
    assert [question.word for question in table.asks("Cy damage 18")] == ["trauma"]
    table.do("Cy damage 18 trauma rolled 4")
    assert table["Cy"].dwindle.trauma == (4,)


def test_healing_fills_at_6_and_moves_traumas_down_a_tier(table, edit):
    edit("Bo", "dwindle.trauma", (1, 3, 5, 6))
    table.do("Bo healing 5")
    assert table["Bo"].dwindle.trauma == (1, 3, 5, 6)
    table.do("Bo healing 2")
    assert (table["Bo"].dwindle.trauma, table["Bo"].dwindle.healing) == ((1, 4), 1)


def test_healing_comes_one_point_at_a_time_unless_more_is_named(table):
    table.do("Bo healing", "Bo healing 1")
    assert table["Bo"].dwindle.healing == 2

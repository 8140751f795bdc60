import pytest

from ebbtide.rules.completion import completions


def words(table, line, selected=()):
    return [one.word for one in completions(table.state, line, selected)]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("an", "Ana Marín "),
        ("short r", "short rest "),
        ("bo sec", "bo second wind "),
        ("bo second w", "bo second wind "),
        ("bo damage 9 shr", "bo damage 9 shrug "),
        ("ana use we", "ana use Wealth "),
        ('encounter "Reef Ambush" add 6 bri', 'encounter "Reef Ambush" add 6 Brine Stalker '),
    ],
)
def test_the_likeliest_way_on_comes_first(table, line, first):
    assert completions(table.state, line)[0].line == first


def test_what_is_barred_is_not_suggested(table):
    assert words(table, "di assist ") == ["Ana Marín", "Bo", "Cy", "Ed"]


def test_a_move_that_needs_a_name_is_suggested_only_with_someone_selected(table):
    assert "aim" not in words(table, "ai")
    assert "aim" in words(table, "ai", [table["Bo"].id])


def test_a_game_that_is_off_suggests_nothing(table):
    table.do("game tidal off")
    assert words(table, "bo aim") == words(table, "bo damage 3 shru") == []

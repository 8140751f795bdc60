from ebbtide.rules.registry import attempt


def test_game_sessions_are_counted_and_each_starts_at_scene_1(table):
    table.do("new scene", "new session")
    assert (table.state.party.session, table.state.party.scene) == (2, 1)
    assert table.log.startswith("Game session 2 begins.")


def test_a_rest_is_named_for_one_or_two_who_take_it_alone(table):
    lines = ("short rest", "Bo and Cy long rest", "Bo, Cy and Di short rest")
    titles = [attempt(table.state, table.call(line)).table.title for line in lines]
    assert titles == ["Short Rest", "Long Rest for Bo and Cy", "Short Rest"]


def test_a_rest_says_when_there_is_nothing_to_regain(table):
    table.do("Ana long rest heal")
    assert table.log == "Ana Marín takes a Long Rest. Nothing to regain"

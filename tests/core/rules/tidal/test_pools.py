def test_a_point_is_spent_and_regained_by_hand(table):
    table.do("Ana spend spirit 1")
    assert table.log == "Ana Marín spends 1 Spirit. Spirit 8 → 7"
    table.do("Ana regain spirit 1")
    assert table.log == "Ana Marín regains 1 Spirit. Spirit 7 → 8"

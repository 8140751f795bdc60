from tests.reading import rank

# Ana has Wealth 2, and Di has 3.


def owed(character):
    return [(debt.creditor, debt.owed) for debt in character.dwindle.debts]


def test_falling_short_with_a_debt_pays_4_and_owes_3(table):
    table.do("Ana buy 7 debt rolled 4 1 3 2")
    assert (rank(table, "Ana", "wealth"), owed(table["Ana"])) == (0, [("the seller", 3)])
    assert "pays 4 checks" in table.log


def test_walking_away_loses_nothing(table):
    before = table.state
    table.do("Ana buy 7 rolled 4 1 3 2", "Ana buy 2 walk rolled 1 1")
    assert table.state == before


def test_a_price_that_is_met_is_paid_with_the_counted_rolls(table):
    table.do("Ana buy 3 rolled 4 1 3")
    assert (rank(table, "Ana", "wealth"), owed(table["Ana"])) == (1, [])


def test_the_check_that_exhausts_wealth_still_pays(table):
    table.do("Ana buy 2 rolled 1 1")
    assert (rank(table, "Ana", "wealth"), "pays 2 checks" in table.log) == (0, True)


def test_a_house_rule_rolls_afresh_to_pay(table, house):
    house("dwindle.pay_rolls_afresh", True)
    table.do("Ana buy 2 rolled 1 1 6 6")
    assert rank(table, "Ana", "wealth") == 2
    table.do("Ana buy 3 debt rolled 6 6 6 1 1")
    assert (rank(table, "Ana", "wealth"), owed(table["Ana"])) == (0, [("the seller", 1)])


def test_paying_blind_keeps_every_dwindle(table):
    table.do("Ana buy 7 blind rolled 4 1 3 2")
    assert (rank(table, "Ana", "wealth"), owed(table["Ana"])) == (0, [])


def test_counting_down_to_a_rank_loses_nothing_until_it_is_paid(table):
    table.do("Di count 1 rolled 5 2 6 1")
    assert ("counts 4 checks" in table.log, rank(table, "Di", "wealth")) == (True, 3)
    table.do("Di count 1 pay rolled 5 2 6 1")
    assert rank(table, "Di", "wealth") == 1
    assert "lower rank" in table.refuses("Di count 1")


def test_later_checks_pay_off_a_debt(table):
    table.do("Di buy 5 to 2 for a boat from Mara debt rolled 1", "Di repay Mara 1 rolled 6")
    assert owed(table["Di"]) == [("Mara", 3)]
    assert "only 3 checks" in table.refuses("Di repay 4")
    table.do("Di repay rolled 1 1", "new session")
    assert "Di owes Mara 1 check." in table.log
    table.do("Di forgive Mara")
    assert owed(table["Di"]) == [("Mara", 0)]


def test_the_log_tells_walking_away_from_money_that_is_gone(table):
    table.do("Ana buy 7 rolled 1 1")
    assert table.log.endswith("Ana Marín walks away, with nothing lost.")
    table.do("Ana buy 7 blind rolled 1 1")
    assert table.log.endswith("Ana Marín falls short, and the money is gone.")


def test_a_debt_is_the_price_less_what_was_paid(table):
    table.do("Ana buy 5 debt rolled 1 1")
    assert owed(table["Ana"]) == [("the seller", 3)]


def test_a_count_goes_down_to_rank_0_unless_told_otherwise(table):
    table.do("Ana count rolled 1 4 2")
    assert table.log.startswith("Ana Marín counts 3 checks down to rank 0.")

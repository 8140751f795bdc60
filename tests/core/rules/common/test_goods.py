from ebbtide.model.item import Holding


def test_the_stash_is_nobody_s_purse(table):
    table.do("stash set prism 3", "stash give Ana 2 prism", "Ana give stash 1 prism")
    assert (table["Ana"].purse, table.state.party.stash) == ({"Prism": 1}, {"Prism": 2})


def test_nothing_is_bought_with_a_coin_that_nobody_has(table):
    table.do("stash set prism 3", "Ana forge rolled 20")
    assert table.refuses("Ana forge rolled 20").endswith("Ana Marín and the stash have 0 Glimmer.")


def test_the_purse_is_emptied_before_items_of_the_same_name_are_touched(table, edit):
    table.do("Bo set prism 2")
    edit("Bo", "gear", (Holding("Prism"), Holding("Prism")))
    table.do("Bo give Cy 3 prism")
    assert (table["Bo"].purse, table["Bo"].gear, table["Cy"].purse) == ({}, (Holding("Prism"),), {"Prism": 3})

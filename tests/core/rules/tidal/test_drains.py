import pytest

from ebbtide.model.enemy import Drain
from tests.reading import pools


@pytest.fixture
def boss(table, edit):
    def start(**drain):
        edit("Fold Leviathan", "drains", (Drain("Undertow", **drain),))
        table.do("encounter Wake add Fold Leviathan raid", "start Wake level medium", "Fold set hp 100")

    return start


@pytest.mark.parametrize(("pool", "after"), [("focus", (5, 6, 6, 6)), ("highest", (5, 6, 6, 6)), ("all", (2, 3, 6, 3))])
def test_a_drain_takes_from_one_pool_the_highest_or_all(table, boss, pool, after):
    boss(pool=pool)
    table.do("Fold drain Undertow from Cy rolled 3")
    assert pools(table["Cy"]) == after
    assert "one character" in table.refuses("Fold drain Undertow Cy Di")


def test_pools_stop_at_0_and_the_boss_heals_by_what_was_really_lost(table, boss):
    boss(pool="focus", amount="5", targets="everyone", heals=True)
    table.do("Fold drain")
    assert "Bo loses 1 Focus. Focus 1 → 0" in table.log
    assert table.state.fight.drained == table["Fold Leviathan"].hp - 100 == 5 + 1 + 5 + 4 + 5


def test_each_of_those_chosen_saves_for_themselves(table, boss):
    boss(pool="spirit", amount="2", targets="chosen", save=15, save_with="spirit")
    table.do("Fold drain Ana and Di rolled 11 11")
    assert (pools(table["Ana"])[0], pools(table["Di"])[0]) == (6, 10)

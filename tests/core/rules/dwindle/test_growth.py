import pytest

from tests.reading import rank


def test_a_rank_costs_1_xp_up_to_the_tier(table):
    assert "Ana Marín has 0" in table.refuses("Ana upgrade wealth")
    table.do("Ana xp 3", "Ana upgrade wealth")
    assert (rank(table, "Ana", "wealth"), table["Ana"].dwindle.xp) == (3, 2)
    assert "at the group's Tier" in table.refuses("Ana upgrade wealth")
    assert "not bought" in table.refuses("Di upgrade class")


def test_armor_needs_an_item_slot(table):
    table.do("Cy xp 1", *(f"Cy gets {thing}" for thing in ("Stone", "Net", "Oar", "Cup", "Map", "Pin")))
    assert "0 of 6 item slots" in table.refuses("Cy gets Rope")
    assert "0 of 6 item slots" in table.refuses("Cy upgrade armor")
    table.do("Cy drop Stone", "Cy upgrade armor")
    assert table["Cy"].slots_used == 6


@pytest.mark.parametrize(("tier", "price"), [(2, 10), (3, 15), (4, 20), (5, 25)])
def test_team_xp_buys_each_tier_in_turn(table, tier, price):
    table.do(f"tier {tier - 1}", "Ana xp 30", f"Ana contribute {price - 1}")
    assert f"costs {price} team XP" in table.refuses("raise tier")
    table.do("Ana contribute 2", "raise tier")
    assert (table.state.party.tier, table.state.party.team_xp, table["Ana"].dwindle.xp) == (tier, 1, 29 - price)


def test_team_xp_cannot_be_taken_back_out(table):
    table.do("team xp 5")
    assert "must be from 1" in table.refuses("Ana contribute -1")


def test_loot_awards_loot_xp_and_items(table):
    table.do("game tidal off", "Bo absent", "loot gain 9 xp 2 split item Brass key")
    assert [(one.dwindle.xp, one.goods) for one in table.state.present] == [(2, {"Loot": 2})] * 4
    assert (table["Bo"].dwindle.xp, table.state.party.goods) == (0, {"Loot": 1, "Brass key": 1})


def test_the_log_shows_xp_before_and_after(table):
    table.do("Bo xp 2", "Bo xp 3")
    assert table.log == "Bo gains 3 XP. XP 2 → 5"

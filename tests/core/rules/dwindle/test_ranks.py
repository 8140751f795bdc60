import pytest

from ebbtide.model.character import Ability, OwnResource, Rank
from ebbtide.model.item import Holding
from ebbtide.rules.dwindle.downtime import chores_of
from tests.playing import writing


def test_xp_buys_skills_and_abilities_and_the_tier_caps_only_the_abilities(table):
    table.do("tier 2", "Ana xp 7", "Ana new ability Thorn kind damage", "Ana upgrade Thorn", *["Ana upgrade Thief"] * 3)
    sheet = table["Ana"].dwindle
    assert (sheet.xp, sheet.skills, sheet.abilities) == (2, {"Thief": 3}, (Ability("Thorn", "damage", 2),))
    assert "at the group's Tier, which is 2" in table.refuses("Ana upgrade Thorn")


@pytest.mark.parametrize("line", ["Ana set bought wealth 4", "Ana set wealth 4", "Ana resource Arrows 4"])
def test_no_rank_is_had_above_the_tier(table, line):
    assert "at most the group's Tier, which is 3" in table.refuses(line)


def test_a_resource_of_the_gms_own_dwindles_and_is_bought_back(table):
    table.do("Ana resource Arrows 2", "Ana use Arrows rolled 3", "Ana use Arrows rolled 2", "Ana use arrows rolled 1")
    assert table["Ana"].dwindle.resources == (OwnResource("Arrows", 0, 2),)
    assert "Arrows is spent" in table.refuses("Ana use Arrows")
    table.do("Ana xp 1", "Ana upgrade Arrows")
    assert table["Ana"].rank("Arrows", 3) == 1
    table.do("Ana resource Arrows remove")
    assert table["Ana"].dwindle.resources == ()


def test_what_was_never_bought_is_not_called_spent(table):
    assert table.refuses("Bo use contacts") == "Bo has not bought Contacts."


def test_like_items_share_a_slot_and_are_counted(table):
    table.do("Ana gets 3 Torch", "Ana gets torch", "Ana give Bo 2 Torch", "Bo drop Torch")
    assert (table["Ana"].gear, table["Bo"].gear) == ((Holding("Torch", quantity=2),), (Holding("Torch"),))
    assert table["Ana"].slots_used == 2
    assert "has only 2 Torch" in table.refuses("Ana drop 3 Torch")


@pytest.mark.parametrize(
    ("typed", "name"),
    [('"3 Torch"', "3 Torch"), ("3", "3"), ("10-foot pole", "10-foot pole"), ("d20 charm", "d20 charm")],
)
def test_a_name_with_a_number_is_still_a_name(table, typed, name):
    table.do(f"Ana gets {typed}")
    assert table["Ana"].gear == (Holding(name),)


def test_a_new_character_has_5_slots(table):
    table.do("new character Gil")
    assert (table["Gil"].dwindle.slots, table["Ana"].dwindle.slots) == (5, 6)


def test_debts_and_favours_are_entered_by_hand_and_repaid(table):
    table.do("Ana owes Old Pell 3", "Ana owes Old Pell safe passage", "Ana owes Mara Voss a favour")
    debts = table["Ana"].dwindle.debts
    assert [(one.creditor, one.in_words) for one in debts] == [
        ("Old Pell", "3 checks"),
        ("Old Pell", "safe passage"),
        ("Mara Voss", "a favour"),
    ]
    table.do("Ana repay Old Pell 1 rolled 5", "Ana set wealth 0", "Ana repay Old Pell favour", "Ana forgive Mara")
    assert [one.owed for one in table["Ana"].dwindle.debts] == [2, 0, 0]


def test_what_is_bought_is_kept_and_what_is_not_is_not(table):
    table.do("Ana buy 1 for Tower walk rolled 5", "Ana buy 1 for Skiff rolled 5")
    assert table["Ana"].dwindle.possessions == ("Skiff",)


def test_a_damage_ability_needs_no_target_outside_a_fight(table, edit):
    edit("Ana", "dwindle.abilities", (Ability("Thump", "damage", 3),))
    hp = [one.hp for one in table.state.roster]
    table.do("Ana ability Thump rolled 1")
    assert "deals 3 damage" in table.log
    assert ([one.hp for one in table.state.roster], table["Ana"].rank("class", 3)) == (hp, 2)


def test_a_restore_goes_to_whoever_has_least_class(table, edit):
    edit("Ana", "dwindle.abilities", (Ability("Rally", "restore", 1),))
    table.do("Cy set class 0", "Ana ability Rally rolled 5")
    assert table["Cy"].rank("class", 3) == 1


def test_healing_that_fills_says_so(table):
    table.do("Bo healing 4", "Bo healing 2")
    assert "4 → 6 of 6 · it fills, and starts again at 0" in table.log


def test_downtime_lists_what_can_be_done_and_each_move_does_it(table):
    table.do("Bo set armor rank 1", "Bo set wealth 0", "Bo owes Pell a favour", "Bo xp 2", "Bo set loot 2", "downtime")
    assert "Repair: Armor 1 of 2" in table.log
    chores = {chore.what: chore for chore in chores_of(table.state, table["Bo"])}
    for what in ("Armor 1 of 2", "Wealth 0 of 1", "a favour to Pell", "Class 2 of 3"):
        table.do(chores[what].call)
    assert [chore.what for chore in chores_of(table.state, table["Bo"])] == ["1 XP to spend", "HP 22 of 26"]


@pytest.mark.parametrize(("was", "wanted"), [(Rank(0, 0), Rank(3, 3)), (Rank(0, 2), Rank(0, 3))])
def test_a_resource_first_bought_on_the_sheet_starts_whole(table, was, wanted):
    wealth = ("dwindle", "ranks", "wealth")
    table.do(writing(table["Ana"], wealth, was))
    table.do(writing(table["Ana"], (*wealth, "bought"), 3))
    assert table["Ana"].dwindle.ranks["wealth"] == wanted

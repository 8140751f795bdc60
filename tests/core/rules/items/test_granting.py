"""What an item grants goes with it."""

import pytest

from ebbtide.loading.standing import fighter_of, modifiers
from ebbtide.model.item import Holding, WeaponDice
from ebbtide.moves.move import call
from ebbtide.views.overview import overview
from tests.outfitting import carried, item, outfitted
from tests.playing import changing, writing


def evasion(table, name):
    return fighter_of(table.state, table[name]).evasion()


def test_a_tonic_is_handed_over_and_drunk(table):
    table.do("Ana gets Kelp Tonic", "Ana give Di Kelp Tonic", "Di use Kelp Tonic rolled 4")
    assert (table["Di"].hp, carried(table["Di"]), carried(table["Ana"])) == (15, {}, {})
    assert table.log.startswith("Di uses Tonic. That was the last")
    assert table.refuses("Di use Kelp Tonic") == "Di has no Kelp Tonic."


def test_a_tonic_is_given_to_a_friend_who_is_down(begin):
    fight = begin("Ana gets 2 kelp tonics", "Di set hp 0")
    fight.do("Ana use Kelp Tonic on Di rolled 1")
    assert (fight["Di"].hp, carried(fight["Ana"])) == (3, {"Kelp Tonic": 1})
    assert "for an ally" in fight.refuses("Ana use Kelp Tonic on Reef Crab 1")


def test_a_ring_guards_whoever_has_it(begin):
    fight = begin("Cy gets Pearl Ring")
    fight.do("Reef Crab 1 attack Cy rolled 11")
    assert fight["Cy"].hp == 18
    fight.do("Cy give Bo Pearl Ring", "Reef Crab 1 attack Cy rolled 11 1")
    assert fight["Cy"].hp == 18 - 3
    assert modifiers(fight.state, fight["Bo"], "evasion") == [("Slippery (Pearl Ring)", 1)]


@pytest.mark.parametrize(
    ("lines", "added"),
    [
        ((), 1),
        (("Cy gets Pearl Ring",), 1),
        (("Cy condition Slippery",), 1),
        (("Cy set hp 0",), 1),
        (("Cy stow Pearl Ring",), 0),
        (("Cy stow Pearl Ring", "Cy equip Pearl Ring"), 1),
        (("Cy give stash Pearl Ring",), 0),
        (("Cy sell Pearl Ring",), 0),
        (("Cy drop Pearl Ring",), 0),
        (("delete item Pearl Ring anyway",), 0),
        (("long rest", "new session"), 1),
    ],
)
def test_a_ring_counts_once_and_only_while_it_is_worn(table, lines, added):
    bare = evasion(table, "Cy")
    table.do("Cy gets Pearl Ring", *lines)
    assert evasion(table, "Cy") == bare + added


def test_charges_stay_with_a_wand_and_come_back_with_its_rest(begin):
    fight = begin("Di gets Eel Wand")
    fight.do("Di use Eel Wand on Brine Stalker rolled 2", "Di give stash Eel Wand", "stash give Bo Eel Wand")
    assert "no known power" in fight.refuses("Di cast Spark")
    fight.do("Bo cast Spark on Brine Stalker rolled 2", "end", "short rest")
    assert fight.refuses("Bo use Eel Wand") == "Bo's Eel Wand has no charge left until a Long Rest."
    fight.do("long rest")
    assert fight["Bo"].gear == (Holding("Eel Wand"),)


def test_two_wands_are_used_up_in_turn_and_one_in_the_stash_is_recharged(begin):
    fight = begin("Di gets 2 Eel Wand")
    fight.do(*["Di use Eel Wand on Brine Stalker rolled 1"] * 3)
    assert sorted(one.spent for one in fight["Di"].gear) == [1, 2]
    fight.do("Di give stash 2 Eel Wand", "end", "long rest")
    assert fight.state.party.items == (Holding("Eel Wand", quantity=2),)


def test_a_power_that_is_also_known_costs_the_item_only_when_that_is_used(table):
    table.do("teach Tonic to Di", "Di gets Kelp Tonic", "Di cast Tonic rolled 1")
    assert carried(table["Di"]) == {"Kelp Tonic": 1}
    table.do("Di use Kelp Tonic rolled 1")
    assert (table["Di"].hp, carried(table["Di"])) == (9 + 3 + 3, {})


def test_a_trigger_of_an_item_is_an_offer_that_uses_it_up(begin):
    fight = begin("new item Ward Knot: Used up. Use: When struck. Reduce the hit by 4.", "Cy gets Ward Knot")
    fight.do("Reef Crab 1 attack Cy rolled 18 5")
    assert (fight["Cy"].hp, carried(fight["Cy"])) == (18 - 7, {"Ward Knot": 1})
    assert "works by itself" in fight.refuses("Cy use Ward Knot")
    fight.do("Reef Crab 1 attack Cy trigger rolled 18 5")
    assert (fight["Cy"].hp, carried(fight["Cy"])) == (18 - 7 - 3, {})


def test_a_harpoon_is_a_weapon_like_any_other(begin):
    fight = begin("Cy gets Harpoon", "Cy equip Harpoon", "stash set prism 3")
    fight.do("Cy attack Brine Stalker rolled 15 10")
    assert fight["Brine Stalker"].hp == 35 - (10 - 1)
    fight.do("Cy stow Harpoon", "Cy attack Brine Stalker rolled 15 1")
    assert fight["Brine Stalker"].hp == 26 - (1 + 1 - 1)
    fight.do("Cy forge Harpoon rolled 20", "Cy give stash Harpoon", "stash give Bo Harpoon")
    harpoon = fight["Bo"].weapons[-1]
    assert (harpoon.name, harpoon.tier, harpoon.range, harpoon.stowed) == ("Harpoon", 2, 1, False)


def test_a_weapon_follows_its_entry_unless_it_has_dice_of_its_own(table):
    table.do(writing(table["Ana"], ("gear",), (Holding("harpoon", quantity=2),)))
    table.do(writing(table["Ana"], ("weapons", 2, "damage"), "1d12"))
    table.do(changing(item(table, "Harpoon"), weapon=WeaponDice("2d6")))
    assert [one.damage for one in table["Ana"].weapons] == ["1d8+2", "2d6", "1d12"]


def test_each_enemy_carries_its_own_and_may_use_them(begin):
    fight = begin(*(f"treasure add {name} to Reef Crab carried" for name in ("Kelp Tonic", "Pearl Ring", "Harpoon")))
    fight.do("Reef Crab 1 damage 6", "Reef Crab 1 use Kelp Tonic rolled 1")
    assert (fight["Reef Crab 1"].hp, evasion(fight, "Reef Crab 1")) == (10 - 5 + 3, fight["Reef Crab 1"].evasion + 1)
    assert ["Kelp Tonic" in carried(fight[f"Reef Crab {number}"]) for number in (1, 2)] == [False, True]
    fight.do("Reef Crab 2 attack Cy with Harpoon rolled 18 10")
    assert fight["Cy"].hp == 18 - 10


def test_a_rename_reaches_all_that_holds_or_names_an_item(begin):
    fight = begin("Cy gets Pearl Ring", "stash set Pearl Ring 1", "treasure add Pearl Ring to Reef Crab carried")
    fight.do("treasure add Pearl Ring to Ambush", "new shop Stall", "stock Pearl Ring in Stall")
    guarded = evasion(fight, "Cy")
    fight.do(changing(item(fight, "Pearl Ring"), name="Moon Band"))
    assert ("Pearl Ring" in repr(fight.state), evasion(fight, "Cy")) == (False, guarded)
    slippery = next(one for one in fight.state.conditions.values() if one.name == "Slippery")
    fight.do(changing(slippery, name="Oiled"))
    assert (item(fight, "Moon Band").conditions, evasion(fight, "Cy")) == (("Oiled",), guarded)
    assert "needed by Moon Band" in fight.refuses(call("discard", key=slippery.id))


def test_an_item_that_is_held_is_not_deleted_unawares(table):
    table.do("Cy gets Pearl Ring", "stash set Pearl Ring 1", "delete item Eel Wand")
    assert "held by Cy and the stash" in table.refuses(call("discard", key=item(table, "Pearl Ring").id))
    table.do("delete item Pearl Ring anyway")
    assert (overview(table.state)["items"], carried(table["Cy"])) == (["Kelp Tonic", "Harpoon"], {"Pearl Ring": 1})


def test_use_means_an_item_a_fruit_or_a_resource(table):
    table.do("new item Armor Polish: Used up.", "Ed gets 2 Armor Polish", "Ed gets Golden Fig", "Ed set focus 0")
    assert table.call("Ed use Armor to scrape by").move == "use"
    table.do("Ed use Armor Polish", "Ed use Golden Fig")
    focus = table["Ed"].tidal.pools["focus"]
    assert (carried(table["Ed"]), focus.now) == ({"Armor Polish": 1}, focus.most)


@pytest.mark.parametrize("game", ["tidal", "dwindle"])
def test_either_game_alone_has_items(game):
    table = outfitted((game,))
    table.do("Di gets 2 Kelp Tonic", "Di uses Kelp Tonic rolled 4")
    shown = next(one for one in overview(table.state)["characters"] if one["name"] == "Di")
    assert (shown["hp"], shown["carries"]) == (15, {"Kelp Tonic": 1, "Prism staff": 1})


def test_an_item_fills_a_slot_and_steps_a_die_up(table):
    table.do("Cy set slots 1", "Cy gets 2 Pearl Ring", "Cy gets Harpoon", "Cy gets Golden Fig")
    assert "0 of 1 item slots free" in table.refuses("Cy gets Kelp Tonic")
    table.do(writing(table["Cy"], ("dwindle", "skills"), {"Climbing": 1}))
    plain, helped = (table.asks(f"Cy skill Climbing{words}")[0].dice for words in ("", " with Pearl Ring"))
    assert helped.most > plain.most

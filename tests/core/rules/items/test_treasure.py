from collections import Counter
from random import Random

import pytest

from ebbtide import Campaign, Refusal
from ebbtide.model.item import Holding
from ebbtide.model.note import Attachment, Note
from ebbtide.moves.move import Call, call
from ebbtide.rules.common.loot import NOBODY, Extra
from ebbtide.session.session import Session
from ebbtide.views.story.treasure_tables import with_treasure_tables
from tests.outfitting import carried, outfitted

WRECKAGE = """| d4 | Find |
|---|---|
| 1 | A [[Pearl Ring]] in a boot |
| 2 | 2 [[Kelp Tonic|tonics]] and 3 Prism |
| 3 | 1d4 [[item:Kelp Tonic]], beside [[Ana]] and some common weed |
| 4 | Sand |
"""


def test_a_won_fight_leaves_its_treasure_for_one_loot(begin):
    fight = begin("encounter Ambush", "treasure add Pearl Ring to Ambush", "treasure add 1d4 Common to Reef Crab")
    fight.do("enemies damage 99", "end", "loot to Bo rolled 1 3 4")
    assert (fight.state.party.goods, carried(fight["Bo"])) == ({"Common": 6 + 3 + 4}, {"Pearl Ring": 1})
    fight.do("loot again rolled 1")
    assert fight.state.party.goods == {"Common": 13 + 6}


def test_treasure_that_is_taken_before_the_end_is_not_left_again(begin):
    fight = begin("treasure add 2 Prism to Reef Crab", "treasure add Kelp Tonic to Reef Crab carried")
    fight.do("enemies damage 99", "treasure take", "end")
    assert fight.state.party.goods == {"Prism": 4, "Kelp Tonic": 2}
    assert "No treasure is waiting" in fight.refuses("treasure take")


def test_a_fight_that_is_not_won_leaves_only_what_the_defeated_had(begin):
    fight = begin("encounter Ambush", "treasure add Pearl Ring to Ambush", "treasure add Eel Wand to Reef Crab carried")
    fight.do("Reef Crab 1 use Eel Wand on Bo rolled 1", "Reef Crab 1 damage 99", "end", "treasure take")
    assert fight.state.party.items == (Holding("Eel Wand", spent=1),)


def test_the_finds_are_shared_out_in_the_same_move(begin):
    fight = begin("treasure add 2 Kelp Tonic to Reef Crab")
    fight.do("enemies damage 99", "end")
    assert "has 4 left" in fight.refuses(call("treasure take", shares=(Extra("Kelp Tonic", 5),)))
    shares = Extra("Kelp Tonic", 2, fight["Di"].id), Extra("Kelp Tonic", 1, NOBODY), Extra("Common", 1, fight["Di"].id)
    fight.do(Call("loot", {"shares": shares}, faces=(1,)))
    assert (carried(fight["Di"]), fight["Di"].purse) == ({"Kelp Tonic": 2}, {"Common": 1})
    assert fight.state.party.goods == {"Common": 5, "Kelp Tonic": 1}


@pytest.mark.parametrize(
    ("faces", "found"),
    [("1", {"Pearl Ring": 1}), ("2", {"Kelp Tonic": 2, "Prism": 3}), ("3 4", {"Kelp Tonic": 4}), ("4", {})],
)
def test_a_row_gives_the_items_that_it_links_to_and_the_shells_that_it_counts(begin, table, faces, found):
    table.do(call("save", entity=Note(0, "Wreckage", text=WRECKAGE)))
    fight = begin("treasure add Wreckage to Brine Stalker table")
    fight.do("enemies damage 99", "end")
    fight.do(with_treasure_tables(fight.state, fight.call(f"treasure take rolled {faces}")))
    assert fight.state.party.goods == found


def everything(state):
    """Count all that the party has, and what the shop has left."""
    counts = Counter(state.party.goods)
    for one in state.roster:
        counts.update(one.purse)
        counts.update(carried(one))
    counts.update({ware.name: ware.stock for shop in state.shops.values() for ware in shop.wares})
    return +counts


PRICES = {"Kelp Tonic": ("Common", 4), "Pearl Ring": ("Prism", 2), "Eel Wand": ("Prism", 3), "Harpoon": ("Common", 12)}


def random_lines(luck):
    """Return some lines, and what they must add to all that there is."""
    who, other = luck.sample(["Ana", "Bo", "Cy", "stash"], 2)
    name, count = luck.choice(sorted(PRICES)), luck.choice([1, 1, 2])
    shell, price = PRICES[name]
    return luck.choice(
        [
            (f"{who} give {other} {count} {name}", {}),
            (f"{who} give {other} {count} {name}", {}),
            (f"{who} give {other} {count} {shell}", {}),
            (f"{who} {luck.choice(['stow', 'equip'])} {name}", {}),
            (f"{who} purchase {count} {name}", {shell: -count * price}),
            (f"{who} purchase {count} {name}", {shell: -count * price}),
            (f"{who} sell {count} {name}", {shell: count * (price // 2)}),
            (f"loot again {luck.choice(['split', ''])} rolled 8", {"Common": 10, "Prism": 3, "Spice": 1}),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_shells_and_items_are_conserved(tmp_path, seed):
    table, luck, made = outfitted(), Random(seed), Counter()
    table.do("new shop Stall", *(f"stock 6 {name} in Stall" for name in PRICES), "stash set common 40")
    table.do("stash set prism 12", "treasure add 2 Kelp Tonic to Reef Crab", "treasure add 3 Prism to Reef Crab")
    table.do("encounter Pool add Reef Crab", "start Pool", "enemies damage 99", "end", "open shop Stall")
    with Campaign.create_from(tmp_path / "Market.ebbtide", table.state) as campaign:
        expected = [(everything(campaign.state), {"Kelp Tonic": 2, "Prism": 3})]
        for _ in range(120):
            line, change = random_lines(luck) if luck.random() < 0.85 else ("undo", {})
            try:
                campaign.do(line, dice=luck)
            except Refusal:
                assert everything(campaign.state) == expected[-1][0]
                continue
            if line == "undo":
                expected.pop()
            else:
                counts, treasure = Counter(expected[-1][0]), expected[-1][1]
                counts.update(change)
                if line.startswith("loot"):
                    counts.update(treasure)
                    treasure = {}
                expected.append((+counts, treasure))
            made.update(line.split()[:2])
            assert everything(campaign.state) == expected[-1][0], line
    assert all(made[word] for word in ("give", "purchase", "sell", "loot", "undo"))


def test_a_session_asks_for_the_dice_of_a_treasure_s_table(begin, table, tmp_path):
    table.do(call("save", entity=Note(0, "Wreckage", text=WRECKAGE)))
    fight = begin("treasure add Wreckage to Brine Stalker table")
    fight.do("enemies damage 99", "end")
    with Campaign.create_from(tmp_path / "Wreck.ebbtide", fight.state) as campaign:
        Session(campaign).play_line("treasure take rolled 1")
        assert campaign.state.party.goods == {"Pearl Ring": 1}
        campaign.undo()
        assert campaign.state.party == fight.state.party


def test_a_row_is_read_out_without_the_name_of_its_picture(begin):
    picture = call("save", entity=Attachment(0, "chest.png", digest="a" * 64))
    note = call("save", entity=Note(0, "Hoard", text="| d2 | Find |\n|---|---|\n| 1-2 | 2d6 Prism ![[chest.png]] |\n"))
    fight = begin(picture, note, "treasure add Hoard to Brine Stalker table")
    fight.do("enemies damage 99")
    assert fight.asks(with_treasure_tables(fight.state, fight.call("treasure take rolled 1")))[0].label == "How many"
    fight.do(with_treasure_tables(fight.state, fight.call("treasure take rolled 1 3 4")))
    assert fight.log.splitlines()[0] == "Find: 7 (2d6) Prism"


@pytest.mark.parametrize("row", ["1d4 [[Kelp Tonic]]", "**1d4** [[Kelp Tonic]]", "1d4 × [[Kelp Tonic]]"])
def test_dice_that_count_a_linked_item_are_told_as_rolled(begin, table, row):
    table.do(call("save", entity=Note(0, "Wreckage", text=f"| d2 | Find |\n|---|---|\n| 1 | {row} |\n| 2 | Sand |")))
    fight = begin("treasure add Wreckage to Brine Stalker table")
    fight.do("enemies damage 99", "end")
    fight.do(with_treasure_tables(fight.state, fight.call("treasure take rolled 1 3")))
    assert "3 (1d4) Kelp Tonic" in fight.log.replace("× ", "")
    assert fight.state.party.goods == {"Kelp Tonic": 3}

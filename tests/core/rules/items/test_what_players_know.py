"""What a seat may do with items, and what it is told of a foe's."""

import pytest

from ebbtide.narration.audience import Players
from ebbtide.narration.narrator import narrate_for
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import attempt
from ebbtide.seats.lines import read_seat_line
from ebbtide.views.overview import overview
from ebbtide.views.player_state import known_state
from ebbtide.views.player_view import player_view

STALL = "stash set common 20", "stash set prism 9", "Bo gets Pearl Ring", "new shop Stall", "stock Kelp Tonic in Stall"


@pytest.mark.parametrize(
    ("opening", "line", "refusal"),
    [
        ((), "Bo purchase Pearl Ring", "No shop is open"),
        (("open shop Stall",), "Bo purchase Pearl Ring", "Stall does not sell Pearl Ring"),
        (("open shop Stall",), "Bo purchase Kelp Tonic for 1 Common", "'for' is for the GM"),
        (("open shop Stall",), "Bo sell Pearl Ring", "is for the GM"),
        (("open shop Stall",), "Cy purchase Kelp Tonic", "only as its own character"),
    ],
)
def test_a_seat_buys_only_from_the_open_shop_at_its_price(table, opening, line, refusal):
    table.do(*STALL, *opening)
    with pytest.raises(Refusal, match=refusal):
        read_seat_line(table.state, table["Bo"].id, line)


@pytest.mark.parametrize(
    "sentence",
    ["+2 damage taken.", "+1d4 damage taken.", "+2 damage.", "Resists all.", "At the start of their turn, 1 damage."],
)
def test_a_foes_worn_item_is_never_named_to_the_players(begin, sentence):
    fight = begin(f"new item Hexed Band: While worn: {sentence}", "treasure add Hexed Band to Reef Crab carried")
    events = []
    for line in ("Cy attack Reef Crab 1 rolled 18", "Reef Crab 1 attack Cy rolled 18", *["next"] * 7):
        made = attempt(fight.state, fight.call(line), generator=fight.dice).table
        fight.state, events = made.state, [*events, *made.events]
    told = [line for line, _ in narrate_for(Players(fight.state.characters), events)]
    assert "Cy" in repr(told)
    assert "Hexed" not in repr((told, player_view(fight.state), known_state(fight.state).fight))


def test_a_weapon_that_is_only_on_a_sheet_is_carried_too(table):
    ana = overview(table.state)["characters"][0]
    assert ana["carries"] == {table["Ana"].weapons[0].name: 1}


def test_a_die_that_a_foes_item_adds_is_asked_of_a_player_without_its_name(begin):
    fight = begin("new item Hexed Band: While worn: +1d4 damage taken.", "treasure add Hexed Band to Reef Crab carried")
    asked = attempt(fight.state, fight.call("Cy attack Reef Crab 1 rolled 18"), generator=fight.dice).table.ask.asked
    (die,) = (one for one, _ in asked if one.label == "Hexed Band")
    assert (die.who, die.open_label) == (fight["Cy"].id, "Roll for something unseen")

"""What is on a combatant, as the GM and the players read it."""

import msgspec
import pytest
from msgspec.structs import replace

from ebbtide.model.effect import Effect, Until
from ebbtide.model.library import library_of
from ebbtide.model.power import WindUp
from ebbtide.seats.sheet import own_sheet
from ebbtide.views.chips import chips_of
from ebbtide.views.gist import gist_of
from ebbtide.views.player_state import known_state
from ebbtide.views.player_view import player_view
from ebbtide.views.sheets.conditions import conditions_of
from tests.party import party_state
from tests.playing import Playing


@pytest.fixture
def table():
    table = Playing(party_state())
    table.do("encounter Ambush add Brine Stalker", "encounter Ambush add Reef Crab", "start Ambush level medium")
    return table


def give(table, name, **fields):
    state, one = table.state, replace(table[name], **fields)
    if one.id in state.characters:
        table.state = replace(state, characters=state.characters | {one.id: one})
    else:
        table.state = replace(state, fight=replace(state.fight, foes=state.fight.foes | {one.id: one}))


def tone(table, name):
    (chip,) = chips_of(table.state, table[name])
    return "harms" if chip.harms else "helps" if chip.helps else "reminds"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("+1d4 to checks.", "helps"),
        ("-1d4 to checks.", "harms"),
        ("+1d6 damage taken from each hit.", "harms"),
        ("Cannot be targeted by enemies.", "helps"),
        ("Cannot be healed.", "harms"),
        ("When it runs out: Stun for 1 round.", "harms"),
        ("When it runs out: heal 5.", "helps"),
        ("+2 damage. Resists all damage. Cannot use powers.", "helps"),
        ("Resists fire. Vulnerable to lightning.", "harms"),
    ],
)
def test_a_condition_is_judged_by_what_it_does(table, sentence, expected):
    table.do(f"new condition Odd: {sentence}")
    give(table, "Bo", effects=(Effect("odd", "Odd"),))
    assert tone(table, "Bo") == expected


@pytest.mark.parametrize(("source", "expected"), [("Ed", "helps"), ("Reef Crab", "harms"), ("", "reminds")])
def test_a_bare_label_is_judged_by_who_gave_it(table, source, expected):
    give(table, "Bo", effects=(Effect("odd", "Odd", source=table[source].id if source else 0),))
    assert tone(table, "Bo") == expected


def test_durations_that_differ_read_differently(table):
    ends = [Until(moment, table["Ed"].id) for moment in ("start", "end", "next end")]
    give(table, "Bo", effects=tuple(Effect(one.moment, "Odd", until=one) for one in ends))
    assert [chip.aside for chip in chips_of(table.state, table["Bo"])] == [
        "until Ed's turn",
        "through Ed's turn",
        "through Ed's next turn",
    ]


def all_that_players_get(table):
    state, bo = table.state, table["Bo"]
    views = player_view(state), own_sheet(state, known_state(state), bo.id)["marks"], conditions_of(state, bo)
    return [msgspec.json.encode(view).decode() for view in views]


def test_the_players_see_a_source_unless_it_is_hidden(table):
    give(table, "Bo", temp_hp=7, effects=(Effect("odd", "Odd", source=table["Brine Stalker"].id, tie="source"),))
    assert all("from Brine Stalker" in text and "7 temp" in text for text in all_that_players_get(table))
    give(table, "Brine Stalker", hidden=True)
    assert all("Odd" in text and "Stalker" not in text for text in all_that_players_get(table))


def test_the_players_see_a_foes_windup_but_not_how_much_shields_it(table):
    table.do("new power Beam: Winds up for 1 round. Broken by a hit of 10 or more. All enemies. 5 damage.")
    give(table, "Brine Stalker", temp_hp=77, windups=(WindUp("Beam", 2),))
    turn = next(one for one in player_view(table.state).order if one.name == "Brine Stalker")
    assert [(mark.name, mark.aside) for mark in turn.marks] == [
        ("Beam", "lands in round 2, a hit of 10 breaks it"),
        ("Temp HP", ""),
    ]
    give(table, "Brine Stalker", hidden=True)
    assert "Beam" not in all_that_players_get(table)[0]


@pytest.mark.parametrize(
    ("sentence", "gist"),
    [
        ("Attack. 1d6 damage, then Prone for 1 round.", "1d6, Prone"),
        ("Attack. Weapon damage, then heal half the damage dealt (self).", "weapon, heals half dealt (self)"),
        ("When an attack misses them. The attacker. Use the owner's attack.", "when an attack misses them: attacks"),
        ("Winds up for 1 round. All enemies. 5 damage.", "winds up: 5 damage · all enemies"),
        ("Up to 2 enemies. Save against 12, for half. 2d4 fire damage.", "2d4 fire, save for half · up to 2 enemies"),
        ("Attack twice.", "attacks ×2"),
        ("Attack. 1d8 damage, then 2 damage on a miss.", "1d8, 2 damage if it fails"),
        ("Attack. 1d8 damage, then Stun for 1 round if the d20 is even.", "1d8, maybe Stun"),
    ],
)
def test_a_button_names_all_that_a_power_does(table, sentence, gist):
    table.do(f"new power Trick: {sentence}")
    assert gist_of(table.state, table["Bo"], library_of(table.state).power("Trick"), 1) == gist

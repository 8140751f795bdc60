"""A clock's name and text need no quotes, and a hidden one's name stays with the GM."""

import pytest

from ebbtide import Refusal
from ebbtide.model.power_words import power_in_words
from ebbtide.views.player_copies import with_players_library


@pytest.mark.parametrize(
    ("line", "name", "size", "fields"),
    [
        ("clock Room 101 6", "Room 101", 6, {}),
        ("clock The 3 Bells 4 shown", "The 3 Bells", 4, {"shown": True}),
        ("clock Hidden Door 4", "Hidden Door", 4, {}),
        ("clock The flood starts 8 each round", "The flood starts", 8, {"each": "round"}),
        ("clock Dawn 8 segments shown", "Dawn", 8, {"shown": True}),
        ("challenge Swim 3 successes before 2 failures", "Swim", 3, {"lost_at": 2}),
        ("clock Simon Says 4", "Simon Says", 4, {}),
        ("clock Alarm shown 4", "Alarm", 4, {"shown": True}),
        ("challenge Out before dawn 5 before 2", "Out before dawn", 5, {"lost_at": 2}),
        (
            "clock Roof 4 says It starts to fall on each of 3 shown",
            "Roof",
            4,
            {"text": "It starts to fall on each of 3"},
        ),
        (
            "clock Door 4 says A hidden door opens each scene",
            "Door",
            4,
            {"text": "A hidden door opens", "each": "scene"},
        ),
        ("clock Door 4 says Vane says run", "Door", 4, {"text": "Vane says run"}),
    ],
)
def test_a_name_or_a_text_may_hold_numbers_and_keywords(table, line, name, size, fields):
    table.do(line)
    (clock,) = table.state.clocks.values()
    assert (clock.name, clock.size, {field: getattr(clock, field) for field in fields}) == (name, size, fields)


def test_such_a_clock_is_found_again_and_a_mistyped_setting_is_refused(table):
    for line in ("encounter Ambush add Reef Crab", "clock Room 101 6", "clock Room 101 says Go starts ambush shown"):
        table.do(line)
    table.do("tick Room 101 2")
    (clock,) = table.state.clocks.values()
    assert (clock.filled, clock.shown, clock.text, clock.encounter) == (2, True, "Go", *table.state.encounters)
    for line in ("clock Tide 4 each fortnight", "clock Tide 4 shwon", "clock Tide 4 says Go starts Nowhere"):
        with pytest.raises(Refusal):
            table.do(line)


def test_a_power_names_its_clock_to_the_players_only_once_that_is_shown(table):
    def as_they_read_it():
        return power_in_words(with_players_library(table.state).powers[max(table.state.powers)], ("tidal",))

    table.do("clock Betrayal 4")
    table.do("new power Shout: Self. Tick Betrayal by 1.")
    assert "something by 1" in as_they_read_it()
    table.do("clock Betrayal shown")
    assert "Betrayal by 1" in as_they_read_it()


def test_a_clock_is_emptied_and_renamed_and_no_second_one_is_made(table):
    table.do("clock Hard reset 4 each scene says The traps reset", "tick Hard by 3", "clock Hard rename Room 101")
    (clock,) = table.state.clocks.values()
    assert (clock.name, clock.filled, clock.text) == ("Room 101", 3, "The traps reset")
    table.do("clock Room 101 reset")
    assert table.log == "Room 101 stands at 0 of 4. Hidden from the players · ticks each scene"
    assert len(table.state.clocks) == 1
    for line in ("clock Tide reset", "clock Tide rename Ebb"):
        assert table.refuses(line) == "There is no clock called 'Tide'."


def test_a_power_follows_its_clock_to_a_new_name(table):
    table.do("clock Alarm 4", "clock Tide 4", "new power Shout: Self. Tick Alarm by 2.", "teach Shout to Bo")
    assert table.refuses("clock Tide rename alarm") == "One of the clocks is already called alarm."
    table.do("clock Alarm rename Bells", "Bo cast Shout")
    assert "Bells ticks to 2 of 4." in table.log

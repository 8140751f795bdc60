from fractions import Fraction
from itertools import product

import pytest

from ebbtide.model.clock import Clock
from ebbtide.model.power_words import power_in_words
from ebbtide.model.story.directory import Directory
from ebbtide.moves.move import call
from ebbtide.views.overview import overview
from tests.inventing import damage, new_power
from tests.playing import changing


def clock(table, name):
    return next(one for one in table.state.clocks.values() if one.name == name)


def test_a_clock_stays_within_its_segments(table):
    table.do("clock Alarm 6", "tick Alarm", "tick Alarm 2")
    assert overview(table.state)["clocks"] == [{"name": "Alarm", "filled": 3, "size": 6}]
    assert table.log == "Alarm ticks to 3 of 6."
    table.do("tick Alarm 9")
    assert table.log == "Alarm is full: 6 of 6."
    table.do("clock Alarm 4", "tick Alarm -1", "new session")
    assert (clock(table, "Alarm").filled, clock(table, "Alarm").size) == (3, 4)
    table.do("tick Alarm -9")
    assert clock(table, "Alarm").filled == 0
    table.do("clock Alarm remove")
    assert not table.state.clocks


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("clock Flood 1", "from 2 to 12"),
        ("clock Flood 13", "from 2 to 12"),
        ("clock Flood remove", "no clock called 'Flood'"),
        ("tick Flood", "no clock called 'Flood'"),
        ("tick Alarm failure", "only a challenge counts failures"),
        ("challenge Alarm 3 before 2", "already a clock"),
        ("clock Alarm shown hidden", "not both"),
        ("Ana check 15 for Alarm", "no challenge called 'Alarm'"),
    ],
)
def test_a_slip_is_refused_by_its_cause(table, line, cause):
    table.do("clock Alarm 6")
    assert cause in table.refuses(line)


def test_a_name_may_have_several_words(table):
    table.do("clock The ship sinks 6 shown each round", "tick ship", "challenge Rooftop chase 4 before 3")
    assert (clock(table, "The ship sinks").filled, clock(table, "Rooftop chase").lost_at) == (1, 3)


def test_clocks_tick_by_themselves_at_their_own_beat(table, begin):
    table.do("clock Rounds 6 each round", "clock Scenes 6 each scene", "clock Rests 6 each rest", "clock Still 6")
    table.do("new scene", "short rest", "long rest", "Bo short rest")
    begin()
    table.do(*["next"] * 16, "end", "new session")
    assert [one["filled"] for one in overview(table.state)["clocks"]] == [2, 2, 3, 0]


def test_a_full_clock_speaks_casts_and_offers_once(table, begin):
    table.do(new_power("Flood", damage("3", piercing=True), targets="enemies"), "encounter Guards add 2 Reef Crab")
    begin("clock Hull 2 each round says The hull gives way casts Flood starts Guards", "tick Hull")
    whole = [one.hp for one in table.state.combatants]
    table.do(*["next"] * 8)
    assert [was - one.hp for was, one in zip(whole, table.state.combatants, strict=True)] == [3] * 5 + [0] * 3
    assert "Hull: The hull gives way\nGuards is ready to join the fight.\nFlood strikes." in table.log
    table.do("tick Hull")
    assert table.log == "Hull stays at 2 of 2."


def test_a_power_that_refills_its_own_clock_ends(table):
    steps = [{"do": "tick", "clock": "Loop", "amount": amount} for amount in ("-2", "2")]
    table.do(new_power("Again", *steps, damage("1", piercing=True)), "clock Loop 2 casts Again", "Ana set hp 9")
    table.do("Bo absent", "Cy absent", "Di absent", "Ed absent", "tick Loop 2")
    assert (clock(table, "Loop").filled, table["Ana"].hp) == (2, 8)


def test_a_power_ticks_a_clock_through_a_rename(table, begin):
    begin("clock Alarm 6", "new power Shout: Self. Tick Alarm by 2.", "teach Shout to Ana")
    table.do("Ana cast Shout", changing(clock(table, "Alarm"), name="Bells"), "Ana cast Shout")
    assert clock(table, "Bells").filled == 4
    assert "ick Bells by 2" in power_in_words(table.state.powers[max(table.state.powers)])
    table.do("clock Bells remove", "Ana cast Shout")
    assert "There is no clock called Bells" in table.log


def test_a_clock_lets_go_of_what_is_deleted_and_is_reached_by_a_link(table):
    table.do("encounter Guards add 2 Reef Crab", "clock Alarm 4 starts Guards")
    table.do(call("discard", key=table["Guards"].id))
    assert clock(table, "Alarm").encounter == 0
    assert Directory(table.state).find("alarm") == clock(table, "Alarm")


def test_checks_win_or_lose_a_challenge(table):
    table.do("challenge Chase 2 before 2", "challenge Climb 3 before 1")
    table.do("Ana check 15 for Chase rolled 19", "Bo check 15 for Chase rolled 2", "Bo skill for Chase rolled 20")
    table.do("Ana and Bo check 15 for Climb rolled 2 3")
    assert overview(table.state)["challenges"] == [
        {"name": "Chase", "successes": 2, "failures": 1, "outcome": "won"},
        {"name": "Climb", "successes": 0, "failures": 1, "outcome": "lost"},
    ]
    assert "already won" in table.refuses("Ana check 15 for Chase")
    assert "already lost" in table.refuses("tick Climb")
    table.do("tick Climb -1 failure")
    assert clock(table, "Climb").outcome == "open"


def test_the_chance_of_a_challenge_is_that_of_every_run_of_checks():
    assert Clock(1, "Chase", 2, lost_at=2).chance_to_win(Fraction(1, 2)) == Fraction(1, 2)
    assert Clock(1, "Chase", 2, 1, lost_at=2).chance_to_win(Fraction(1, 2)) == Fraction(3, 4)
    for needed, to_spare, each in product((1, 2, 4), (1, 3), (Fraction(0), Fraction(7, 20), Fraction(1))):
        # Played on to the last check that could matter, it is won exactly if enough have passed.
        runs = (run for run in product((0, 1), repeat=needed + to_spare - 1) if sum(run) >= needed)
        expected = sum(each ** sum(run) * (1 - each) ** run.count(0) for run in runs)
        assert Clock(1, "Chase", needed + 1, 1, lost_at=to_spare + 2, failures=2).chance_to_win(each) == expected


def test_a_scene_has_its_name_until_the_next(table):
    table.do("new scene The Counting Hall")
    assert table.state.party.scene_name == "The Counting Hall"
    table.do("name scene In the Vault")
    assert table.state.party.scene_name == "In the Vault"
    table.do("new scene")
    assert table.state.party.scene_name == ""


def test_a_fight_keeps_the_name_of_the_scene_that_it_breaks_out_in(table):
    table.do("new scene The Counting Hall", "encounter Guards add Reef Crab", "start Guards", "end")
    assert table.state.party.scene_name == "The Counting Hall"


def test_a_check_for_a_challenge_starts_from_the_last_number(table):
    def proposed(line):
        return next(one.default for one in table.asks(line) if one.argument == "against")

    table.do("challenge Chase 4 before 3", "Ana check 12 for Chase rolled 14")
    assert (proposed("Bo check strength for Chase"), proposed("Bo check strength")) == ("12", "hard")
    table.do("Ana skill d4 for Chase rolled 14 2")
    assert proposed("Bo check strength for Chase") == "15"

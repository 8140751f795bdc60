"""A timer keeps to its bearer's turns, whatever is done to the order."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ebbtide import Refusal, limits
from tests.party import party_state
from tests.playing import Playing
from tests.reading import effects, order, turn

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Fold"]


def test_a_delay_does_not_stretch_a_stun(fight):
    fight.do("Reef Crab 1 stun for 1", "Ana delay after Reef Crab 2", *["next"] * 10)
    assert turn(fight) == (2, "Reef Crab 1")


def test_a_move_up_the_order_does_not_cut_a_stun_short(fight):
    fight.do("next", "Ana stun for 1", "Bo before Ana", *["next"] * 7)
    assert (turn(fight), "Ana Marín loses their turn" in fight.log) == ((2, "Cy"), True)


@settings(max_examples=30)
@given(
    st.integers(0, 8),
    st.sampled_from(NAMES),
    st.integers(1, 2),
    st.lists(st.tuples(st.sampled_from(["next", "delay", "before", "initiative"]), *[st.sampled_from(NAMES)] * 2)),
)
def test_a_stun_costs_each_place_its_number_of_turns(turns_before, bearer, rounds, changes):
    table = Playing(party_state())
    table.do("improvise rolled 20 18 16 14 12", "add Fold Leviathan rolled 19 15 11 1", *["next"] * (1 + turns_before))
    places = [place.id for place in table.state.fight.lineup if place.who == table[bearer].id]
    # The turn that it is given in is the first of them.
    owed = rounds * len(places) - (table.state.fight.turn in places)
    table.do(f"{bearer} stun for {rounds}")
    lost = 0
    for change, one, other in [*changes[:8], *[("next", "Bo", "Bo")] * 20]:
        lines = {"next": "next", "delay": f'"{turn(table)[1]}" delay after {other}', "before": f"{one} before {other}"}
        if change == "delay" and table.state.fight.turn in places:
            continue
        try:
            table.do(lines.get(change, f"{one} initiative {NAMES.index(other) * 5}"))
        except Refusal:
            continue
        lost += table.log.count("loses their turn")
    assert lost == owed if len(places) == 1 else lost <= owed


def test_rounds_given_before_a_fight_carry_into_it(table):
    table.do("Bo prone for 2 rounds", "Cy stun for 1", "improvise rolled 20 18 16 14 12", *["next"] * 8)
    assert (turn(table), effects(table["Bo"]), effects(table["Cy"])) == ((2, "Ed"), ["Prone"], [])
    table.do("next")
    assert effects(table["Bo"]) == []


def test_rounds_wait_for_someone_who_joins_late(table):
    table.do(
        "Bo absent", "improvise rolled 20 16 14 12", "Bo stun for 1", *["next"] * 5, "Bo join initiative 15", "next"
    )
    assert (turn(table), "Bo loses their turn" in table.log) == ((2, "Di"), True)


def test_until_anyone_acts_the_turn_follows_the_head_of_the_order(fight):
    fight.do("Ed initiative 25")
    assert turn(fight) == (1, "Ed")
    fight.do("Cy before Ed")
    assert turn(fight) == (1, "Cy")
    fight.do("Cy stance", "Di initiative 30")
    assert turn(fight) == (1, "Cy")
    taken = []
    for _ in range(4):
        fight.do("next")
        taken.append(turn(fight)[1])
    assert taken == ["Di", "Ed", "Ana Marín", "Bo"]


def test_the_rounds_do_not_run_on_with_nobody_to_act(fight):
    fight.do("party and enemies stun", "next")
    assert turn(fight) == (2, "Ana Marín")
    fight.do("party and enemies leave", "next", "next")
    assert (fight.state.fight.round, fight.log) == (2, "Nobody can take a turn.")


def test_two_coordinated_strikes_with_one_ally_both_stand(fight):
    fight.do("Di strike Cy on Reef Crab 1", "Ana strike Cy on Reef Crab 2", "Cy attack Reef Crab 1 rolled 15 1 3")
    assert (fight["Reef Crab 1"].hp, effects(fight["Cy"])) == (6, ["Coordinated Strike"])


def test_reinforcements_past_the_limit_stay_out_and_play_goes_on(table, monkeypatch):
    table.do("encounter Tide add 2 Reef Crab round 2", "encounter Tide add 2 Brine Stalker round 2")
    table.do("start Tide rolled 20 18 16 14 12")
    monkeypatch.setattr(limits, "COMBATANTS", 8)
    table.do(*["next"] * 5)
    assert (len(order(table)), table.state.fight.round) == (8, 2)
    assert "1 × Brine Stalker cannot come" in table.log

"""Whatever is invented, play goes on. `EBBTIDE_FUZZ=2000` plays that many fresh libraries."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ebbtide import Campaign, Refusal
from ebbtide.exchange.sharing.packing import packed, plan_share
from ebbtide.exchange.sharing.share_file import decoded, encoded
from ebbtide.model.library import powers_known
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide.rules.registry import check_playable
from ebbtide.views.player_view import player_view
from ebbtide.views.sheets.powers import cards_sheet
from tests.fuzzing import fuzzing
from tests.inventing import apply, damage, new_condition, new_power
from tests.playing import Playing
from tests.random_libraries import taught_states
from tests.random_play import RandomPlay

OPENING = ('encounter Den add 2 "Reef Crab"', 'encounter Den add 1 "Brine Stalker"', "start Den")
SUMMON_CRAB = {"do": "summon", "enemy": "Reef Crab", "amount": "1"}


def some_move(state, random):
    """A call or a line, and whether the rules may refuse it."""
    one, other = (random.choice([*state.in_play, *state.foes]) for _ in range(2))
    if not state.fight:
        return random.choice(["start Den", "start Den", "new scene"]), True
    power = random.choice(powers_known(state, one))[0]
    moves = [
        (call("cast", who=one.id, power=power.name, plus=random.choice([0, 0, 1]) * bool(power.boost)), True, 8),
        (call("attack", who=one.id, target=other.id), True, 3),
        (call("condition", who=(one.id,), name=random.choice(["Alpha", "Beta", "Gamma"])), False, 2),
        (f'"{one.name}" {random.choice(["damage 6", "damage 15", "heal 8"])}', False, 3),
        ("next", False, 8),
        ("end", False, 0.3),
    ]
    return random.choices(moves, [move[2] for move in moves])[0][:2]


def played(table, seed, moves):
    """Yield each call with its answers, taking offers at random; the answers are None where it is refused."""
    play = RandomPlay(seed)
    for number in range(moves):
        # Enemies that each summon their own kind double with every move, as they should, and only slow the test.
        if len(table.state.foes) > 12:
            return
        move, may_refuse = (OPENING[number], False) if number < len(OPENING) else some_move(table.state, play.random)
        try:
            answers, after = play.answered(table.state, move := table.call(move))
        except Refusal:
            if not may_refuse:
                raise
            yield move, None
        else:
            table.state = after.state
            yield move, answers


@fuzzing(12)
@given(taught_states(), st.integers(0, 999))
def test_every_move_ends_with_every_number_in_range(state, seed):
    table = Playing(state)
    for _ in played(table, seed, 25):
        check_playable(table.state)
        for one in table.state.roster:
            assert 0 <= one.hp <= one.max_hp
            assert all(0 <= pool.now <= pool.most for pool in one.tidal.pools.values())
            assert all(0 <= rank.now <= rank.bought for rank in one.dwindle.ranks.values())
        for one in table.state.combatants:
            limited = [power for power, _ in powers_known(table.state, one) if power.uses and power.name in one.used]
            assert all(one.used[power.name].times <= power.uses.count for power in limited)
        player_view(table.state)


@fuzzing(4)
@given(taught_states(), st.integers(0, 999))
def test_undo_is_exact_and_a_refused_cast_costs_nothing(tmp_path_factory, state, seed):
    path = tmp_path_factory.mktemp("undo") / "Den.ebbtide"
    with Campaign.create_from(path, state) as campaign:
        states = [state]
        for move, answers in played(table := Playing(state), seed, 20):
            if answers is None and not isinstance(move, str) and move.move == "cast":
                with pytest.raises(Refusal):
                    campaign.play(move, generator=Random(seed))
            elif answers is not None:
                campaign.play(move, answers)
                states.append(campaign.state)
            assert campaign.state == table.state
    with Campaign.open(path) as campaign:
        for before in states[-2::-1]:
            campaign.undo()
            assert replace(campaign.state, last_id=0) == replace(before, last_id=0)


@fuzzing(10)
@given(taught_states())
def test_any_library_prints_and_travels_whole(state):
    cards_sheet(state, state.roster)
    data = encoded(packed(state, "powers", None))
    other = Playing(State())
    other.do(plan_share(other.state, decoded("powers.json", data)).intake.move)
    assert json.loads(encoded(packed(other.state, "powers", None))) == json.loads(data)
    assert not plan_share(state, decoded("powers.json", data)).intake.changes_anything


@pytest.mark.parametrize("when", ["fight start", "turn start", "turn end", "damaged", "below", "down"])
def test_a_crab_that_summons_and_hurts_crabs_does_so_once_each_in_a_move(table, when):
    table.do(new_power("Brood", SUMMON_CRAB, damage("6"), when=when, percent=100, targets="allies"))
    table.do("teach Brood to Reef Crab", 'encounter Den add 2 "Reef Crab"')
    for line in ("start Den", *["next"] * 6, "Reef Crab 1 damage 2", "Reef Crab 1 damage 99"):
        before = max(2, len(table.state.foes))
        table.do(line)
        assert len(table.state.foes) <= 2 * before
    assert len(table.state.foes) > 2


def test_those_who_are_summoned_by_a_tick_and_lose_their_turn_summon_no_more_in_that_move(table):
    table.do(new_condition("Budding", skips_turn=True, tick={"steps": [SUMMON_CRAB]}))
    table.do(new_power("Bud", apply("Budding"), when="always", targets="self"), "teach Bud to Reef Crab")
    table.do('encounter Den add 1 "Reef Crab"', "start Den rolled 1 1 1 1 1 20")
    assert len(table.state.foes) == 2


def test_uses_of_a_forgotten_power_are_renewed_all_the_same(table):
    table.do(new_power("Zap", damage("1"), targets="self", uses={"count": 1, "per": "short rest"}), "teach Zap to Bo")
    table.do("Bo cast Zap", "forget Zap from Bo", "long rest", "teach Zap to Bo", "Bo cast Zap")

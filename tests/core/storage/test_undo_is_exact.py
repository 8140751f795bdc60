"""Random play against a plain list of states. `EBBTIDE_UNDO_GAMES=200` plays for longer."""

import os
from collections import Counter

from msgspec.structs import replace

from ebbtide import Campaign
from ebbtide.exchange.sample import sample_state
from ebbtide.moves.move import call
from ebbtide.rules.registry import registry_of
from ebbtide.storage.inspection import check_file
from tests.playing import Playing
from tests.random_play import RandomPlay

GAMES = int(os.environ.get("EBBTIDE_UNDO_GAMES", 3))
STEPS = 100


def same(one, other):
    """Undo leaves the id counter alone."""
    return replace(one, last_id=0) == replace(other, last_id=0)


def first_state(seed):
    """Two games in three begin in a raid, where the rarest moves can be made."""
    table = Playing(sample_state())
    if seed % 3:
        table.do("preset convergence on")
        raid = next(encounter for encounter in table.state.encounters.values() if encounter.raid)
        table.do(call("start", encounter=raid.id))
    return table.state


def play_a_game(path, state, play):
    campaign = Campaign.create_from(path, state)
    states, ids, at = [campaign.state], [0], 0
    for _ in range(STEPS):
        deed = play.random.choices(["move", "undo", "redo", "undo through", "reopen"], [75, 10, 10, 2, 3])[0]
        last_id = campaign.state.last_id
        if deed == "undo" and at:
            campaign.undo()
            at -= 1
        elif deed == "redo" and at + 1 < len(states):
            campaign.redo()
            at += 1
        elif deed == "undo through" and at:
            at = max(0, at - play.random.randint(2, 6))
            campaign.undo_through(ids[at + 1])
        elif deed == "reopen":
            campaign.close()
            campaign = Campaign.open(path)
        else:
            move, answers, expected = play.choose(campaign.state)
            entry = campaign.play(move, answers)
            assert entry.id > max(ids)
            at += 1
            states[at:], ids[at:] = [expected], [entry.id]
        assert same(campaign.state, states[at]), deed
        assert campaign.state.last_id >= last_id
    check_file(path)

    for state in reversed(states[:at]):
        campaign.undo()
        assert same(campaign.state, state)
    assert campaign.next_undo() is None
    campaign.close()
    with Campaign.open(path) as campaign:
        assert same(campaign.state, states[0])
        for state in states[1:]:
            campaign.redo()
            assert same(campaign.state, state)
        assert campaign.next_redo() is None
    with Campaign.open(path, read_only=True) as campaign:
        assert same(campaign.state, states[-1])
    with Campaign.open(path) as campaign:
        campaign.undo_through(ids[1])
        assert same(campaign.state, states[0])
    assert same(check_file(path).state, states[0])


def test_undo_and_redo_are_exact_for_every_registered_move(tmp_path):
    played, kinds = Counter(), set(registry_of(sample_state()).moves)
    # A rare move gets more games, so that a change to the rules does not fail this by luck alone.
    for seed in range(GAMES + 20):
        if seed >= GAMES and kinds <= played.keys():
            break
        play_a_game(tmp_path / f"{seed}.ebbtide", first_state(seed), RandomPlay(seed, played))
    assert kinds - played.keys() == set()

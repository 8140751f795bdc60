"""Playing a fight from its start, or from where it stands, to its end."""

from mypy_extensions import i64

from ebbtide.engine.arrivals import count_out, entrant_for, muster
from ebbtide.engine.order import takes_a_turn, waiting
from ebbtide.engine.scene import Scene
from ebbtide.engine.snapshot import Snapshot, restore
from ebbtide.engine.triggers import settle
from ebbtide.engine.turns import next_turn, start_fight
from ebbtide.policy import enemy_turns, party_turns
from ebbtide.policy.party_turns import is_over
from ebbtide.policy.reactions import Policy
from ebbtide.policy.tally import Tally


def play_fights(policy: Policy, opening: Snapshot, round_cap: i64, first: i64, count: i64, tally: Tally) -> None:
    """Play so many fights of a run, from the number `first`."""
    for number in range(first, first + count):
        policy.begin(number)
        restore(policy.scene, opening)
        play_out(policy, round_cap)
        tally.add(policy.scene)


def play_out(policy: Policy, round_cap: i64) -> None:
    """Play the scene's fight until it is over or has had so many rounds. One that has no order yet is started.

    It ends only where a move does, so that its replay leaves the table exactly as it is here.
    """
    scene = policy.scene
    policy.fights_begun += 1
    scene.recruited = 0
    last_round = scene.round + round_cap - 1
    if not scene.order:
        _start(policy)
    while not is_over(scene) and scene.round <= last_round:
        if has_a_turn(scene):
            take_turn(policy)
            if is_over(scene):
                return
        if scene.round == last_round and _is_last_to_act(scene):
            return
        policy.begin_move("next", scene.nobody, scene.nobody.alone, None, 0)
        next_turn(scene)
        settle(scene)


def has_a_turn(scene: Scene) -> bool:
    """Say whether whoever is up can act, and has not yet."""
    place = scene.turn
    return takes_a_turn(place) and place.acted != scene.round and place.early != scene.round


def take_turn(policy: Policy) -> None:
    who = policy.scene.turn.who
    if who.is_character:
        party_turns.take_turn(policy, policy.players[who.number])
    else:
        enemy_turns.take_turn(policy, who)


def _start(policy: Policy) -> None:
    scene = policy.scene
    policy.begin_move("start", scene.nobody, scene.nobody.alone, None, 0)
    squads = [squad for squad in scene.squads if squad.round == 1]
    foes = muster(scene, squads, count_out(scene, squads), False, True)
    start_fight(scene, [entrant_for(who) for who in scene.characters] + foes)
    settle(scene)


def _is_last_to_act(scene: Scene) -> bool:
    later = [place for place in waiting(scene) if place is not scene.turn and place.early != scene.round]
    return not any([takes_a_turn(place) for place in later])

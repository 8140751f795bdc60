"""Starting a fight, beginning its rounds, and passing the turn.

Each place has one turn a round. The next is the first in the order that has not had its own, so however the order is
changed, nobody is skipped and nobody goes twice.
"""

from ebbtide.engine.arrivals import reinforce, take_places
from ebbtide.engine.casting import perform
from ebbtide.engine.condition import ROUND, SUSTAINED, TURN_END, TURN_START
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Place, Usage
from ebbtide.engine.host import Entrant
from ebbtide.engine.order import can_act, show_themself, takes_a_turn, turn_lost_to, waiting
from ebbtide.engine.power import ON_FIGHT_START, ON_ROUND_START, ONE_ENEMY, PER_ROUND
from ebbtide.engine.rests import renew
from ebbtide.engine.scene import Scene
from ebbtide.engine.sheet import Hazard
from ebbtide.engine.ties import let_go
from ebbtide.engine.triggers import fire, settle
from ebbtide.engine.upkeep import pass_time, turn_ends, turn_starts


def start_fight(scene: Scene, entrants: list[Entrant]) -> None:
    """Put everyone in the order, play what opens the fight, and give the first turn."""
    take_places(scene, entrants)
    was_won = scene.is_won()
    if scene.moments & ON_FIGHT_START:
        for who in scene.in_order():
            fire(scene, who, ON_FIGHT_START, scene.nobody, 0)
            settle(scene)
    settle(scene)
    _begin_round(scene)
    _pass_turn(scene, scene.nowhere, was_won)


def next_turn(scene: Scene) -> None:
    """End the current turn, and give the next to whoever can take it."""
    if _is_deserted(scene):
        _tell_nobody_can(scene)
        return
    place, was_won = scene.turn, scene.is_won()
    if place.ended < scene.round:
        _end_turn(scene, place)
    _pass_turn(scene, place, was_won)


def hand_on_turn(scene: Scene) -> None:
    """Give the turn to the first who is waiting, without ending the current one. It follows a change of order."""
    _pass_turn(scene, scene.nowhere, scene.is_won())


def settle_the_opening(scene: Scene) -> None:
    """Give the turn to whoever now heads the order, as long as nobody has acted in the fight."""
    if scene.round > 1 or any([place.acted or (place.ended and takes_a_turn(place)) for place in scene.order]):
        return
    able = [place for place in waiting(scene) if takes_a_turn(place)]
    if able and able[0] is not scene.turn:
        hand_on_turn(scene)


def _pass_turn(scene: Scene, after: Place, was_won: bool) -> None:
    """Give the turn to the next who can take it. Timers end at every place on the way.

    It goes round once at most, so that rounds never run on by themselves, and it begins no round in a fight that it
    has just won.
    """
    scene.passes += 1
    after.passed_in = scene.passes
    while True:
        place = _first_waiting(scene)
        if place is scene.nowhere:
            if scene.is_won() and not was_won:
                return
            scene.round += 1
            scene.turn = scene.nowhere
            scene.first_waiting = 0
            _begin_round(scene)
            continue
        _begin_turn(scene, place)
        if place.early == scene.round and not _is_deserted(scene):
            _end_turn(scene, place)
            continue
        if takes_a_turn(place):
            break
        if place.passed_in == scene.passes or _is_deserted(scene):
            _tell_nobody_can(scene)
            return
        place.passed_in = scene.passes
        if scene.tells and can_act(place):
            scene.host.tell(Event("turn lost", place.who, what=turn_lost_to(place.who)))
        if can_act(place):
            let_go(scene, place.who, SUSTAINED)
        _end_turn(scene, place)
    show_themself(scene, place.who)
    if scene.tells:
        scene.host.tell(Event("up", place.who))


def _first_waiting(scene: Scene) -> Place:
    while scene.first_waiting < len(scene.order):
        place = scene.order[scene.first_waiting]
        if place.ended < scene.round:
            return place
        scene.first_waiting += 1
    return scene.nowhere


def _is_deserted(scene: Scene) -> bool:
    """Say whether nobody stands, and nobody is to come."""
    standing = scene.characters_standing + scene.allies_standing + scene.enemies_standing
    return not standing and scene.last_arrival <= scene.round


def _tell_nobody_can(scene: Scene) -> None:
    if scene.tells:
        scene.host.tell(Event("nobody up", scene.nobody))


def _begin_turn(scene: Scene, place: Place) -> None:
    scene.turn = place
    if place.begun < scene.round:
        place.begun = scene.round
        place.who.moved = 0
        if place.who.is_awaited:
            pass_time(scene, place.who, TURN_START)
        if can_act(place):
            turn_starts(scene, place)


def _end_turn(scene: Scene, place: Place) -> None:
    if can_act(place):
        turn_ends(scene, place)
    place.ended = scene.round
    if place.who.is_awaited:
        pass_time(scene, place.who, TURN_END)


def _begin_round(scene: Scene) -> None:
    """Play the top of a round: timers end and uses come back, reinforcements arrive, and then powers strike."""
    if scene.tells:
        scene.host.tell(Event("round", scene.nobody, amount=scene.round))
    pass_time(scene, scene.nobody, ROUND)
    if scene.moments:
        for who in scene.everyone:
            if who.sheet.has_uses_a_round and who.in_play:
                renew(scene, who, PER_ROUND, False)
    if 1 < scene.round <= scene.last_arrival:
        reinforce(scene)
    if scene.tells and scene.round > 1:
        scene.host.after_round()
    for hazard in scene.hazards:
        since = scene.round - hazard.round
        if since == 0 or (since > 0 and hazard.every and since % hazard.every == 0):
            strike_hazard(scene, hazard, True)
    for ground in scene.grounds:
        renew(scene, ground, PER_ROUND, False)
        fire(scene, ground, ON_ROUND_START, scene.nobody, 0)
        settle(scene)
    if scene.moments & ON_ROUND_START:
        for who in scene.in_order():
            fire(scene, who, ON_ROUND_START, scene.nobody, 0)
            settle(scene)


def strike_hazard(scene: Scene, hazard: Hazard, may_be_dodged: bool) -> None:
    """Let a hazard strike the standing characters, or one of them, unless the GM says that they have dodged it."""
    power, only = hazard.power, hazard.power.only
    targets = [who for who in scene.characters if who.hp and (only is None or only.holds_of(who))]
    scene.depth += 1
    if targets and (not may_be_dodged or scene.host.lets_strike(hazard)):
        if power.targets == ONE_ENEMY and power.is_aimed and len(targets) > 1:
            targets = scene.host.roll_victim(hazard, targets).alone
        if scene.tells:
            scene.host.tell(Event("hazard", scene.nobody, what=power.name, targets=targets))
        perform(scene, Casting(power, scene.nobody, Usage()), targets)
        settle(scene)
    scene.depth -= 1

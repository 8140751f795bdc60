"""Setting the timers of effects, comparing them, and ending them on time."""

from typing import Final

from mypy_extensions import i64

from ebbtide.engine import effects
from ebbtide.engine.condition import (
    EXPIRES,
    FOR_THE_SCENE,
    NEVER,
    NEXT_TURN_END,
    REMOVED,
    ROUND,
    SCENE,
    TURN_END,
    TURN_START,
    WAITING_ROUNDS,
    Effect,
    Timer,
)
from ebbtide.engine.fighter import Fighter, Place
from ebbtide.engine.scene import Scene

# More than the halves of turns that a round can have.
_IN_A_ROUND: Final = 1 << 20


def for_rounds(scene: Scene, bearer: Fighter, rounds: i64) -> Timer:
    """Return a timer to this same point in the order, so many rounds on. Outside a fight, the rounds wait for one."""
    if not (scene.in_fight and bearer.in_play):
        return Timer(WAITING_ROUNDS, 0, rounds, 0, 0)
    covers: i64 = 0
    short: i64 = 0
    for place in bearer.places:
        covers |= place.bit
        if place.ended < scene.round:
            short |= place.bit
    return Timer(ROUND, scene.turn.id, scene.round + rounds, covers, short)


def until_turn(scene: Scene, who: Fighter, moment: i64) -> Timer:
    """Return a timer to a moment of their turn."""
    who.is_awaited = True
    return Timer(moment, who.id, 0, 0, 0)


def until_next_turn(scene: Scene, who: Fighter) -> Timer:
    """Return a timer to the start of their next turn, or without a fight, to the end of the scene."""
    return until_turn(scene, who, TURN_START) if scene.in_fight else FOR_THE_SCENE


def start_waiting_rounds(scene: Scene, who: Fighter) -> None:
    """Start the rounds that were waiting for them to come into a fight."""
    for index, effect in enumerate(who.effects):
        if effect.timer.moment == WAITING_ROUNDS:
            who.effects[index] = _retimed(effect, for_rounds(scene, who, effect.timer.round))
            who.recount()


def outlasts(scene: Scene, bearer: Fighter, timer: Timer, other: Timer) -> bool:
    """Say whether a timer ends later than another, as the order now stands."""
    return _ending(scene, bearer, timer) > _ending(scene, bearer, other)


def end_with_turn(scene: Scene, who: Fighter, moment: i64) -> None:
    """End what runs out as their turn starts or ends. For the top of a round, they are `nobody`."""
    who.is_awaited = False
    for bearer in scene.everyone:
        if bearer.effects_due <= scene.round:
            _end_due(scene, bearer, who, moment)
    for ground in scene.grounds:
        if ground.effects_due <= scene.round:
            _end_due(scene, ground, who, moment)


def last_round_of(timer: Timer, place: Place) -> i64:
    """Return the last round in which a place of its bearer's has a turn under a timer for so many rounds."""
    return timer.round - 1 if timer.short & place.bit else timer.round


def _end_due(scene: Scene, bearer: Fighter, who: Fighter, moment: i64) -> None:
    """End what has run out on one bearer. Those whose turns the rest of this round's timers wait for are marked."""
    index: i64 = 0
    while index < len(bearer.effects):
        effect = bearer.effects[index]
        if effect.due > scene.round:
            index += 1
            continue
        timer = effect.timer
        if timer.moment == ROUND:
            if _has_run_out(scene, bearer, timer):
                _run_out(scene, bearer, index)
                continue
            bearer.is_awaited = True
        elif timer.anchor == who.id:
            if timer.moment == moment:
                _run_out(scene, bearer, index)
                continue
            if timer.moment == NEXT_TURN_END and moment == TURN_START:
                bearer.effects[index] = _retimed(effect, Timer(TURN_END, who.id, 0, 0, 0))
            who.is_awaited = True
        index += 1


def _run_out(scene: Scene, bearer: Fighter, index: i64) -> None:
    if bearer.effects[index].traits & EXPIRES and bearer.id:
        scene.expired.append((bearer, bearer.effects[index]))
    effects.end(scene, bearer, index)


def _retimed(effect: Effect, timer: Timer) -> Effect:
    retimed = Effect(effect.condition, timer, effect.stacks, effect.target, effect.giver, effect.tie)
    retimed.source = effect.source
    return retimed


def _has_run_out(scene: Scene, bearer: Fighter, timer: Timer) -> bool:
    """Say whether a timer for so many rounds is over. If it waits only for its anchor's turn, they are marked."""
    all_ended = True
    for place in bearer.places:
        if timer.covers & place.bit:
            last = last_round_of(timer, place)
            if place.begun > last:
                return True
            all_ended = all_ended and place.ended >= last
    if not all_ended:
        return False
    anchor = scene.place_with(timer.anchor)
    if anchor is scene.nowhere or anchor.begun >= timer.round:
        return True
    anchor.who.is_awaited = True
    return False


def _ending(scene: Scene, bearer: Fighter, timer: Timer) -> i64:
    """Return a number that sorts timers by when they end."""
    moment = timer.moment
    if moment == REMOVED:
        return NEVER + 1
    if moment == SCENE:
        return NEVER
    if timer.paused or moment == WAITING_ROUNDS:
        rounds = timer.rounds_left if timer.paused else timer.round
        return _at(scene, scene.round + rounds, scene.turn, False)
    if not scene.in_fight:
        return _at(scene, scene.round, scene.nowhere, moment != TURN_START)
    if moment == ROUND:
        latest = _at(scene, timer.round, scene.place_with(timer.anchor), False)
        for place in bearer.places:
            if timer.covers & place.bit:
                latest = max(latest, _at(scene, last_round_of(timer, place), place, True))
        return latest
    # The turn of someone outside the fight never comes, so it lasts for the scene.
    soonest: i64 = NEVER
    for place in scene.order:
        if place.who.id == timer.anchor:
            has_passed = (place.ended if moment == TURN_END else place.begun) == scene.round
            round = scene.round + 1 if has_passed else scene.round
            soonest = min(soonest, _at(scene, round, place, moment != TURN_START))
    return soonest


def _at(scene: Scene, round: i64, place: Place, at_end: bool) -> i64:
    position: i64 = i64(0) if place is scene.nowhere else place.index + 1
    return round * _IN_A_ROUND + position * 2 + (1 if at_end else 0)

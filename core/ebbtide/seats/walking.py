"""Keeping a seat's moves within its character's movement, and out of hidden zones."""

from msgspec.structs import replace

from ebbtide.engine.reach import movement_left
from ebbtide.loading.standing import as_loaded
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.moves.ask import Answers
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import attempt


def too_far_to_walk(state: State, who: int, zones: int) -> str:
    """Return why they cannot go so many zones, or nothing."""
    left, name = movement_left(as_loaded(state)[who]), state.characters[who].name
    if zones <= left:
        return ""
    if not left:
        return f"{name} has no movement left until their next turn."
    return f"That is {counted(zones, 'zone')} away, and {name} can move {left}."


def check_distance(before: State, after: State, who: int) -> None:
    """Refuse a move that went further than the movement that was left, as only the GM's may."""
    if reason := too_far_to_walk(before, who, as_loaded(after)[who].moved - as_loaded(before)[who].moved):
        raise Refusal(reason)


def check_way(state: State, who: int, call: Call, answers: Answers) -> None:
    """Refuse a move that, on the real map, walks into a hidden zone or too far. The reason is the GM's to read."""
    fight = state.fight
    if fight is None or not fight.encounter.zones:
        return
    # Without its traps, nothing is asked before the whole way is walked.
    zones = tuple(replace(one, powers=()) for one in fight.encounter.zones)
    clear = replace(state, fight=replace(fight, encounter=replace(fight.encounter, zones=zones)))
    made, hidden = attempt(clear, call, answers), {one.name for one in zones if one.hidden}
    for event in made.table.events:
        is_a_step = event.kind == "moved" and event.who and event.who.side == "character"
        if is_a_step and event.what in hidden:
            raise Refusal(f"The shortest way leads into {event.what}, which is hidden. Make the move for them.")
    if call.move == "move" and not made.questions:
        check_distance(clear, made.table.state, who)

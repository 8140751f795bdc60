"""Clocks and challenges as they are shown, to the GM or to the players."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from ebbtide.model.clock import Clock
from ebbtide.model.state import State
from ebbtide.moves.move import Call, call
from ebbtide.moves.odds import percent
from ebbtide.narration.clocks import standing_in_words


class ClockFace(Struct, frozen=True):
    """A challenge has a number of failures that it is `lost_at`. `outcome` is "open", "won" or "lost"."""

    name: str
    filled: int
    size: int
    failures: int
    lost_at: int
    outcome: str
    words: str


def shown_clocks(state: State) -> tuple[ClockFace, ...]:
    """Return those that the players see, with nothing of what follows when they fill."""
    return tuple(_face(clock, _standing(clock)) for _, clock in sorted(state.clocks.items()) if clock.shown)


def face_for_the_gm(state: State, clock: Clock, each_check: Fraction | None = None) -> ClockFace:
    """`each_check` is the chance of the check that a challenge's own chance is worked out for."""
    facts = [_standing(clock)]
    if each_check is not None and clock.outcome == "open":
        facts.append(f"{percent(clock.chance_to_win(each_check))} to win")
    if clock.each:
        facts.append(f"ticks each {clock.each}")
    follows = state.encounters.get(clock.encounter) or state.powers.get(clock.power)
    if clock.is_full and clock.text:
        facts.append(clock.text)
    elif follows or clock.text:
        facts.append(f"at {clock.size}: {follows.name if follows else clock.text}")
    return _face(clock, " · ".join(facts))


def usual_check(state: State, challenge: Clock, who: int) -> Call:
    """Return a plain check against the number of the challenge's last one, or against a hard one before that."""
    hard = state.rules.tidal.targets["hard"]
    return call("check", who=(who,), stat="", against=challenge.against or hard)


def next_check(state: State, challenge: Clock, selected: Sequence[int]) -> Call:
    """Return the move that rolls for a challenge. Where only skills are rolled, one character's is a skill check."""
    is_alone = len(selected) == 1 and selected[0] in state.characters
    if is_alone and state.party.games == ("dwindle",):
        against = {"against": challenge.against} if challenge.against else {}
        return call("skill", who=selected[0], challenge=challenge.id, **against)
    who = {"who": tuple(selected)} if selected else {}
    return call("check", challenge=challenge.id, **who)


def _standing(clock: Clock) -> str:
    if not clock.is_challenge:
        return standing_in_words(clock)
    counts = f"{clock.filled} of {clock.size}, failed {clock.failures} of {clock.lost_at}"
    return counts if clock.outcome == "open" else f"{clock.outcome.title()}: {counts}"


def _face(clock: Clock, words: str) -> ClockFace:
    return ClockFace(clock.name, clock.filled, clock.size, clock.failures, clock.lost_at, clock.outcome, words)

"""Where a character stands in the turn order, so that their page can lead with what fits."""

from typing import Literal

from msgspec import Struct

from ebbtide.model.state import State
from ebbtide.views.chips import chips_of

# It is their turn, before or after their action; it is another's; they cannot act; or there is no fight.
Phase = Literal["turn", "acted", "waiting", "stopped", "free"]
END_MY_TURN = "end my turn"


class Moment(Struct, frozen=True):
    """`hindrance` says why they cannot act. `end_turn` is the line that ends their turn, while it is theirs."""

    phase: Phase
    hindrance: str = ""
    end_turn: str = ""


def has_the_turn(state: State, who: int) -> bool:
    place = state.fight.current if state.fight else None
    return place is not None and place.who == who and not place.gone


def moment_of(state: State, known: State, who: int) -> Moment:
    """`known` is `known_state(state)`, in which a hidden enemy's turn is someone else's."""
    me, end_turn = known.characters[who], END_MY_TURN if has_the_turn(state, who) else ""
    if not me.hp:
        return Moment("stopped", "You are down.", end_turn)
    if state.fight is None or who not in state.fight.fighters:
        return Moment("free")
    if condition := next((chip.name for chip in chips_of(known, me) if chip.motif == "skips_turn"), ""):
        return Moment("stopped", f"{condition}: you lose your turn.", end_turn)
    if not end_turn:
        return Moment("waiting")
    return Moment("acted" if state.fight.has_acted else "turn", "", end_turn)

"""What the enemy who is up would do if its turn were run for the GM."""

from collections.abc import Iterator
from random import Random

from ebbtide.loading.standing import as_loaded
from ebbtide.model.event import Event
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.moves.answerers import Faces
from ebbtide.moves.ask import Ask
from ebbtide.moves.move import call
from ebbtide.policy.fights import has_a_turn
from ebbtide.policy.party_turns import is_over
from ebbtide.refusal import Refusal
from ebbtide.rules import registry
from ebbtide.rules.common.autopilot import Autopilot, Deed
from ebbtide.rules.common.running import AUTO

__all__ = ["AUTO", "intention", "is_to_act"]


def is_to_act(state: State, who: int) -> bool:
    """Say whether they are a foe who is up, and has a turn to play."""
    fight = state.fight
    if not (fight and fight.current and fight.current.who == who and who in fight.foes):
        return False
    scene = as_loaded(state).scene
    return has_a_turn(scene) and not is_over(scene)


def intention(state: State, who: int) -> str:
    """Return "Would move to Deck and attack Bo", by playing their turn on a copy, or nothing if they would not act."""
    if not (state.fight and is_to_act(state, who)):
        return ""
    try:
        pilot = registry.play(state, call(AUTO), Ask(answerer=Faces(generator=Random(0)))).host
    except Refusal:
        return ""
    assert isinstance(pilot, Autopilot)
    return (
        f"Would {listed(words for deed in pilot.deeds for words in _in_words(deed, who, state.fight.foes[who].name))}"
    )


def _in_words(deed: Deed, who: int, name: str) -> Iterator[str]:
    own = (one for one in deed.told if isinstance(one, Event) and one.who and one.who.id == who)
    if deed.word != "move" and (way := [one.what for one in own if one.kind == "moved"]):
        yield f"move to {way[-1]}"
    yield deed.in_words(name)

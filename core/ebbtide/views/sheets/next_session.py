"""The campaign as paper that is printed ahead should show it."""

from random import Random

from msgspec.structs import replace

from ebbtide.model.carrying import recharged
from ebbtide.model.character import Character
from ebbtide.model.library import library_of
from ebbtide.model.state import State
from ebbtide.moves.move import call
from ebbtide.rules.registry import attempt


def refilled(state: State) -> State:
    """Return the campaign with what the next game session gives back: dice that refill, and uses of a power.

    Nothing is taken away, so a condition or a prepared item that may yet end is still on the page.
    """
    begun = attempt(state, call("new session"), generator=Random(0)).table.state

    def with_refills(now: Character, then: Character) -> Character:
        tidal = replace(now.tidal, surged=then.tidal.surged)
        dwindle = replace(now.dwindle, ranks=then.dwindle.ranks, resources=then.dwindle.resources)
        items = recharged(library_of(state), now.items, "session")
        return replace(now, items=items, used=then.used, tidal=tidal, dwindle=dwindle)

    characters = {key: with_refills(one, begun.characters[key]) for key, one in state.characters.items()}
    return replace(state, characters=characters)

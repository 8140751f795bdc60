"""What a new Tier offers each character, and the one move that levels up any number of them."""

from collections.abc import Mapping

from ebbtide.exchange.catalogue import adding, entries
from ebbtide.model.catalogue_entries import lacking
from ebbtide.model.power import Power
from ebbtide.model.recalling import recalled
from ebbtide.model.state import State
from ebbtide.moves.move import Call, call
from ebbtide.moves.questions import Typed
from ebbtide.rules.powers.levelling import ENEMY_TAG, worth_offering
from ebbtide.session.previews import Previews


def maxima_on_offer(previews: Previews, who: int) -> list[Typed]:
    """Return the question for each maximum. Its default is what they have now."""
    return [one for one in previews.questions(call("level up", who=who)) if isinstance(one, Typed)]


def powers_to_learn(state: State, who: int) -> list[Power]:
    """Return the library's powers that suit them, and then the catalogue's."""
    return [*worth_offering(state, who), *_from_the_catalogue(state)]


def levelling_up(state: State, maxima: Mapping[int, Mapping[str, int]], learn: Mapping[int, str]) -> Call:
    new = [power for power in _from_the_catalogue(state) if power.name in learn.values()]
    arriving = adding(state, *new).args if new else {}
    return call("level up together", maxima=maxima, learn=learn, arriving=arriving)


@recalled
def _from_the_catalogue(state: State) -> list[Power]:
    suited = {one.name: one for one in entries(state) if isinstance(one, Power) and ENEMY_TAG not in one.tags}
    new = (one for one in lacking(state, suited.values()) if isinstance(one, Power) and one.name in suited)
    return sorted(new, key=lambda power: power.name)

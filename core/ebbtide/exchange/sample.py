"""The sample campaign."""

import msgspec
from msgspec.structs import replace

from ebbtide.exchange import item_catalogue
from ebbtide.exchange.catalogue import entries, starter_enemies
from ebbtide.model.catalogue_entries import everything, read_sample
from ebbtide.model.links import with_needs
from ebbtide.model.state import COLLECTIONS, GAME_KEYS, GameKey, State

# How many of each shop's wares the sample has, and ids that nothing else in it takes.
_WARES, _ITEM_IDS = 6, range(210, 250)


def sample_state(games: tuple[GameKey, ...] = GAME_KEYS) -> State:
    """It has the starter bestiary, and as much of the catalogue as its sheets, maps and two shops need."""
    fields = read_sample("campaign") | read_sample("notes")
    fields |= {
        collection: {row["id"]: row for row in fields.get(collection, ())} for collection in COLLECTIONS.values()
    }
    state = msgspec.convert(fields, State)
    state = replace(state, party=replace(state.party, games=games))
    # A power of a game that is off would be free.
    suited = {one.name for one in entries(state)}
    known = {
        one.id: replace(one, powers=tuple(power for power in one.powers if power.name in suited))
        for one in state.roster
    }
    state = replace(state, characters=known)
    for one in with_needs([*state.roster, *state.encounters.values(), *starter_enemies()], everything()):
        collection = COLLECTIONS[type(one)]
        state = replace(state, **{collection: getattr(state, collection) | {one.id: one}})
    stocked = [replace(shop, wares=shop.wares[:_WARES]) for shop in item_catalogue.shops(state)]
    return item_catalogue.with_entries(state, [*state.roster, *state.encounters.values(), *stocked], _ITEM_IDS)

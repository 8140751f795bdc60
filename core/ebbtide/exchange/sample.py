"""The sample campaign."""

import msgspec
from msgspec.structs import replace

from ebbtide.exchange.catalogue import everything, read_sample, starter_enemies
from ebbtide.exchange.sharing.links import with_needs
from ebbtide.model.state import COLLECTIONS, State


def sample_state() -> State:
    """It has the starter bestiary, and as much of the catalogue as its sheets know."""
    fields = read_sample("campaign")
    fields |= {
        collection: {row["id"]: row for row in fields.get(collection, ())} for collection in COLLECTIONS.values()
    }
    state = msgspec.convert(fields, State)
    for one in with_needs([*state.roster, *starter_enemies()], everything()):
        collection = COLLECTIONS[type(one)]
        state = replace(state, **{collection: getattr(state, collection) | {one.id: one}})
    return state

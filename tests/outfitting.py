"""The test party, with the items of tests/data/inventions.json and what they grant."""

import json

from ebbtide.model.state import GAME_KEYS
from tests.inventing import with_library
from tests.party import DATA, party_state
from tests.playing import Playing


def outfitted(games=GAME_KEYS):
    library = json.loads((DATA / "inventions.json").read_text(encoding="utf-8"))
    return Playing(with_library(party_state(games), library))


def item(table, name):
    return next(one for one in table.state.items.values() if one.name == name)


def carried(holder):
    """Count what they hold, but for the weapon that their sheet began with."""
    counts = {}
    for one in holder.items:
        if not one.damage or one.name == "Harpoon":
            counts[one.name] = counts.get(one.name, 0) + one.quantity
    return counts

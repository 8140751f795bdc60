"""The library of tests/data/powers.json, read without the product's importer, and ways to add to it."""

import json

import msgspec
from msgspec.structs import replace

from ebbtide.model.item import Item
from ebbtide.model.power import Condition, Power
from ebbtide.moves.move import call
from tests.party import DATA


def with_library(state, library=None):
    library = library or json.loads((DATA / "powers.json").read_text(encoding="utf-8"))
    for name, kind in (("conditions", Condition), ("powers", Power), ("items", Item)):
        rows = dict(enumerate(library.get(name, ()), state.last_id + 1))
        made = {key: msgspec.convert(row | {"id": key}, kind) for key, row in rows.items()}
        state = replace(state, **{name: getattr(state, name) | made}, last_id=state.last_id + len(made))
    return state


def new_power(name, *steps, **fields):
    """The move that adds a power, written as in a share file."""
    return call("save", entity=msgspec.convert({"id": 0, "name": name, "steps": steps, **fields}, Power))


def new_condition(name, **fields):
    return call("save", entity=msgspec.convert({"id": 0, "name": name, **fields}, Condition))


def damage(amount, type="", **more):
    return {"do": "damage", "amount": amount, "type": type, **more}


def apply(condition, **more):
    return {"do": "apply", "condition": condition, **more}

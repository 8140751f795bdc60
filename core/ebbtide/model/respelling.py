"""Spelling the names in what comes from a file or the catalogue as the campaign spells them."""

from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide.model.item import Item
from ebbtide.model.library import library_of
from ebbtide.model.links import Spellings, relinked, spellings_of
from ebbtide.model.power import Condition, Power
from ebbtide.model.state import Entity, State


def respelled(state: State, coming: Sequence[Entity]) -> list[Entity]:
    """A name means what the file has by it, or else what the campaign has, in any letter case."""
    theirs, mine = Spellings(coming), spellings_of(state)
    # The GM may have renamed Stun.
    stock = library_of(State()).conditions
    basics, ours = Spellings(stock.values()), library_of(state).conditions
    renamed = {one.name: ours[key].name for key, one in stock.items() if key in ours}

    def own_name(kind: type, name: str) -> str:
        known = mine.find(kind, name) if kind in (Power, Condition, Item) else ""
        return known if known and theirs.find(kind, known) == name else name

    def meant(kind: type, typed: str) -> str:
        if name := theirs.find(kind, typed):
            return own_name(kind, name)
        return mine.find(kind, typed) or renamed.get(basics.find(kind, typed), typed)

    return [replace(relinked(one, meant), name=own_name(type(one), one.name)) for one in coming]

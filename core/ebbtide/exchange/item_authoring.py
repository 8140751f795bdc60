"""The moves that the editor of items makes. An item's own power and condition change with it, in one undo."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ebbtide.model.arrivals import with_its_conditions
from ebbtide.model.item import Item
from ebbtide.model.library import library_of
from ebbtide.model.power import Condition, Power
from ebbtide.model.sentences.whole_items import own_parts, read_whole
from ebbtide.model.state import COLLECTIONS, State
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call
from ebbtide.refusal import Refusal


def with_drafts(state: State, entries: Iterable[Any]) -> State:
    """Return the campaign as if it held these entries. One with the id 0 is given the next."""
    for one in entries:
        key, collection = one.id or state.last_id + 1, COLLECTIONS[type(one)]
        things = getattr(state, collection) | {key: replace(one, id=key)}
        state = replace(state, last_id=max(key, state.last_id), **{collection: things})
    return state


def retyping(state: State, seen: Item, text: str) -> tuple[Call, str] | None:
    """Return the edit that an item's whole sentence asks for and what to tell of it, or None if it asks for none."""
    item, parts, faults = read_whole(state, text, seen)
    if faults:
        raise Refusal(faults[0].message)
    if item == seen and all(one == state.entity(one.id) for one in parts):
        return None
    ids = iter(range(state.last_id + 1, state.last_id + 3))
    entries: list[Any] = [*(replace(one, id=one.id or next(ids)) for one in parts), item]
    draft, made, notices = with_drafts(state, entries), [], dict[str, str]()
    for one in entries:
        entry, needed, told = with_its_conditions(draft, one)
        draft, notices = with_drafts(draft, needed), notices | told
        made += [entry, *needed]
    return bringing_in(state, made, f"Edit {seen.name}"), " ".join(notices.values())


def renaming(state: State, seen: Item, name: str) -> Call:
    """Its own power and condition take the new name too, where the library has none of that name."""
    library = library_of(state)
    finders = {Power: library.power, Condition: library.condition}
    parts = [one for one in own_parts(state, seen) if finders[type(one)](name) in (None, one)]
    renamed: Sequence[Any] = [replace(one, name=name) for one in (seen, *parts)]
    return bringing_in(state, renamed, f"Rename {seen.name} to {name}")

"""The calls that editors make. Each holds what was changed, and nothing that was only seen."""

from collections.abc import Iterable, Sequence

from ebbtide.model.changes import differences
from ebbtide.model.library import library_of
from ebbtide.model.power import Condition
from ebbtide.model.state import COLLECTIONS, Entity, Party, State
from ebbtide.moves.move import Call, call


def editing(seen: Entity, wanted: Entity, typing: str = "") -> Call:
    """`editing(bo, replace(bo, player="Sam"))` changes Bo's player, whatever has happened to him meanwhile.

    Edits in a row with the same `typing` are one entry in the history, and so one undo.
    """
    return call("edit", key=seen.id, changes=tuple(differences(seen, wanted)), **({"typing": typing} if typing else {}))


def bringing_in(
    seen: State, entities: Iterable[Entity], title: str, notes: Sequence[str] = (), party: Party | None = None
) -> Call:
    """Many entities at once, as they were planned on `seen`. New ones are numbered on from its `last_id`."""
    new, edits = [], {}
    for entity in entities:
        holder = library_of(seen) if isinstance(entity, Condition) else seen
        if before := getattr(holder, COLLECTIONS[type(entity)]).get(entity.id):
            edits[entity.id] = tuple(differences(before, entity))
        else:
            new.append(entity)
    settings = tuple(differences(seen.party, party or seen.party))
    return call("bring in", title=title, new=tuple(new), edits=edits, party=settings, notes=tuple(notes))

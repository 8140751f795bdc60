"""The moves that the library's editors make. Each is one undo, with whatever it had to bring along."""

from collections.abc import Iterable

from msgspec.structs import replace

from ebbtide.model.arrivals import with_its_conditions
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import listed, unused_name
from ebbtide.model.power import Condition, Known, Power
from ebbtide.model.power_shapes import first_draft, fitted
from ebbtide.model.references import Entry
from ebbtide.model.state import Entity, State
from ebbtide.moves.editing import bringing_in, editing
from ebbtide.moves.move import Call


def rewriting(
    state: State, seen: Entry, wanted: Entry, typing: str = "", written: Iterable[Condition] = ()
) -> tuple[Call, str]:
    """The edit, and what the GM should be told of it. A condition that the library lacks is made in the same move."""
    asked, new, notices = with_its_conditions(state, wanted, written)
    entry = fitted(asked) if isinstance(asked, Power) else asked
    if not new:
        return editing(seen, entry, typing), _dropped(asked, entry)
    move = bringing_in(state, new, f"Edit {entry.name}, and add {listed(notices)}")
    move = replace(move, args={**move.args, "edits": {seen.id: editing(seen, entry).args["changes"]}})
    return move, " ".join(notices.values())


def inventing_for(state: State, learner: Character | Enemy) -> Call:
    """A new power that they know. Its id is the state's `last_id` afterwards."""
    name = unused_name("New power", (one.name for one in state.powers.values()))
    power = replace(first_draft(name), id=state.last_id + 1)
    both: list[Entity] = [power, replace(learner, powers=(*learner.powers, Known(name)))]
    return bringing_in(state, both, f"New power for {learner.name}")


def _dropped(asked: Entity, entry: Entity) -> str:
    nouns = {
        "cost": "cost",
        "uses": "uses",
        "recharge": "recharge",
        "roll": "roll",
        "boost": "boost",
        "windup": "wind-up",
        "most": "most targets",
        "steps": "steps but those that apply a condition"
        if getattr(entry, "when", "") == "always"
        else "steps that change a hit",
    }
    gone = [noun for field, noun in nouns.items() if getattr(asked, field, None) != getattr(entry, field, None)]
    return f"{entry.name} has no place for its {listed(gone)}. Undo brings it all back." if gone else ""

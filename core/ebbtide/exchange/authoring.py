"""The moves that the library's editors make. Each is one undo, with whatever it had to bring along."""

from msgspec.structs import replace

from ebbtide.exchange import catalogue
from ebbtide.model.character import Character
from ebbtide.model.enemy import Enemy
from ebbtide.model.library import conditions_named, library_of
from ebbtide.model.names import exact, listed, one_named, unused_name
from ebbtide.model.power import Condition, Known, Power
from ebbtide.model.power_shapes import Entry, first_draft, fitted, respelling
from ebbtide.model.state import Entity, State
from ebbtide.moves.editing import bringing_in, editing
from ebbtide.moves.move import Call


def rewriting(state: State, seen: Entry, wanted: Entry, typing: str = "") -> tuple[Call, str]:
    """The edit, and what the GM should be told of it.

    A condition that the library lacks is made in the same move: the catalogue's of that name, or else a reminder.
    """
    library, spelled = library_of(state), {}
    missing: dict[str, Condition] = {}
    for typed in dict.fromkeys(filter(None, conditions_named(wanted))):
        if not (meant := library.condition_meant(typed)):
            meant = one_named(typed, catalogue_conditions(state), lambda one: one.name) or Condition(0, exact(typed))
            missing[meant.name] = meant
        spelled[typed] = meant.name
    asked = respelling(wanted, spelled)
    entry = fitted(asked) if isinstance(asked, Power) else asked
    if not missing:
        return editing(seen, entry, typing), _dropped(asked, entry)
    coming = [*catalogue.lacking(state, [one for one in missing.values() if one.id])]
    coming += [one for one in missing.values() if not one.id]
    new = tuple(replace(one, id=key) for key, one in enumerate(coming, state.last_id + 1))
    move = bringing_in(state, new, f"Edit {entry.name}, and add {listed(missing)}")
    move = replace(move, args={**move.args, "edits": {seen.id: editing(seen, entry).args["changes"]}})
    told = (
        f"{name} is added from the catalogue." if one.id else f"{name} is new, and a reminder until you edit it."
        for name, one in missing.items()
    )
    return move, " ".join(told)


def catalogue_conditions(state: State) -> list[Condition]:
    return [one for one in catalogue.entries(state) if isinstance(one, Condition)]


def inventing_for(state: State, learner: Character | Enemy) -> Call:
    """A new power that they know. Its id is the state's `last_id` afterwards."""
    name = unused_name("New power", (one.name for one in state.powers.values()))
    power = replace(first_draft(name), id=state.last_id + 1)
    both: list[Entity] = [power, replace(learner, powers=(*learner.powers, Known(name)))]
    return bringing_in(state, both, f"New power for {learner.name}")


def _dropped(asked: Power | Condition, entry: Power | Condition) -> str:
    nouns = {
        "cost": "cost",
        "uses": "uses",
        "recharge": "recharge",
        "roll": "roll",
        "boost": "boost",
        "steps": "steps but those that apply a condition",
    }
    gone = [noun for field, noun in nouns.items() if getattr(asked, field, None) != getattr(entry, field, None)]
    return f"{entry.name} has no place for its {listed(gone)}. Undo brings it all back." if gone else ""

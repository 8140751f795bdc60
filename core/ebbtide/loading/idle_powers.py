"""Which powers change no number, and so are never cast in a forecast."""

from ebbtide.model.library import Library
from ebbtide.model.power import CAST_BY_CHOICE, Condition, Modifiers, Power
from ebbtide.model.recalling import recalled
from ebbtide.model.references import references


def is_modelled(library: Library, power: Power) -> bool:
    """Say whether the policy plays it: it is not marked to be left out, and it changes a number."""
    return power.forecast and not is_idle(library, power)


def is_idle(library: Library, power: Power) -> bool:
    """Say whether it is cast by choice, and only says things, or gives and ends reminders."""
    return power.when in CAST_BY_CHOICE and not _changes_a_number(library, power)


def _changes_a_number(library: Library, power: Power) -> bool:
    return any(
        not _is_a_reminder(library, step.condition) if step.condition else step.do != "say" for step in power.steps
    )


def _is_a_reminder(library: Library, name: str) -> bool:
    one = library.condition(name) or Condition(0, name)
    rolls = one.modifies != Modifiers() or one.attacks or one.attacked or one.saving or one.checking
    turns = one.skips_turn or one.steps or one.expiry or one.powers or set(one.stops) - {"moving"}
    return not (rolls or turns or one.resist or one.vulnerable or one.immune or name in _looked_for(library))


@recalled
def _looked_for(library: Library) -> set[str]:
    """Return the conditions that something needs or tests for, as the powers of a boss's phase do."""
    entries: list[Power | Condition] = [*library.powers.values(), *library.conditions.values()]
    named = (one for entry in entries for one in references(entry) if one.kind == "condition")
    return {one.name for one in named if not one.place.endswith(": condition")}

"""Which powers change no number, and so are never cast in a forecast."""

from ebbtide.model.library import Library
from ebbtide.model.power import CAST_BY_CHOICE, Condition, Modifiers, Power
from ebbtide.model.recalling import recalled
from ebbtide.model.references import references

# The steps that no forecast feels.
_UNFELT = ("say", "tick", "progress", "reveal")


def is_modelled(library: Library, power: Power) -> bool:
    """Say whether the policy plays it: it is not marked to be left out, and it changes a number."""
    return power.forecast and not is_idle(library, power)


def is_idle(library: Library, power: Power) -> bool:
    """Say whether it is cast by choice, and only says things, ticks clocks, or gives and ends reminders."""
    return power.when in CAST_BY_CHOICE and not _changes_a_number(library, power, set())


def _changes_a_number(library: Library, power: Power, seen: set[str]) -> bool:
    """Say whether any step of it does, or of a power that it uses. `seen` are those that have been looked at."""
    seen.add(power.name)
    for step in power.steps:
        if step.powers_used:
            # A name that is no power's is the owner's attack.
            used = (library.power(name) for name in step.powers_used if name not in seen)
            if any(one is None or _changes_a_number(library, one, seen) for one in used):
                return True
        elif not _is_a_reminder(library, step.condition) if step.condition else step.do not in _UNFELT:
            return True
    return False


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

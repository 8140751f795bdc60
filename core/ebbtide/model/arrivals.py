"""What a power or a condition brings into the library with it: the conditions that it names and the library lacks."""

from collections.abc import Iterable

from msgspec.structs import replace

from ebbtide.model.catalogue_entries import everything, lacking
from ebbtide.model.links import KINDS, Linked, Spellings, link_to, linkable, relinked
from ebbtide.model.names import caseless, exact
from ebbtide.model.power import Condition
from ebbtide.model.references import Entry, Reference, renamed
from ebbtide.model.state import State


def with_its_conditions(
    state: State, entry: Entry, written: Iterable[Condition] = ()
) -> tuple[Entry, list[Linked], dict[str, str]]:
    """Return the entry with its names spelled as the library has them, what must be added, and a notice by name.

    A missing condition is the one `written` with that name, or else the catalogue's, or else a new reminder.
    """
    here = Spellings((linkable(state) | {link_to(entry): entry}).values())
    on_offer = {caseless(one.name): one for one in (*everything().values(), *written) if isinstance(one, Condition)}
    missing: dict[str, Condition] = {}

    def spelled(named: Reference) -> str:
        if named.kind != "condition":
            return here.find(KINDS[named.kind], named.name) or named.name
        if known := here.find(Condition, named.name):
            return known
        key = caseless(named.name)
        return missing.setdefault(key, on_offer.get(key) or Condition(0, exact(named.name))).name

    entry = renamed(entry, spelled)
    ours = lacking(state, [one for one in missing.values() if one.id]) if missing else []
    coming = [relinked(one, lambda kind, name: here.find(kind, name) or name) for one in ours]
    coming += [one for one in missing.values() if not one.id]
    numbered = [replace(one, id=key) for key, one in enumerate(coming, state.last_id + 1)]
    return entry, numbered, {one.name: _notice(one) for one in missing.values()}


def _notice(condition: Condition) -> str:
    if condition.id:
        return f"{condition.name} is added from the catalogue."
    if condition == Condition(0, condition.name):
        return f"{condition.name} is new, and a reminder until you edit it."
    return f"{condition.name} is added to the conditions."

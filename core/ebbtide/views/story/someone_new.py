"""Someone made up on the spot: a name, a look and a want, from our tables or the GM's own."""

from random import Random

from msgspec.structs import replace

from ebbtide.model.names import caseless
from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.links import Link
from ebbtide.model.story.people import known_people
from ebbtide.views.story.cards import prose_of
from ebbtide.views.story.reading import read
from ebbtide.views.story.rolls import TableCall
from ebbtide.views.story.sections import section
from ebbtide.views.story.table_rolls import results_of, rolling_as_called
from ebbtide_resources import resource

TRAITS = ("Name", "Look", "Want")
_TITLE = "Tables for someone new"
# A table of one row can give nothing else.
_MOST_TRIES = 20


def our_tables() -> Note:
    """Return Ebbtide's own tables as a note, for the GM to keep and edit. Its id is 0 until it is saved."""
    return Note(0, _TITLE, "Tables", resource("templates/someone_new.md").read_text(encoding="utf-8"))


def own_tables(state: State) -> Note | None:
    """Return the GM's note of tables, which is found by its title or an alias."""
    found = Directory(state).find(_TITLE)
    return found if isinstance(found, Note) else None


def rolled_trait(state: State, trait: str, dice: Random, was: str = "") -> str:
    """Roll one of `TRAITS`, avoiding what it `was` and any name that is taken. Refuses if its table is none."""
    note = own_tables(state)
    taken = {caseless(one) for one in (was, *known_people(state), *(one.name for one in state.combatants))}
    if note is None or not section(read(prose_of(note)), trait):
        note = our_tables()
        state = replace(state, notes={note.id: note})
    rolling = rolling_as_called(Directory(state), note, TableCall(Link(f"#{trait}"), 1, ""))
    for _ in range(_MOST_TRIES):
        words = results_of(rolling, lambda thrown: thrown.total(thrown.roll(dice)))[0].words
        if caseless(words) not in taken:
            break
    return words

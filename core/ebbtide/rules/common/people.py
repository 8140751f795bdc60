"""Meeting someone, who is from then on a note in People."""

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.names import caseless, one_named
from ebbtide.model.note import Note, check_title
from ebbtide.model.state import State
from ebbtide.model.story.people import PEOPLE, as_known, known_people, note_on
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Text, kept_while
from ebbtide.moves.questions import Option
from ebbtide.refusal import Refusal

MOVES = Moves("Story")


@kept_while("notes", "contacts", "characters")
def people(state: State, args: Args) -> list[Option]:
    return [Option(name, name) for name in known_people(state)]


@MOVES.add(
    "meet",
    "Meet someone",
    Text(name="name", label="Whom do they meet?", suggestions=people, is_a_person=True),
    Text(name="look", keyword="looks", label="Looks", most=limits.LINE, optional=True),
    Text(name="want", keyword="wants", label="Wants", most=limits.LINE, optional=True),
    yields=True,
)
def meet(table: MoveContext, name: str, look: str = "", want: str = "") -> None:
    """Someone who has a note already keeps it, and a look or a want is added to its end."""
    name = one_named(name, known_people(table.state), loosely=True) or name
    note = note_on(table.state, name)
    if note is None:
        if own := next((one for one in table.state.roster if caseless(one.name) == caseless(name)), None):
            raise Refusal(f"{own.name} is one of the party. Give this person another name.")
        name = as_known(table.state, name)
        check_title(name)
        note = Note(table.new_id(), name, PEOPLE, "---\ntags: [npc]\n---\n")
    added = []
    if look:
        added.append(f"> [!read-aloud]\n> {_sentence(look)}\n")
    if want:
        added.append(f"> [!secret] What they want\n> {_sentence(want)}\n")
    table.put(replace(note, text="\n".join((note.text, *added))))
    table.title = f"Meet {note.name}"
    traits = (f"{label}: {words}" for label, words in (("Looks", look), ("Wants", want)) if words)
    table.say(0, f"The party meets {note.name}.", " · ".join(traits)[: limits.LINE])


def _sentence(words: str) -> str:
    """Put the words on one line, so that none of them falls out of their callout."""
    words = " ".join(words.split())
    return words[:1].upper() + words[1:] + ("." if words[-1:].isalnum() else "")

"""What a new note can start as: ours, and each note that the GM keeps in a folder called Templates."""

import tomllib
from functools import cache

import msgspec
from msgspec import Struct

from ebbtide.model.names import caseless, fold, unused_name
from ebbtide.model.note import Note
from ebbtide.model.state import State
from ebbtide_resources import resource


class Template(Struct, frozen=True):
    """`{{title}}` and `{{session}}` are filled in. Without a `folder`, the note goes where the GM is."""

    name: str
    title: str
    text: str = ""
    folder: str = ""


BLANK = Template("Blank note", "Untitled")


def templates(state: State) -> list[Template]:
    own = (note for note in state.notes.values() if caseless(note.folder.rpartition("/")[2]) == "templates")
    return [
        *shipped(),
        *(Template(one.name, "Untitled", one.text) for one in sorted(own, key=lambda one: fold(one.name))),
    ]


@cache
def shipped() -> list[Template]:
    written = tomllib.loads(resource("templates/notes.toml").read_text(encoding="utf-8"))
    return msgspec.convert(written["templates"], list[Template])


def new_note(state: State, template: Template = BLANK, title: str = "", folder: str = "") -> Note:
    """Its id is 0 until it is saved. A plan is for the game session after the last that was played."""
    session, folder = str(state.party.session_played + 1), template.folder or folder
    title = (title or template.title).replace("{{session}}", session)
    title = " ".join(title.translate(str.maketrans("[]|#^/", "      ")).split()).lstrip(". ")[:190] or BLANK.title
    title = unused_name(title, (note.name for note in state.notes.values() if note.folder == folder))
    return Note(0, title, folder, template.text.replace("{{session}}", session).replace("{{title}}", title))

"""What a new note can start as: ours, and each note that the GM keeps in a folder called Templates."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import count
from textwrap import shorten

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.names import caseless, fold, unused_name
from ebbtide.model.note import Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.random_tables import Result
from ebbtide.views.transcript import escaped
from ebbtide_resources import resource


class Template(Struct, frozen=True):
    """`{{title}}` and `{{session}}` are filled in. Without a `folder`, the note goes where the GM is."""

    name: str
    title: str
    text: str = ""
    folder: str = ""


BLANK = Template("Blank note", "Untitled")
_LONGEST_TITLE = 60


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
    """Its id is 0 until it is saved. `{{session}}` is the first game session from this one on that has no such note."""
    folder, numbered = template.folder or folder, "{{session}}" in template.title
    titles = {caseless(note.name) for note in state.notes.values()} if numbered else set()
    numbers = map(str, count(state.party.session))
    session = next(one for one in numbers if caseless(template.title.replace("{{session}}", one)) not in titles)
    title = (title or template.title).replace("{{session}}", session)
    title = " ".join(title.translate(str.maketrans("[]|#^/", "      ")).split()).lstrip(". ")[:190] or BLANK.title
    title = unused_name(title, (note.name for note in state.notes.values() if note.folder == folder))
    return Note(0, title, folder, template.text.replace("{{session}}", session).replace("{{title}}", title))


def note_of_result(state: State, table: str, origin: Entity, results: Sequence[Result]) -> Note:
    """Return a new note of what a table gave. It is titled after the first thing rolled, and has a line for each."""
    parts = [part for one in results for part in _markdown(one).split(" · ")]
    title = results[0].words.partition(" · ")[0].rpartition(": ")[2]
    source = f"%%Rolled on {table.replace('%%', '%')}, in [[{Directory(state).shortest(origin)}]].%%"
    text = "".join(f"- {part}\n" for part in parts) if len(parts) > 1 else f"{parts[0]}\n"
    note = new_note(state, BLANK, shorten(title, _LONGEST_TITLE, placeholder=""), "Rolled")
    return replace(note, text=f"{text}\n{source}\n")


def _markdown(result: Result) -> str:
    return "".join(_as_text(piece) if isinstance(piece, str) else str(piece) for piece in result.pieces)


def _as_text(words: str) -> str:
    """Escape the words, and keep the spaces at their ends."""
    return re.sub(r"\S(?:.*\S)?", lambda found: escaped(found[0]), words)

"""A recap as a note that the GM writes. Its front matter says which game session it tells, and up to which move."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ebbtide.model.note import Note
from ebbtide.model.sessions import session_title
from ebbtide.model.state import State
from ebbtide.model.story.front_matter import properties, split
from ebbtide.model.story.three_way import merged_text
from ebbtide.views.player_copies import players_story
from ebbtide.views.recap import GMS_NOTES, Part, Recap
from ebbtide.views.story.blocks import every_block, plain
from ebbtide.views.story.handouts import shared_notes
from ebbtide.views.story.templates import Template, new_note
from ebbtide.views.transcript import escaped

_THROUGH = re.compile(r"^through:.*$", re.MULTILINE)


def session_recapped(note: Note) -> int | None:
    return _number(note, "recap") if "recap:" in split(note.text)[0] else None


def drafted_through(note: Note) -> int | None:
    """Return the id of the last entry in the log that its draft took in."""
    return _number(note, "through")


def written_recaps(notes: Iterable[Note]) -> dict[int, Note]:
    """Return the recaps among the notes by their game session, the latest first. Of two for one, it is the newer."""
    found = {session: note for note in sorted(notes, key=lambda one: one.id) if (session := session_recapped(note))}
    return dict(sorted(found.items(), reverse=True))


def shared_recaps(state: State) -> dict[int, Note]:
    return written_recaps(shared_notes(state.notes).values())


def as_written(state: State, session: int) -> Recap | None:
    """Return what the players get of the recap that the GM has shared for this game session, if there is one."""
    if (note := shared_recaps(state).get(session)) is None:
        return None
    story = players_story(state)
    blocks, parts = story.handout(note.id).blocks, [Part("", ())]
    for block in every_block(blocks):
        if block.kind == "heading":
            parts.append(Part(plain(block.spans), ()))
        elif block.kind == "paragraph":
            parts[-1] = replace(parts[-1], lines=(*parts[-1].lines, plain(block.spans)))
    told = tuple(part for part in parts if part.lines)
    return Recap(state.party.name, session, told, story.note(note.id).text, blocks)


def first_draft(state: State, told: Recap, through: int) -> Note:
    """Its id is 0 until it is saved."""
    note = new_note(state, Template("Recap", f"{session_title(told.session)} recap", folder="Recaps"))
    return replace(note, text=f"---\nrecap: {told.session}\nthrough: {through}\n---\n{_body(told.parts)}")


def redrafted(note: Note, was: Recap, now: Recap, through: int) -> Note:
    """Return the note with what has happened since it was drafted from `was`. Nothing that the GM wrote is lost."""
    if was.parts == now.parts:
        return note
    written = split(note.text)[1]
    body = merged_text(_body(was.parts), written, _body(now.parts))
    if body is None:
        known = {line for part in was.parts for line in part.lines}
        news = (replace(part, lines=tuple(one for one in part.lines if one not in known)) for part in now.parts)
        body = f"{written.rstrip()}\n\n{_body(part for part in news if part.lines)}"
    return replace(note, text=_THROUGH.sub(f"through: {through}", note.text.removesuffix(written)) + body)


def _body(parts: Iterable[Part]) -> str:
    sections = []
    for part in parts:
        if part.heading == GMS_NOTES:
            sections.append("> [!secret] For you alone\n" + "".join(f"> - {escaped(line)}\n" for line in part.lines))
        else:
            sections.append(f"## {escaped(part.heading)}\n\n" + "".join(f"- {escaped(line)}\n" for line in part.lines))
    return "\n".join(sections)


def _number(note: Note, key: str) -> int | None:
    value = "".join(properties(note.text).get(key, ()))
    return int(value) if re.fullmatch("[0-9]{1,18}", value) else None

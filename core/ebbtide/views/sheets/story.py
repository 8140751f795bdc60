"""A note, a picture or a recap on paper."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from ebbtide.model.contact import Contact
from ebbtide.model.item import Shop
from ebbtide.model.names import caseless
from ebbtide.model.note import Filed, Note
from ebbtide.model.sessions import session_title
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import is_shared, tags
from ebbtide.refusal import Refusal
from ebbtide.views.common.blocks import Block, Heading, Illustration, Sheet, Stack, Style, Text
from ebbtide.views.common.page_parts import dotted, title_of
from ebbtide.views.player_copies import as_if_shared
from ebbtide.views.recap import Recap, as_blocks
from ebbtide.views.sheets.credit import sheet
from ebbtide.views.sheets.entity_cards import entity_card
from ebbtide.views.sheets.items import wares_table
from ebbtide.views.sheets.prose import Prose
from ebbtide.views.story import blocks as reading
from ebbtide.views.story.blocks import plain
from ebbtide.views.story.cards import as_the_gm_reads, prose_of, thread_of


def is_handout(filed: Filed) -> bool:
    """Say whether it is meant for the players: it is shared, tagged `handout`, or in a folder called Handouts."""
    if "handouts" in caseless(filed.folder).split("/"):
        return True
    return isinstance(filed, Note) and (is_shared(filed) or "handout" in map(caseless, tags(filed)))


def note_sheet(state: State, key: int, players: bool, parts: Mapping[int, str] | None = None) -> Sheet:
    """For `players`, a note is printed as it would be handed out, whether or not it has been: as a prop, with no foot.

    `parts` are those of the packet that it is in, for its links to give their pages.
    """
    if picture := state.attachments.get(key):
        return Sheet("Picture", "", (Illustration(picture.digest),), may_turn=True)
    if (note := state.notes.get(key)) is None:
        raise Refusal("That note is no longer in the story.")
    if players:
        body = _body(Prose(), note.name, as_if_shared(state, note).blocks)
        return Sheet(note.name, "", (title_of(note.name), body), may_turn=True)
    printed = sheet(state, note.name, (title_of(note.name), gms_text(state, note, parts or {})), 1)
    return replace(printed, may_turn=True)


def running_sheet(state: State, record: Note | Contact | Shop, parts: Mapping[int, str]) -> Sheet:
    """Return a note, a person or a shop that shares a packet's pages, with what the rules know of it."""
    head = Heading(record.name, record.folder if isinstance(record, Note) else "", major=True, style="figure")
    thread = thread_of(state, record)
    facts = [Text(dotted(*thread.facts))] if thread else []
    wares = [wares_table(state, record)] if isinstance(record, Shop) else []
    blocks = (head, *facts, gms_text(state, record, parts), *wares)
    return replace(sheet(state, record.name, blocks, 1), runs_on=True)


def recap_sheet(state: State, told: Recap) -> Sheet:
    """Its title leaves out the campaign's name, with which it could be set smaller than its headings."""
    head = Stack((title_of(session_title(told.session)), Text(told.campaign, "small")), gap=0)
    return sheet(state, told.title, (head, _body(Prose(), told.title, as_blocks(told))), 1)


def gms_text(state: State, origin: Entity, parts: Mapping[int, str], style: Style = "prose") -> Block:
    """Return what is written of a note, or of anything else that has notes, as the GM reads it."""
    prose = Prose(origin, Directory(state).follow, partial(entity_card, state), parts)
    return _body(prose, origin.name, as_the_gm_reads(state, origin, prose_of(origin)), style)


def _body(prose: Prose, title: str, blocks: Sequence[reading.Block], style: Style = "prose") -> Stack:
    repeated = any(block.kind == "heading" and plain(block.spans) == title for block in blocks[:1])
    return Stack(tuple(prose.blocks(blocks[repeated:], style)), gap=7 if style == "prose" else 3)

"""What an evening's packet holds: a plan, all that it leads to, and the players' sheets."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.item import Item, Shop
from ebbtide.model.library import library_of, powers_known
from ebbtide.model.names import caseless
from ebbtide.model.note import Attachment, Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import tags
from ebbtide.model.story.links import links_in
from ebbtide.views.common.blocks import Pile
from ebbtide.views.sheets.maps import has_players_map
from ebbtide.views.sheets.prose import link_in
from ebbtide.views.sheets.story import is_handout
from ebbtide.views.story.blocks import every_block, every_span
from ebbtide.views.story.cards import as_the_gm_reads, prose_of, record_of
from ebbtide.views.story.reading import read

Group = Literal[
    "Clocks",
    "The plan",
    "People and places",
    "Handouts, with your notes",
    "Shops",
    "Tables",
    "Enemies, items and powers",
    "Pictures",
    "Encounters",
    "At your elbow",
    "Standees",
    "Things to find",
    "Summaries",
    "Handouts",
    "Maps",
    "Cards",
]
# In the order of the packet.
GROUPS: tuple[Group, ...] = get_args(Group)
_KEPT_BACK: tuple[Group, ...] = ("Standees", "Things to find")
_FOR_PLAYERS: tuple[Group, ...] = ("Summaries", "Handouts", "Maps", "Cards")
# What is also taken from the notes and encounters that the plan links to, since those cannot be played without it.
_NEEDED: tuple[Group, ...] = ("Handouts, with your notes", "Handouts", "Shops", "Tables")


class Part(Struct, frozen=True):
    """Something in a packet that can be left out. It is of an `entity`, or else is a sheet that `key` names."""

    key: str
    title: str
    group: Group
    entity: Entity | None = None

    @property
    def for_players(self) -> bool:
        return self.group in _FOR_PLAYERS

    @property
    def pile(self) -> Pile:
        return "players" if self.for_players else "kept back" if self.group in _KEPT_BACK else "gm"


def plans(state: State) -> list[Note]:
    """Return the notes filed or tagged as a game session's, the newest first; or else the one with most links."""
    notes = [note for _, note in sorted(state.notes.items(), reverse=True)]
    filed = [
        note
        for note in notes
        if "session" in caseless(note.folder) or ("session" in note.text and "session" in tags(note))
    ]
    return filed or sorted(notes, key=lambda note: -note.text.count("[["))[:1]


def parts_of(state: State, plan: Note) -> list[Part]:
    """Return the packet's parts in order. Within a group they come as the plan first names them."""
    parts = [Part(str(plan.id), plan.name, "The plan", plan)]
    linked = [part for one in _linked(state, plan) if one.id != plan.id for part in _parts_for(one)]
    sources = (part.entity for part in linked if isinstance(part.entity, Note | Encounter) and not part.for_players)
    further = (part for source in sources for one in _linked(state, source) for part in _parts_for(one))
    parts += [*linked, *(part for part in further if part.group in _NEEDED and part.entity != plan)]
    if state.clocks:
        parts.append(Part("clocks", "Clocks and challenges", "Clocks"))
    party = [one for one in state.roster if one.attendance != "retired"]
    if party:
        parts.append(Part("party", "The party", "At your elbow"))
    parts.append(Part("reference", "Table reference", "At your elbow"))
    parts += (Part(str(one.id), one.name, "Summaries", one) for one in party)
    if any(powers_known(state, one) for one in party):
        parts.append(Part("power cards", "Power cards", "Cards"))
    if items_to_hand_over(state, parts):
        parts.append(Part("item cards", "Item cards", "Things to find"))
    once_each = {part.key: part for part in parts}
    return sorted(once_each.values(), key=lambda part: GROUPS.index(part.group))


def items_to_hand_over(state: State, parts: Iterable[Part]) -> list[Item]:
    """Return the library's items that these parts link to or embed, and those that their encounters may yield."""
    directory, library, found = Directory(state), library_of(state), list[Entity | None]()
    for part in parts if state.items else ():
        if not isinstance(source := part.entity, Note | Encounter):
            continue
        found += (directory.follow(link, source)[0] for link in links_in(prose_of(source)))
        if isinstance(source, Encounter):
            carried = (one for squad in source.squads for one in state.enemies[squad.enemy].items)
            found += (library.item(one.name) for one in carried)
            found += (library.item(one.name) for one in source.treasure if not one.is_table)
    return list({one.id: one for one in found if isinstance(one, Item)}.values())


def _linked(state: State, origin: Entity) -> Iterator[Entity]:
    """Yield what its text links to or rolls on. What it embeds is on its pages already, unless it needs its own."""
    directory, blocks = Directory(state), as_the_gm_reads(state, origin, prose_of(origin))
    embedded = {id(block.spans[0]) for block in every_block(blocks) if block.kind in ("embed", "picture")}
    if isinstance(origin, Encounter):
        yield from filter(None, (directory.find(one.name) for one in origin.treasure if one.is_table))
    for span in every_span(blocks):
        link = link_in(span)
        if not link or not (found := directory.follow(link, origin)[0]):
            continue
        is_shown = span.embeds or id(span) in embedded
        if not is_shown or isinstance(found, Encounter) or (isinstance(found, Note | Attachment) and is_handout(found)):
            yield record_of(state, found)


def _parts_for(entity: Entity) -> Iterator[Part]:
    group: Group
    match entity:
        case Character() | Clock():
            return
        case Attachment() if not entity.is_picture:
            return
        case Attachment():
            group = "Handouts" if is_handout(entity) else "Pictures"
        case Note() if is_handout(entity):
            yield Part(f"handout {entity.id}", entity.name, "Handouts", entity)
            group = "Handouts, with your notes"
        case Note():
            group = "Tables" if _is_a_table(entity) else "People and places"
        case Contact():
            group = "People and places"
        case Shop():
            group = "Shops"
        case Encounter():
            group = "Encounters"
            if has_players_map(entity):
                yield Part(f"standees {entity.id}", f"Standees for {entity.name}", "Standees", entity)
                yield Part(f"map {entity.id}", f"Map of {entity.name}", "Maps", entity)
        case _:
            group = "Enemies, items and powers"
    yield Part(str(entity.id), entity.name, group, entity)


def _is_a_table(note: Note) -> bool:
    """Say whether it is filed among the tables, or holds little else."""
    blocks = [block for block in read(prose_of(note)) if block.kind != "heading"]
    tables = sum(block.kind == "table" for block in blocks)
    return "table" in caseless(note.folder) or (tables > 0 and len(blocks) <= tables + 1)

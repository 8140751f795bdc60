"""What a plan links to, sorted for the scene: its people, shops, tables and encounters."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.item import Shop
from ebbtide.model.names import caseless
from ebbtide.model.note import Note
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.front_matter import tags
from ebbtide.model.story.links import Link
from ebbtide.moves.move import Call
from ebbtide.views.story.blocks import Blocks, every_block, every_span
from ebbtide.views.story.cards import as_the_gm_reads, prose_of, thread_of
from ebbtide.views.story.reading import read
from ebbtide.views.story.rolls import random_table, table_call
from ebbtide.views.story.sections import section
from ebbtide.views.story.table_rolls import called_in_words, rolling_as_called, rolling_on

_MOST_LINKS = 100


class LinkedTable(Struct, frozen=True):
    """`dice` is empty where it takes more than one roll. `rolling` makes the call, and may refuse."""

    title: str
    dice: str
    rolling: Callable[[], Call]


class Linked(Struct, frozen=True):
    """Each is in the order in which the plan first names it."""

    people: tuple[Note | Contact, ...] = ()
    shops: tuple[Shop, ...] = ()
    tables: tuple[LinkedTable, ...] = ()
    encounters: tuple[Encounter, ...] = ()


def linked_from(state: State, plan: Note) -> Linked:
    directory, blocks = Directory(state), as_the_gm_reads(state, plan, prose_of(plan))
    links = list(dict.fromkeys(span.link for span in every_span(blocks) if span.link))[:_MOST_LINKS]
    followed = [(one, part) for one, part in (directory.follow(Link(to), plan) for to in links) if one]
    found = {one.id: one for one, _ in followed if one.id != plan.id}.values()
    tables = [*_tables(directory, plan, blocks)]
    for note, part in followed:
        if isinstance(note, Note) and note.id != plan.id and "|" in note.text:
            whole = read(prose_of(note))
            tables += _tables(directory, note, section(whole, part) if part else whole)
    people = {caseless(one.name): one for one in found if isinstance(one, Note | Contact) and _is_a_person(state, one)}
    return Linked(
        tuple(people.values()),
        tuple(one for one in found if isinstance(one, Shop)),
        tuple({one.title: one for one in tables}.values()),
        tuple(one for one in found if isinstance(one, Encounter)),
    )


def _is_a_person(state: State, one: Entity) -> bool:
    if not isinstance(one, Note):
        return True
    is_filed_so = "people" in caseless(one.folder).split("/") or "npc" in map(caseless, tags(one))
    return is_filed_so or bool((thread := thread_of(state, one)) and thread.contact)


def _tables(directory: Directory, note: Note, blocks: Blocks) -> Iterator[LinkedTable]:
    for block in every_block(blocks):
        if block.kind == "table" and (table := random_table(block)):
            dice = str(table.dice) if table.rows else ""
            yield LinkedTable(table.title, dice, partial(rolling_on, directory, note, table))
    for span in every_span(blocks):
        if called := table_call(span.roll):
            title = called_in_words(directory, note, called._replace(times=1)).removeprefix("roll on ")
            yield LinkedTable(title, "", partial(rolling_as_called, directory, note, called))

"""What the GM is told of whatever a link leads to, and how a note reads to the GM."""

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item, Shop
from ebbtide.model.item_words import what_it_does
from ebbtide.model.names import caseless, some
from ebbtide.model.note import Attachment, Note
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_words import condition_in_words, power_in_words
from ebbtide.model.prices import cost_in_words
from ebbtide.model.state import Entity, State
from ebbtide.model.story.directory import Directory, kind_of
from ebbtide.model.story.front_matter import is_shared, split
from ebbtide.model.story.people import contacts_of, note_on
from ebbtide.model.tiers import tier_of
from ebbtide.narration.clocks import standing_in_words
from ebbtide.views.common.story import Thread
from ebbtide.views.registry import views_of
from ebbtide.views.story.blocks import Block, every_block, plain
from ebbtide.views.story.embedding import read_with_embeds
from ebbtide.views.story.reading import read

_OPENING, _LINES = 900, 6


class Card(Struct, frozen=True):
    title: str
    kind: str
    lines: tuple[str, ...]


def threads(state: State) -> list[Thread]:
    """The people and quests that the games' rules have made."""
    return [thread for game in views_of(state) for thread in game.story()]


def thread_of(state: State, entity: Entity) -> Thread | None:
    """Return the one that a contact or a note is named after, with what its other records' notes say."""
    named = (one for one in threads(state) if caseless(one.name) == caseless(entity.name))
    thread = next(named, None) if isinstance(entity, Note | Contact) else None
    others = (one.notes for one in contacts_of(state, entity.name) if one.id != entity.id and one.notes)
    return replace(thread, facts=(*thread.facts, *others)) if thread else None


def record_of(state: State, entity: Entity) -> Entity:
    """Return what stands for it in the story: for a contact, their note if they have one."""
    if not isinstance(entity, Contact):
        return entity
    return note_on(state, entity.name) or entity


def prose_of(entity: Entity) -> str:
    if isinstance(entity, Clock | Note | Power | Condition | Item | Shop):
        return split(entity.text)[1]
    return "" if isinstance(entity, Attachment) else entity.notes


def as_the_gm_reads(state: State, origin: Entity, text: str) -> tuple[Block, ...]:
    return read_with_embeds(origin, text, Directory(state).follow, prose_of)


def card_of(state: State, entity: Entity) -> Card:
    kind = kind_of(entity).capitalize()
    if isinstance(entity, Note):
        kind = " · ".join(filter(None, ("Shared note" if is_shared(entity) else kind, entity.folder)))
    opening = (plain(block.spans) for block in every_block(read(prose_of(entity)[:_OPENING])))
    lines = [line for line in (*_facts(state, entity), *opening) if line.strip()]
    return Card(entity.name, kind, tuple(dict.fromkeys(lines))[:_LINES])


def _facts(state: State, entity: Entity) -> tuple[str, ...]:
    if isinstance(entity, Character):
        facts = (
            entity.species,
            f"Tier {tier_of(state.party, entity)}",
            f"{entity.hp} of {entity.max_hp} HP",
            entity.player,
        )
        return (" · ".join(filter(None, facts)),)
    if isinstance(entity, Enemy):
        attacks = ", ".join(f"{attack.name} {attack.damage}".strip() for attack in entity.attacks)
        weak = f"Weak to {', '.join(entity.vulnerabilities)}" * bool(entity.vulnerabilities)
        return f"{entity.role.title()} · {entity.hp} HP · {attacks}", weak, ", ".join(one.name for one in entity.powers)
    if isinstance(entity, Encounter):
        foes = state.enemies
        squads = (f"{one.how_many} × {foes[one.enemy].name}" for one in entity.squads if one.enemy in foes)
        return (", ".join(squads) or "No enemies yet",)
    if isinstance(entity, Clock):
        return (standing_in_words(entity),)
    if isinstance(entity, Power):
        return (power_in_words(entity, state.party.games),)
    if isinstance(entity, Condition):
        return (condition_in_words(entity, games=state.party.games),)
    if isinstance(entity, Item):
        return cost_in_words(entity.price, state.party.games), *what_it_does(state, entity)
    if isinstance(entity, Shop):
        return (some([ware.name for ware in entity.wares]) or "Nothing for sale yet",)
    thread = thread_of(state, entity)
    return thread.facts if thread else ()

"""Our starter adventures, and the one move that brings one into a campaign with its fights sized for the party."""

from collections.abc import Iterable
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.exchange import item_catalogue
from ebbtide.exchange.catalogue import starter_enemies
from ebbtide.exchange.layouts import laid_out, layouts
from ebbtide.exchange.ready_encounters import for_the_party, sized
from ebbtide.forecast.scenario import after
from ebbtide.model.catalogue_entries import read_sample
from ebbtide.model.clock import Clock
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Shop
from ebbtide.model.names import caseless, unused_name
from ebbtide.model.note import Note
from ebbtide.model.state import COLLECTIONS, Entity, GameKey, State
from ebbtide.model.story.directory import Directory
from ebbtide.model.story.renaming import with_links_kept
from ebbtide.moves.editing import bringing_in
from ebbtide.moves.move import Call


class MappedFight(Struct, frozen=True):
    layout: str
    encounter: Encounter


class Adventure(Struct, frozen=True):
    """The first of its `notes` is the plan. `items` are those of the catalogue that are found and not sold."""

    name: str
    game: str
    pitch: str
    items: tuple[str, ...]
    shop: Shop
    clocks: tuple[Clock, ...]
    enemies: tuple[Enemy, ...]
    fights: tuple[MappedFight, ...]
    notes: tuple[Note, ...]


@cache
def adventure_for(game: GameKey) -> Adventure:
    return msgspec.convert(read_sample(f"adventures/{game}"), Adventure)


def adding_adventure(state: State, adventure: Adventure, first: Call | None = None) -> Call:
    """Return the move that adds it, along with what the move `first` adds, such as a party.

    The plan is the campaign's last entity afterwards. What has a name that is taken gets a number, and links follow.
    """
    now = after(state, first) if first else state
    taken = [one.name for one in (*state.notes.values(), *Directory(now).others())]
    found = [one for one in item_catalogue.items(now) if one.name in adventure.items]
    shop = replace(adventure.shop, name=unused_name(adventure.shop.name, taken))
    now = after(now, item_catalogue.adding(now, shop, *found))
    written: list[Entity] = [replace(adventure.shop, id=max(now.shops))]

    known = {caseless(one.name) for one in now.enemies.values()}
    now = _with_new(now, (one for one in adventure.enemies if caseless(one.name) not in known))
    enemies = {one.id: one for one in (*starter_enemies(), *adventure.enemies)}
    maps, fight_ids = {one.name: one for one in layouts()}, {0: 0}
    for fight in adventure.fights:
        encounter = laid_out(fight.encounter, maps[fight.layout])
        ready = for_the_party(now, replace(encounter, name=unused_name(encounter.name, taken)), enemies, gentle=True)
        now = after(now, sized(now, ready).adding(now))
        fight_ids[encounter.id] = now.last_id
        written.append(replace(now.encounters[now.last_id], name=encounter.name))

    folder = unused_name(adventure.name, taken)
    clocks = [replace(one, encounter=fight_ids[one.encounter]) for one in adventure.clocks]
    story: list[Entity] = [*clocks, *(replace(one, folder=folder) for one in reversed(adventure.notes))]
    written += (replace(one, id=key) for key, one in enumerate(story, now.last_id + 1))
    now = _with_new(now, (replace(one, name=unused_name(one.name, taken)) for one in story))
    now = with_links_kept(_holding(State(now.party), written), now)

    everything = (one for collection in COLLECTIONS.values() for one in getattr(now, collection).values())
    new = sorted((one for one in everything if one.id > state.last_id), key=lambda one: one.id)
    return bringing_in(state, new, f"Add {adventure.name}")


def _with_new(state: State, entities: Iterable[Entity]) -> State:
    numbered = [replace(one, id=key) for key, one in enumerate(entities, state.last_id + 1)]
    return replace(_holding(state, numbered), last_id=state.last_id + len(numbered))


def _holding(state: State, entities: Iterable[Entity]) -> State:
    for one in entities:
        collection = COLLECTIONS[type(one)]
        state = replace(state, **{collection: getattr(state, collection) | {one.id: one}})
    return state

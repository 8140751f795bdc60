"""The players' copy of the story, and of a sheet, a power or anything else that holds the GM's own words."""

from typing import Any, cast

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import caseless
from ebbtide.model.note import Note
from ebbtide.model.power import Condition, Power
from ebbtide.model.recalling import recalled
from ebbtide.model.references import with_clock_renamed
from ebbtide.model.state import State
from ebbtide.rules.registry import registry_of
from ebbtide.views.story.free_text import Holder, reworded
from ebbtide.views.story.handouts import Handout, SharedStory, shared_story

_OPEN_SHEET = (
    *("name", "player", "species", "tier", "hp", "max_hp", "initiative", "attendance", "stats", "items", "purse"),
    *("portrait", "tidal", "dwindle", "powers", "resist", "vulnerable", "immune", "temp_hp"),
)


def players_story(state: State) -> SharedStory:
    """The shared notes and their pictures, without their secrets."""
    return shared_story(state)


def as_if_shared(state: State, note: Note) -> Handout:
    """What handing it out would give them."""
    return SharedStory(state, also=note.id).handout(note.id)


def text_if_shared(state: State, note: Note) -> str:
    """The same, as Markdown."""
    return SharedStory(state, also=note.id).note(note.id).text


def players_character(state: State, character: Character) -> Character:
    """The sheet that its player may have."""
    sheet = {name: getattr(character, name) for name in _OPEN_SHEET}
    return players_copy(state, Character(0, notes=character.notes, **sheet))


def players_copy(state: State, holder: Holder) -> Holder:
    """Return a sheet, contact, power or condition with only the open part of each free text. An enemy's has none."""
    return _players_copy(players_story(state), state.clocks, holder)


def _players_copy(story: SharedStory, clocks: dict[int, Clock], holder: Holder) -> Holder:
    copy: Any = reworded(holder, story.prose)
    if isinstance(copy, Character) and copy.secrets:
        copy = replace(copy, secrets="")
    elif isinstance(copy, Enemy):
        copy = replace(copy, notes="", treasure=tuple(one for one in copy.treasure if not one.is_table))
    elif isinstance(copy, Power | Condition):
        hidden = {caseless(clock.name) for clock in clocks.values() if not clock.shown}
        steps = (*copy.steps, *(copy.expiry if isinstance(copy, Condition) else ()))
        for name in hidden & {caseless(step.clock) for step in steps if step.clock}:
            copy = with_clock_renamed(cast(Any, copy), name, "something")
    return cast(Holder, copy)


def with_players_library(state: State) -> State:
    """Return the campaign with the players' copy of each power and condition."""
    powers, conditions = _players_library(players_story(state), state.clocks, state.powers, state.conditions)
    if powers is state.powers and conditions is state.conditions:
        return state
    return replace(state, powers=powers, conditions=conditions)


@recalled
def _players_library(
    story: SharedStory, clocks: dict[int, Clock], powers: dict[int, Power], conditions: dict[int, Condition]
) -> tuple[dict[int, Power], dict[int, Condition]]:
    """Copy the library. The seats ask after every move, and few moves change it."""
    copies = (
        {key: _players_copy(story, clocks, one) for key, one in powers.items()},
        {key: _players_copy(story, clocks, one) for key, one in conditions.items()},
    )
    return (powers, conditions) if copies == (powers, conditions) else copies


def open_threads_for_players(state: State) -> list[str]:
    """Those of the games are about the characters' own sheets. A fight's would name its encounter."""
    return [thread for game in registry_of(state).games for thread in game.open_threads(state)]

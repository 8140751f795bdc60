"""Scenes, game sessions and rests."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ebbtide.engine import rests
from ebbtide.model.names import listed
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Game, Rest
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Pick, Text, flag
from ebbtide.refusal import Refusal
from ebbtide.rules.common.attendance import set_attendance
from ebbtide.rules.common.clocks import tick_each
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import ANY_NUMBER, CHARACTERS, characters

MOVES = Moves("Time")


def end_scene(table: MoveContext, keep_readied: bool = False) -> None:
    """Clear what lasts a scene. With `keep_readied`, an Aim or a condition from just before a fight is there for it."""
    with playing(table) as host:
        rests.end_scene(host.scene, keep_readied)
    for game in table.games:
        game.scene_ends(table)


def begin_scene(table: MoveContext, number: int, name: str = "") -> None:
    """The first scene of a game session ticks no clock, since they wait from one to the next."""
    table.edit_party(scene=number, scene_name=name, looted=False)
    if number > 1:
        tick_each(table, "scene")


def between_fights(table: MoveContext) -> None:
    if table.state.fight:
        raise Refusal(f"{table.state.fight.name} is still running. End it first.")


@MOVES.add("new scene", "New scene", Text(name="name", label="Its name", optional=True), ready=between_fights)
def new_scene(table: MoveContext, name: str = "") -> None:
    table.title = "New scene"
    end_scene(table)
    number = table.party.scene + 1
    table.say(0, f"Scene {number} begins: {name}." if name else f"Scene {number} begins.")
    begin_scene(table, number, name)


@MOVES.add(
    "name scene",
    "Name the scene",
    Text(name="name", label="What is it called?", default=""),
    group="Story",
    yields=True,
)
def name_scene(table: MoveContext, name: str) -> None:
    table.edit_party(scene_name=name)
    table.say(0, f"Scene {table.party.scene} {f'is called {name}' if name else 'has no name'}.")


@MOVES.add(
    "new session",
    "New game session",
    Pick(
        name="attending",
        keyword="with",
        label="With",
        options=characters,
        noun="character",
        many=ANY_NUMBER,
        optional=True,
    ),
    aliases=("new game session",),
)
def new_session(table: MoveContext, attending: tuple[int, ...] | None = None) -> None:
    """A fight that was left running goes on, and so does its scene. After nothing but prep, this is the first."""
    table.title = "New game session"
    table.edit_party(session=table.party.session_played + 1, preparing=False)
    table.say(0, f"Game session {table.party.session} begins.")
    for character in table.state.roster if attending is not None else ():
        if character.id in (attending or ()):
            set_attendance(table, character.id, "present")
        elif character.attendance == "present":
            set_attendance(table, character.id, "absent")
    if table.state.fight is None:
        end_scene(table)
        begin_scene(table, 1)
    for game in table.games:
        game.session_starts(table)
    for thread in open_threads(table.state, table.games):
        table.say(0, f"Still open: {thread}")


def open_threads(state: State, games: Sequence[Game]) -> Iterator[str]:
    if state.fight:
        yield f"{state.fight.name} is in round {state.fight.round}."
    for _, paused in sorted(state.party.paused.items()):
        yield f"{paused.fight.name} is paused in round {paused.fight.round}."
    for game in games:
        yield from game.open_threads(state)


def _rest(table: MoveContext, rest: Rest, who: tuple[int, ...], heal: bool) -> None:
    resting = who or tuple(character.id for character in table.state.present)
    if not resting:
        raise Refusal("Nobody is present to rest.")
    table.title = f"{rest.title()} Rest" + (
        f" for {listed(table[one].name for one in who)}" if 0 < len(who) < 3 else ""
    )
    with playing(table) as host:
        for one in resting:
            rests.rest(host.scene, host[one], rest == "long", heal)
    for one in resting:
        for game in table.games:
            game.after_rest(table, one, rest)
    tick_each(table, "rest")


_RESTING = replace(CHARACTERS, optional=True)
_HEAL = flag("heal", "Also heal")


@MOVES.add("short rest", "Short Rest", _HEAL, actor=_RESTING)
def short_rest(table: MoveContext, who: tuple[int, ...] = (), heal: bool = False) -> None:
    _rest(table, "short", who, heal)


@MOVES.add("long rest", "Long Rest", _HEAL, actor=_RESTING)
def long_rest(table: MoveContext, who: tuple[int, ...] = (), heal: bool = False) -> None:
    _rest(table, "long", who, heal)

"""The moves that make, change and tick clocks and challenges."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.clock import FEWEST_SEGMENTS, MOST_CHECKS, MOST_SEGMENTS, Beat, Clock
from ebbtide.model.names import one_named
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick, Text, among, flag, kept_while
from ebbtide.moves.questions import Option
from ebbtide.narration.clocks import standing_in_words
from ebbtide.refusal import Refusal
from ebbtide.rules.common.clock_lines import ClockName, ClockSize, ClockText, Segments
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.library_links import follow_rename

MOVES = Moves("Clocks")


@kept_while("clocks")
def _clocks(state: State, args: Args) -> list[Option]:
    return [Option(key, clock.name, standing_in_words(clock)) for key, clock in sorted(state.clocks.items())]


@kept_while("clocks")
def _challenges(state: State, args: Args) -> list[Option]:
    return [
        Option(key, one.name, standing_in_words(one), "" if one.outcome == "open" else _finished(one))
        for key, one in sorted(state.clocks.items())
        if one.is_challenge
    ]


@kept_while("powers")
def _powers(state: State, args: Args) -> list[Option]:
    return [Option(0, "Nothing"), *(Option(key, one.name) for key, one in sorted(state.powers.items()))]


@kept_while("encounters")
def _encounters(state: State, args: Args) -> list[Option]:
    return [Option(0, "Nothing"), *(Option(key, one.name) for key, one in sorted(state.encounters.items()))]


def _finished(challenge: Clock) -> str:
    return f"{challenge.name} is already {challenge.outcome}, and takes no more checks."


def _named(state: State, name: str) -> Clock | None:
    return one_named(name, state.clocks.values(), lambda clock: clock.name)


def _is_new(state: State, args: Args) -> bool:
    return not args.keys() & {"remove", "reset", "rename"} and _named(state, args.get("name", "")) is None


def _is_known(state: State, args: Args) -> bool:
    return not _is_new(state, args)


FOR_CHALLENGE = Pick(
    name="challenge", keyword="for", label="For", options=_challenges, noun="challenge", optional=True, yields=True
)
_NAME = ClockName(name="name", label="What is it called?", suggestions=_clocks)
_SETTINGS = (
    flag("shown", "The players see it"),
    replace(flag("hidden", "Hide it"), applies=_is_known),
    ClockText(name="text", keyword="says", label="When it fills, it says", most=limits.LINE, optional=True),
    Pick(name="power", keyword="casts", label="It casts", options=_powers, noun="power", optional=True),
    Pick(name="encounter", keyword="starts", label="It offers", options=_encounters, noun="encounter", optional=True),
    Text(name="rename", keyword="rename", label="Its new name", optional=True, applies=_is_known),
    replace(flag("reset", "Empty it"), applies=_is_known),
    replace(flag("remove", "Remove it"), applies=_is_known),
)


@MOVES.add(
    "clock",
    "Set a clock",
    _NAME,
    ClockSize(
        name="size", label="How many segments?", least=FEWEST_SEGMENTS, most=MOST_SEGMENTS, default=6, applies=_is_new
    ),
    Pick(
        name="each",
        keyword="each",
        also=("every",),
        label="It ticks each",
        options=among("round", "scene", "rest", "never"),
        noun="beat (round, scene, rest or never)",
        optional=True,
    ),
    *_SETTINGS,
    yields=True,
)
def set_clock(table: MoveContext, name: str, **settings: Any) -> None:
    """It is made if it is new."""
    if settings.get("each") == "never":
        settings["each"] = ""
    _set(table, name, False, **settings)


@MOVES.add(
    "challenge",
    "Set a challenge",
    _NAME,
    ClockSize(name="size", label="How many successes win it?", least=1, most=MOST_CHECKS, default=4, applies=_is_new),
    ClockSize(
        name="lost_at",
        keyword="before",
        label="How many failures lose it?",
        least=1,
        most=MOST_CHECKS,
        default=3,
        applies=_is_new,
    ),
    *_SETTINGS,
    yields=True,
)
def set_challenge(table: MoveContext, name: str, **settings: Any) -> None:
    """It is made if it is new."""
    _set(table, name, True, **settings)


def _set(
    table: MoveContext,
    name: str,
    is_challenge: bool,
    shown: bool = False,
    hidden: bool = False,
    remove: bool = False,
    reset: bool = False,
    rename: str = "",
    **fields: Any,
) -> None:
    kind, known = "challenge" if is_challenge else "clock", _named(table.state, name)
    if shown and hidden:
        raise Refusal(f"A {kind} is shown or hidden, and not both.")
    if known is None and (remove or reset or rename):
        raise Refusal(f"There is no {kind} called '{name[:60]}'.")
    if known and remove:
        table.remove(known)
        table.say(0, f"{known.name} is removed.")
        return
    if known and known.is_challenge != is_challenge and fields.keys() & {"size", "lost_at"}:
        raise Refusal(
            f"{known.name} is already a {'challenge' if known.is_challenge else 'clock'}. Choose another name."
        )
    if rename and _named(table.state, rename) not in (None, known):
        raise Refusal(f"One of the clocks is already called {rename}.")
    if reset:
        fields |= {"filled": 0, "failures": 0}
    clock = replace(known or Clock(table.new_id(), name), **fields)
    clock = replace(clock, name=rename or clock.name, shown=shown or (clock.shown and not hidden)).fitted()
    if known:
        follow_rename(table, known, clock.name)
    table.put(clock)
    table.title = f"Set {clock.name}"
    if known and known.name != clock.name:
        table.say(0, f"{known.name} is now called {clock.name}.")
    table.say(0, f"{clock.name} stands at {standing_in_words(clock)}.", " · ".join(_settings(table.state, clock)))


def _settings(state: State, clock: Clock) -> Iterator[str]:
    yield "The players see it" if clock.shown else "Hidden from the players"
    if clock.each:
        yield f"ticks each {clock.each}"
    if power := state.powers.get(clock.power):
        yield f"casts {power.name}"
    if encounter := state.encounters.get(clock.encounter):
        yield f"starts {encounter.name}"


@MOVES.add(
    "tick",
    "Tick a clock",
    Pick(name="key", label="Which clock?", options=_clocks, noun="clock", none="There is no clock. Set one first."),
    Segments(name="by", label="Segments", least=-limits.NUMBER, optional=True),
    replace(
        flag("failure", "A failure"),
        applies=lambda state, args: args.get("key") in state.clocks and state.clocks[args["key"]].is_challenge,
    ),
    yields=True,
)
def tick(table: MoveContext, key: int, by: int = 1, failure: bool = False) -> None:
    """On a challenge it counts successes, or failures, by the GM's own hand."""
    clock = table.state.clocks[key]
    if failure and not clock.is_challenge:
        raise Refusal(f"{clock.name} is a clock, and only a challenge counts failures.")
    if clock.is_challenge and clock.outcome != "open" and by > 0:
        raise Refusal(_finished(clock))
    table.title = f"Tick {clock.name}"
    with playing(table) as host:
        host.advance(key, 0 if failure else by, by if failure else 0)
    if table.state.clocks[key] == clock and not table.told:
        table.say(0, f"{clock.name} stays at {standing_in_words(clock)}.")


def count_check(table: MoveContext, challenge: int, succeeds: bool, who: int = 0, against: int | None = None) -> None:
    """Count a check toward the challenge that it was made for, if any. A group's check has no `who`."""
    if not challenge:
        return
    if against:
        table.put(replace(table.state.clocks[challenge], against=against))
    with playing(table) as host:
        host.advance(challenge, int(succeeds), int(not succeeds), who)


def tick_each(table: MoveContext, beat: Beat) -> None:
    """Tick the clocks that go by themselves at this beat."""
    if any(clock.each == beat for clock in table.state.clocks.values()):
        with playing(table) as host:
            host.tick_each(beat)

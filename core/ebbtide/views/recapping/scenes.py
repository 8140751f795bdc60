"""A game session told scene by scene, from each move's changes and events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ebbtide.model.clock import Clock
from ebbtide.model.entry import Entry
from ebbtide.model.purse import Purse, added, described
from ebbtide.model.state import State
from ebbtide.model.visible import visible_goods
from ebbtide.narration.clocks import standing_in_words
from ebbtide.rules.registry import open_threads
from ebbtide.views.player_copies import open_threads_for_players
from ebbtide.views.recap import GMS_NOTES, OPEN_THREADS, Part, Recap
from ebbtide.views.recapping.fights import Battle, battle_in_words, follow_fight, note_lows
from ebbtide.views.recapping.sheets import Totals, changed_characters, goods_found, sheet_lines
from ebbtide.views.recapping.story import StoryLines

# A move, with the campaign before it and after.
Step = tuple[State, Entry, State]
# The players get only what they were shown. A draft adds what they may well know, for the GM to look over.
Telling = Literal["players", "draft", "gm"]


@dataclass
class _Scene:
    """`clocks` has each clock that moved, as the scene left it. All that is `found` is told where it began."""

    name: str = ""
    happened: list[str | Battle] = field(default_factory=list)
    found: Purse = field(default_factory=dict)
    found_at: int = 0
    clocks: dict[int, Clock] = field(default_factory=dict)


def recap(session: int, steps: Iterable[Step], ending: State, now: State, telling: Telling) -> Recap:
    """`steps` are the game session's moves that stand, oldest first, and `ending` is the campaign after them."""
    scenes: dict[int, _Scene] = {}
    battles: dict[int, Battle] = {}
    totals, story, as_seen = Totals(), StoryLines(now, for_players=telling == "players"), telling != "gm"
    for before, entry, after in steps:
        scene = scenes.setdefault(after.party.scene, _Scene())
        scene.name = after.party.scene_name
        known = len(battles)
        if battle := follow_fight(battles, before, after, as_seen):
            note_lows(battle, entry, changed_characters(before, after))
        scene.happened += [*battles.values()][known:]
        scene.happened += story.lines_of(before, entry, after)
        _follow_clocks(scene, entry, after)
        # Before the first game session, the sheets are only being filled in.
        if entry.session:
            scene.happened += sheet_lines(before, entry, after, in_a_fight=battle is not None)
            if not scene.found:
                scene.found_at = len(scene.happened)
            scene.found = added(scene.found, goods_found(before, entry, after))
            totals.add(before, entry, after)
    told: dict[str, Iterable[str]] = {}
    for number, scene in scenes.items():
        heading = f"Scene {number}: {scene.name}" if scene.name and telling != "players" else f"Scene {number}"
        told[heading] = [line for line in _lines(scene, ending, now, as_seen) if line not in story.unticked]
    moved = (one for scene in scenes.values() for one in scene.clocks.values())
    hidden = {(one.id, one.outcome): one for one in moved if not _is_shown(one, now)}.values()
    untold = totals.without_debts_told(ending)
    told |= {
        "Levels and XP": totals.growth(ending),
        "What dwindled": totals.dwindled(ending),
        "Debts": totals.debts(ending),
        OPEN_THREADS: open_threads_for_players(untold) if as_seen else open_threads(untold),
        GMS_NOTES: [*story.for_the_gm(), *map(_clock, hidden)] if telling != "players" else (),
    }
    parts = (Part(heading, tuple(lines)) for heading, lines in told.items())
    return Recap(now.party.name, session, tuple(part for part in parts if part.lines))


def _lines(scene: _Scene, ending: State, now: State, as_seen: bool) -> Iterator[str]:
    happened = scene.happened.copy()
    if gained := {name: count for name, count in visible_goods(ending, scene.found).items() if count > 0}:
        happened.insert(scene.found_at, f"The party found {described(gained)}.")
    for one in happened:
        yield from battle_in_words(one, as_seen) if isinstance(one, Battle) else (one,)
    yield from (_clock(one) for one in scene.clocks.values() if _is_shown(one, now))


def _follow_clocks(scene: _Scene, entry: Entry, after: State) -> None:
    """Note each clock that the move ticked, and any later change to it. One that is emptied for reuse still filled."""
    ticked = [event.dial.id for event in entry.events if event.dial]
    for key in (*scene.clocks, *ticked):
        clock = after.clocks.get(key)
        if clock and (key in ticked or clock.outcome != "open" or scene.clocks[key].outcome == "open"):
            scene.clocks[key] = clock


def _is_shown(clock: Clock, now: State) -> bool:
    """Say whether the players saw it stand so. One that is hidden again takes its past with it."""
    return clock.shown and now.clocks.get(clock.id, clock).shown


def _clock(clock: Clock) -> str:
    if clock.outcome == "open":
        return f"{clock.name} stood at {standing_in_words(clock)}."
    if clock.is_challenge:
        return f"The party {clock.outcome} the challenge {clock.name}."
    return f"The clock {clock.name} filled."

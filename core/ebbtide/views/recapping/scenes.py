"""A game session told scene by scene, from each move's changes and events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ebbtide.model.entry import Entry
from ebbtide.model.event import Event
from ebbtide.model.purse import Purse, added, described
from ebbtide.model.state import State
from ebbtide.model.visible import visible_goods
from ebbtide.narration.clocks import standing_in_words
from ebbtide.rules.registry import open_threads
from ebbtide.views.player_view import open_threads_for_players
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
    """`clocks` has the last event of each clock that moved, by its id."""

    name: str = ""
    happened: list[str | Battle] = field(default_factory=list)
    found: Purse = field(default_factory=dict)
    clocks: dict[int, Event] = field(default_factory=dict)


def recap(session: int, steps: Iterable[Step], ending: State, now: State, telling: Telling) -> Recap:
    """`steps` are the game session's moves that stand, oldest first, and `ending` is the campaign after them."""
    scenes: dict[int, _Scene] = {}
    battles: dict[int, Battle] = {}
    totals, story, as_seen = Totals(), StoryLines(now, for_players=telling == "players"), telling != "gm"
    for before, entry, after in steps:
        scene = scenes.setdefault(after.party.scene, _Scene())
        # A fight begins a scene of its own, which is still the one that the GM named.
        is_a_fight = after.fight is not None and before.fight is None
        scene.name = after.party.scene_name or (before.party.scene_name if is_a_fight else scene.name)
        known = len(battles)
        if battle := follow_fight(battles, before, after, as_seen):
            note_lows(battle, entry, changed_characters(before, after))
        scene.happened += [*battles.values()][known:]
        scene.happened += story.lines_of(before, entry, after)
        scene.clocks |= {event.dial.id: event for event in entry.events if event.dial}
        # Before the first game session, the sheets are only being filled in.
        if entry.session:
            scene.happened += sheet_lines(before, entry, after, in_a_fight=battle is not None)
            scene.found = added(scene.found, goods_found(before, entry, after))
            totals.add(before, entry, after)
    told: dict[str, Iterable[str]] = {}
    for number, scene in scenes.items():
        heading = f"Scene {number}: {scene.name}" if scene.name and telling != "players" else f"Scene {number}"
        told[heading] = [line for line in _lines(scene, ending, now, as_seen) if line not in story.unticked]
    hidden = (one for scene in scenes.values() for one in scene.clocks.values() if not _is_shown(one, now))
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
    for one in scene.happened:
        yield from battle_in_words(one, as_seen) if isinstance(one, Battle) else (one,)
    yield from (_clock(event) for event in scene.clocks.values() if _is_shown(event, now))
    if gained := {name: count for name, count in visible_goods(ending, scene.found).items() if count > 0}:
        yield f"The party found {described(gained)}."


def _is_shown(event: Event, now: State) -> bool:
    """Say whether the players saw a clock move. One that is hidden again takes its past with it."""
    assert event.dial
    return event.dial.shown and (event.dial.id not in now.clocks or now.clocks[event.dial.id].shown)


def _clock(event: Event) -> str:
    assert event.dial
    if event.outcome == "full":
        return f"The clock {event.what} filled."
    if event.outcome in ("won", "lost"):
        return f"The party {event.outcome} the challenge {event.what}."
    return f"{event.what} stood at {standing_in_words(event.dial)}."

"""What the player screen, the television and the phones show of the table: the order, the party and the results.

Each field is copied in by name, so whatever is added to the campaign later is secret until it is added here. No log
line is copied, since the log is worded for the GM, and no id, since ids count the hidden too.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.loading.standing import visible_effects
from ebbtide.model.character import Character, Points, Pool
from ebbtide.model.entry import Entry, LogLine
from ebbtide.model.event import Event
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.holdings import Holdings, counts_of
from ebbtide.model.library import library_of
from ebbtide.model.note import Attachment
from ebbtide.model.purse import added
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_goods
from ebbtide.narration.audience import UNSEEN, Players
from ebbtide.narration.narrator import narrate_for
from ebbtide.views.chips import TEMP_HP, effect_chips, passing_chips
from ebbtide.views.clocks import ClockFace, shown_clocks
from ebbtide.views.fight import portrait_of_foe
from ebbtide.views.lowered_hp import with_lowered_hp
from ebbtide.views.player_copies import players_copy, players_story, with_players_library
from ebbtide.views.player_sight import health_in_words, known_weaknesses, met, without_the_unseen
from ebbtide.views.registry import views_of
from ebbtide.views.results import gathered
from ebbtide.views.shop_front import shop_front
from ebbtide.views.story.blocks import Block
from ebbtide.views.story.handouts import Handout

Goods = tuple[tuple[str, int], ...]
MOST_RESULTS = 20


class Mark(Struct, frozen=True):
    """An effect, a wind-up or temporary HP. It is as a `Chip` has it, but its `aside` names nobody who is hidden."""

    name: str
    condition: bool
    harms: bool = False
    motif: str = ""
    helps: bool = True
    aside: str = ""


class Hero(Struct, frozen=True):
    """`dice` pairs each resource that they have with its die, or with `spent`. `trauma` is its filled boxes."""

    name: str
    hp: Points
    pools: tuple[tuple[Pool, Points], ...]
    dice: tuple[tuple[str, str], ...]
    marks: tuple[Mark, ...]
    up: bool
    trauma: tuple[int, ...] | None = None
    portrait: str = ""
    tint: int = 0


class Turn(Struct, frozen=True):
    """One place in the order. `health` is in words."""

    name: str
    side: Literal["party", "ally", "enemy"]
    health: str
    standing: bool
    marks: tuple[Mark, ...]
    weaknesses: tuple[str, ...]
    up: bool
    portrait: str = ""


class OpenResult(Struct, frozen=True):
    """Something that happened, as the players may know it: its outcome in `text`, and the dice and sums in `detail`.

    It is `about` these characters, and `is_latest` if it is of the last move that had any. Where a player's roll
    decided it, `dice` has the sides and face of each die. The first of each move `starts_move`.
    """

    text: str
    detail: str = ""
    about: tuple[str, ...] = ()
    is_latest: bool = False
    dice: tuple[tuple[int, int], ...] = ()
    roll: Literal["", "good", "bad"] = ""
    starts_move: bool = False


class PlayerView(Struct, frozen=True):
    """`round` is 0 between fights. `results` are this game session's last, oldest first; `loot` is this scene's.

    `showing` is what the GM has put on the player screen. While the turn is that of someone who has left or hidden,
    nobody is up, and `next` names who follows.
    """

    campaign: str
    session: int
    round: int
    order: tuple[Turn, ...]
    party: tuple[Hero, ...]
    results: tuple[OpenResult, ...]
    loot: Goods
    stash: Goods
    showing: Handout | None = None
    next: str = ""
    clocks: tuple[ClockFace, ...] = ()

    @property
    def latest(self) -> tuple[OpenResult, ...]:
        return tuple(one for one in self.results if one.is_latest)


def player_view(state: State, recent: Sequence[Entry] = ()) -> PlayerView:
    """`recent` are the last entries that are not undone, newest first."""
    state = without_the_unseen(state)
    fight = state.fight
    current = fight.current if fight else None
    up = current.who if current and not current.gone else 0
    recent = [one for one in recent if one.session == state.party.session]
    order = _order(state, fight) if fight else ()
    return PlayerView(
        state.party.name,
        state.party.session,
        fight.round if fight else 0,
        order,
        tuple(_hero(state, character, character.id == up) for character in state.in_play),
        _results(state, recent),
        _loot(state, [one for one in recent if not fight or one.fight == fight.id]),
        tuple(visible_goods(state, state.party.goods).items()),
        showing=showing(state),
        clocks=shown_clocks(state),
        next=_next(state, fight) if fight and not any(turn.up for turn in order) else "",
    )


def _marks(state: State, combatant: Combatant) -> tuple[Mark, ...]:
    """Help against an enemy would tell that it is there."""
    hidden = {foe.id for foe in state.fight.foes.values() if foe.hidden} if state.fight and combatant.effects else ()
    effects = (effect for effect in visible_effects(state, combatant) if effect.target not in hidden)
    chips = {chip.key: chip for chip in effect_chips(state, combatant)}
    marks = list(_passing_marks(state, combatant))
    for effect in effects:
        chip, source = chips[effect.key], _name_known(state, effect.source) if chips[effect.key].source else ""
        aside = f"from {source}" if source else ""
        marks.append(Mark(effect.chip, effect.kind == "condition", chip.harms, chip.motif, chip.helps, aside))
    return tuple(marks)


def _passing_marks(state: State, combatant: Combatant) -> Iterator[Mark]:
    """How many temporary HP a foe has is the GM's to know, as its HP are."""
    for chip in passing_chips(state, combatant):
        if chip.motif != TEMP_HP:
            yield Mark(chip.text, False, False, chip.motif, chip.helps, chip.aside)
        else:
            yield Mark(f"{chip.text} temp HP" if isinstance(combatant, Character) else "Temp HP", False, False, TEMP_HP)


def _name_known(state: State, who: int) -> str:
    """Return what the players call someone, or nothing if they cannot see them."""
    one = state.characters.get(who) or met(state).get(who)
    return one.name if one else ""


def _hero(state: State, character: Character, up: bool) -> Hero:
    games = views_of(state)
    pools = tuple(pool for game in games for pool in game.open_pools(character))
    dice = tuple(die for game in games for die in game.open_dice(character))
    trauma = next((boxes for game in games if (boxes := game.open_trauma(character)) is not None), None)
    hp = Points(character.hp, with_lowered_hp(state, character).max_hp)
    marks = _marks(state, character)
    return Hero(character.name, hp, pools, dice, marks, up, trauma, character.portrait, character.tint)


def _order(state: State, fight: Fight) -> tuple[Turn, ...]:
    seen, turns = met(state), []
    for place in fight.lineup:
        one, up = state.find(place.who), place.id == fight.turn
        if isinstance(one, Character):
            turns.append(Turn(one.name, "party", "" if one.hp else "Down", one.hp > 0, _marks(state, one), (), up))
        elif isinstance(one, Foe) and one.id in seen:
            side: Literal["ally", "enemy"] = "ally" if one.ally else "enemy"
            name, known = seen[one.id].name, known_weaknesses(fight, one)
            health, portrait = health_in_words(one), portrait_of_foe(state, one)
            turns.append(Turn(name, side, health, one.hp > 0, _marks(state, one), known, up, portrait))
    return tuple(turns)


def _next(state: State, fight: Fight) -> str:
    names = {key: one.name for key, one in met(state).items() if not one.defeated}
    names |= {one.id: one.name for one in state.in_play if one.hp}
    coming = sorted((place for place in fight.lineup if place.who in names), key=lambda one: one.ended >= fight.round)
    return names[coming[0].who] if coming else ""


def showing(state: State) -> Handout | None:
    """What the GM has put on the player screen. A handout stands in front of the shop."""
    shown = state.shown
    if not shown and state.party.shop_shown and (shop := state.shops.get(state.party.shop)):
        listed = filter(None, (library_of(state).item(ware.name) for ware in shop.wares))
        known = replace(with_players_library(state), items={one.id: players_copy(state, one) for one in listed})
        return shop_front(known, players_copy(state, shop))
    if isinstance(shown, Attachment):
        return Handout("", (Block("picture", label=shown.digest),))
    story = players_story(state)
    return story.handout(shown.id) if shown and shown.id in story.titles else None


def _results(state: State, recent: Sequence[Entry]) -> tuple[OpenResult, ...]:
    hidden = {foe.id for foe in state.foes if foe.hidden}
    names = {key: one.name for key, one in met(state).items()}
    hidden_clocks = {key for key, clock in state.clocks.items() if not clock.shown}
    hidden_zones = {zone.name for zone in state.fight.encounter.zones if zone.hidden} if state.fight else ()
    players = Players(state.characters, hidden, names, players_story(state).prose, hidden_clocks, hidden_zones)
    results: list[OpenResult] = []
    for entry in recent:
        if len(results) >= MOST_RESULTS:
            break
        if not entry.reversed:
            # What came before this fight is no longer news.
            is_latest = not results and (state.fight is None or entry.fight == state.fight.id)
            told = _told(narrate_for(players, entry.events), is_latest)
            results[:0] = (replace(one, starts_move=not at) for at, one in enumerate(told))
    return tuple(results[-MOST_RESULTS:])


def _told(lines: Iterable[tuple[LogLine, list[Event]]], is_latest: bool) -> Iterator[OpenResult]:
    for _, run in groupby(lines, lambda pair: (pair[0].text, pair[0].detail)):
        alike = list(run)
        if len(merged := list(gathered(line for line, _ in alike))) < len(alike):
            alike = [(merged[0], [event for _, events in alike for event in events])]
        yield from (_result(line, events, is_latest) for line, events in alike)


def _result(line: LogLine, events: Sequence[Event], is_latest: bool) -> OpenResult:
    actors = (one for event in events for one in (event.who, event.other, *event.targets))
    about = tuple(dict.fromkeys(one.name for one in actors if one and one.side == "character"))
    text = f"{line.who.capitalize() if line.who == UNSEEN else line.who} {line.text}".strip()
    result = OpenResult(text, line.detail, about, is_latest)
    if rolled := next((event.rolled for event in events if event.rolled and event.rolled.faces), None):
        dice = tuple(zip(rolled.sides or (20,), rolled.faces, strict=False))
        verdict = "" if rolled.against is None else "bad" if rolled.outcome == "failure" else "good"
        return replace(result, dice=dice, roll=verdict)
    return result


def _loot(state: State, recent: Sequence[Entry]) -> Goods:
    entry = next((entry for entry in recent if entry.move == "loot"), None) if state.party.looted else None
    found: dict[str, int] = {}
    for change in entry.changes if entry else ():
        if change.path[-2:-1] in (("stash",), ("purse",)):
            found = added(found, {change.path[-1]: (change.after or 0) - (change.before or 0)})
        elif change.path[-1] == "items" and change.path[0] in ("party", "characters"):
            for things, sign in ((change.after, 1), (change.before, -1)):
                found = added(found, counts_of(msgspec.convert(things, Holdings)), sign)
    return tuple(visible_goods(state, found).items())

"""All that the players may see. The player screen, phones and exports for players draw on this alone.

Each field is copied in by name, so whatever is added to the campaign later is secret until it is added here. No log
line is copied, since the log is worded for the GM, and no id, since ids count the hidden too.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, Literal, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ebbtide.loading.standing import powers_at_hand, visible_effects
from ebbtide.model.character import Character, Points, Pool
from ebbtide.model.clock import Clock
from ebbtide.model.enemy import Enemy
from ebbtide.model.entry import Entry, LogLine
from ebbtide.model.event import Event
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.holdings import Holdings, counts_of
from ebbtide.model.library import library_of
from ebbtide.model.names import caseless
from ebbtide.model.note import Attachment, Note
from ebbtide.model.numbering import kind_and_number
from ebbtide.model.power import Condition, Power
from ebbtide.model.purse import added
from ebbtide.model.recalling import recalled
from ebbtide.model.references import with_clock_renamed
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_goods
from ebbtide.narration.audience import UNSEEN, Players
from ebbtide.narration.narrator import narrate_for
from ebbtide.rules.registry import registry_of
from ebbtide.views.chips import TEMP_HP, effect_chips, passing_chips
from ebbtide.views.clocks import ClockFace, shown_clocks
from ebbtide.views.fight import portrait_of_foe
from ebbtide.views.lowered_hp import with_lowered_hp
from ebbtide.views.registry import views_of
from ebbtide.views.results import gathered
from ebbtide.views.shop_front import shop_front
from ebbtide.views.story.blocks import Block
from ebbtide.views.story.free_text import Holder, reworded
from ebbtide.views.story.handouts import Handout, SharedStory, shared_story

Goods = tuple[tuple[str, int], ...]
MOST_RESULTS = 20
_OPEN_SHEET = (
    *("name", "player", "species", "tier", "hp", "max_hp", "initiative", "attendance", "stats", "items", "purse"),
    *("portrait", "tidal", "dwindle", "powers", "resist", "vulnerable", "immune", "temp_hp"),
)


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


class Met(Struct, frozen=True):
    """An enemy or ally that the players can see. `name` is what they know it by, and `kind` that without its number."""

    name: str
    kind: str
    ally: bool
    defeated: bool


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


def players_story(state: State) -> SharedStory:
    """The shared notes and their pictures, without their secrets."""
    return shared_story(state)


def as_if_shared(state: State, note: Note) -> Handout:
    """What handing it out would give them."""
    return SharedStory(state, also=note.id).handout(note.id)


def text_if_shared(state: State, note: Note) -> str:
    """The same, as Markdown."""
    return SharedStory(state, also=note.id).note(note.id).text


def met(state: State) -> dict[int, Met]:
    """The foes that are not hidden, by id, under the GM's names for them.

    A number 1 that is alone in sight goes without it, since it would tell that there is a second.
    """
    if state.fight is None:
        return {}
    foes = [foe for _, foe in sorted(state.fight.foes.items()) if not foe.hidden]
    numbered = {foe.id: kind_and_number(state.fight, foe) for foe in foes}
    alike = Counter([*(kind for kind, _ in numbered.values()), *(character.name for character in state.roster)])
    known = {}
    for foe in foes:
        kind, number = numbered[foe.id]
        known[foe.id] = Met(kind if number == alike[kind] == 1 else foe.name, kind, foe.ally, not foe.hp)
    return known


def known_enemies(state: State, but: Collection[int] = ()) -> dict[str, tuple[str, ...]]:
    """Each kind of enemy in sight, with the vulnerabilities that the players have learnt."""
    fight, seen = state.fight, [(key, one) for key, one in met(state).items() if key not in but]
    return {one.kind: _weaknesses(fight, fight.foes[key]) for key, one in seen} if fight else {}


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


def health_in_words(combatant: Combatant) -> str:
    hp, most = combatant.hp, combatant.max_hp
    if not hp:
        return "Down" if isinstance(combatant, Character) else "Defeated"
    return "Unhurt" if hp >= most else "Hurt" if hp * 2 > most else "Badly hurt" if hp * 4 > most else "Near defeat"


def without_the_unseen(state: State) -> State:
    """Return the campaign without the conditions that hidden enemies have given or hold, which would give them away.

    What any foe carries is left out too, and so is what that gives it.
    """
    everyone: list[Combatant] = [*state.characters.values(), *state.foes]
    state = state.with_combatants(
        replace(one, effects=tuple(effect for effect in one.effects if not effect.unseen_giver))
        for one in everyone
        if any(effect.unseen_giver for effect in one.effects)
    )
    if state.fight and state.fight.encounter.zones:
        state = _without_unseen_terrain(state, state.fight)
    state = state.with_combatants(replace(foe, items=()) for foe in state.foes if foe.items)
    # The fallen hold none.
    state = state.with_combatants(replace(foe, hp=0) for foe in state.foes if foe.hidden)
    winding_up = [one for one in state.combatants if one.windups] if state.fight else []
    return state.with_combatants(seen for one in winding_up if (seen := _without_secret_windups(state, one)) != one)


def _without_unseen_terrain(state: State, fight: Fight) -> State:
    """Return it without what hidden zones hold, and what hidden enemies have put on any zone."""
    hidden = {zone.id for zone in fight.encounter.zones if zone.hidden}
    zones = tuple(replace(zone, holds=()) if zone.hidden else zone for zone in fight.encounter.zones)
    terrain = {
        key: replace(one, effects=tuple(effect for effect in one.effects if not effect.unseen_giver))
        for key, one in fight.terrain.items()
        if key not in hidden
    }
    if (zones, terrain) == (fight.encounter.zones, fight.terrain):
        return state
    return replace(state, fight=replace(fight, encounter=replace(fight.encounter, zones=zones), terrain=terrain))


def _without_secret_windups(state: State, one: Combatant) -> Combatant:
    """Return them without the wind-ups of powers that some condition grants, where none of theirs does."""
    granted = {name for condition in state.conditions.values() for name in condition.powers}
    secret = granted - {power.name for power, _ in powers_at_hand(state, one)}
    return replace(one, windups=tuple(windup for windup in one.windups if windup.power not in secret))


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


def _weaknesses(fight: Fight, foe: Foe) -> tuple[str, ...]:
    enemy = fight.bestiary[foe.enemy]
    return tuple(weakness for weakness in enemy.revealed if weakness in enemy.vulnerabilities)


def _order(state: State, fight: Fight) -> tuple[Turn, ...]:
    seen, turns = met(state), []
    for place in fight.lineup:
        one, up = state.find(place.who), place.id == fight.turn
        if isinstance(one, Character):
            turns.append(Turn(one.name, "party", "" if one.hp else "Down", one.hp > 0, _marks(state, one), (), up))
        elif isinstance(one, Foe) and one.id in seen:
            side: Literal["ally", "enemy"] = "ally" if one.ally else "enemy"
            name, known = seen[one.id].name, _weaknesses(fight, one)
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

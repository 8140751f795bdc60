"""All that the players may see. The player screen, phones and exports for players draw on this alone.

Each field is copied in by name, so whatever is added to the campaign later is secret until it is added here. No log
line is copied, since the log is written for the GM, and no id, since ids count the hidden too.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.loading.standing import visible_effects
from ebbtide.model.character import Character, Points, Pool
from ebbtide.model.enemy import Enemy
from ebbtide.model.entry import Entry
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.note import Attachment, Note
from ebbtide.model.numbering import kind_and_number
from ebbtide.model.purse import added
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_goods
from ebbtide.rules.common.engine_dice import INITIATIVE
from ebbtide.rules.registry import registry_of
from ebbtide.views.chips import chips_of
from ebbtide.views.registry import views_of
from ebbtide.views.story.blocks import Block
from ebbtide.views.story.free_text import Holder, reworded
from ebbtide.views.story.handouts import Handout, SharedStory, shared_story

Goods = tuple[tuple[str, int], ...]
_OPEN_SHEET = (
    *("name", "player", "species", "tier", "hp", "max_hp", "initiative", "attendance", "stats", "items", "purse"),
    *("portrait", "tidal", "dwindle", "powers", "resist", "vulnerable", "immune"),
)


class Mark(Struct, frozen=True):
    """An effect. One that is not a `condition` is to its bearer's good. The rest is as a `Chip` has it."""

    name: str
    condition: bool
    harms: bool = False
    motif: str = ""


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


class OpenRoll(Struct, frozen=True):
    """Dice that a player rolled, or the party's roll for loot. `sides` are those of the first die."""

    who: str
    label: str
    faces: tuple[int, ...]
    outcome: str
    sides: int = 0


class Met(Struct, frozen=True):
    """An enemy or ally that the players can see. `name` is what they know it by, and `kind` that without its number."""

    name: str
    kind: str
    ally: bool
    defeated: bool


class PlayerView(Struct, frozen=True):
    """`round` is 0 between fights. `rolls` are those of the last move that had any; `loot` is this scene's.

    `showing` is what the GM has put on the player screen. While the turn is that of someone who has left or hidden,
    nobody is up, and `next` names who follows.
    """

    campaign: str
    session: int
    round: int
    order: tuple[Turn, ...]
    party: tuple[Hero, ...]
    rolls: tuple[OpenRoll, ...]
    loot: Goods
    stash: Goods
    showing: Handout | None = None
    next: str = ""


def player_view(state: State, recent: Sequence[Entry] = ()) -> PlayerView:
    """`recent` are the last entries that are not undone, newest first."""
    state = without_hidden_auras(state)
    fight = state.fight
    current = fight.current if fight else None
    up = current.who if current and not current.gone else 0
    # A roll stays up until the next fight or game session begins.
    recent = [one for one in recent if one.session == state.party.session and (not fight or one.fight == fight.id)]
    order = _order(state, fight) if fight else ()
    return PlayerView(
        state.party.name,
        state.party.session,
        fight.round if fight else 0,
        order,
        tuple(_hero(state, character, character.id == up) for character in state.in_play),
        next(filter(None, (_open_rolls(state, entry) for entry in recent)), ()),
        _loot(state, recent),
        tuple(visible_goods(state, state.party.stash).items()),
        showing=showing(state),
        next=_next(state, fight) if fight and not any(turn.up for turn in order) else "",
    )


def players_story(state: State) -> SharedStory:
    """The shared notes and their pictures, without their secrets."""
    return shared_story(state)


def as_if_shared(state: State, note: Note) -> Handout:
    """What handing it out would give them."""
    return SharedStory(state, also=note.id).handout(note.id)


def shared_titles(state: State) -> dict[int, str]:
    return players_story(state).titles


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
    copy: Any = reworded(holder, players_story(state).prose)
    if isinstance(copy, Character) and copy.secrets:
        copy = replace(copy, secrets="")
    elif isinstance(copy, Enemy):
        copy = replace(copy, notes="")
    return cast(Holder, copy)


def with_players_library(state: State) -> State:
    """Return the campaign with the players' copy of each power and condition."""
    powers = {key: players_copy(state, one) for key, one in state.powers.items()}
    conditions = {key: players_copy(state, one) for key, one in state.conditions.items()}
    if (powers, conditions) == (state.powers, state.conditions):
        return state
    return replace(state, powers=powers, conditions=conditions)


def open_threads_for_players(state: State) -> list[str]:
    """Those of the games are about the characters' own sheets. A fight's would name its encounter."""
    return [thread for game in registry_of(state).games for thread in game.open_threads(state)]


def health_in_words(combatant: Combatant) -> str:
    hp, most = combatant.hp, combatant.max_hp
    if not hp:
        return "Down" if isinstance(combatant, Character) else "Defeated"
    return "Unhurt" if hp >= most else "Hurt" if hp * 2 > most else "Badly hurt" if hp * 4 > most else "Near defeat"


def without_hidden_auras(state: State) -> State:
    """A condition that a hidden enemy holds on others would give it away, and the fallen hold none."""
    fight = state.fight
    if not fight or not (hidden := {key: replace(foe, hp=0) for key, foe in fight.foes.items() if foe.hidden}):
        return state
    return replace(state, fight=replace(fight, foes=fight.foes | hidden))


def _marks(state: State, combatant: Combatant) -> tuple[Mark, ...]:
    """Help against an enemy would tell that it is there."""
    hidden = {foe.id for foe in state.fight.foes.values() if foe.hidden} if state.fight and combatant.effects else ()
    effects = (effect for effect in visible_effects(state, combatant) if effect.target not in hidden)
    chips = {chip.key: chip for chip in chips_of(state, combatant)}
    return tuple(Mark(one.chip, one.kind == "condition", chips[one.key].harms, chips[one.key].motif) for one in effects)


def _hero(state: State, character: Character, up: bool) -> Hero:
    games = views_of(state)
    pools = tuple(pool for game in games for pool in game.open_pools(character))
    dice = tuple(die for game in games for die in game.open_dice(character))
    trauma = next((boxes for game in games if (boxes := game.open_trauma(character)) is not None), None)
    hp = Points(character.hp, character.max_hp)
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
            turns.append(Turn(name, side, health_in_words(one), one.hp > 0, _marks(state, one), known, up))
    return tuple(turns)


def _next(state: State, fight: Fight) -> str:
    names = {key: one.name for key, one in met(state).items() if not one.defeated}
    names |= {one.id: one.name for one in state.in_play if one.hp}
    coming = sorted((place for place in fight.lineup if place.who in names), key=lambda one: one.ended >= fight.round)
    return names[coming[0].who] if coming else ""


def showing(state: State) -> Handout | None:
    """What the GM has put on the player screen."""
    shown = state.shown
    if isinstance(shown, Attachment):
        return Handout("", (Block("picture", label=shown.digest),))
    story = players_story(state)
    return story.handout(shown.id) if shown and shown.id in story.titles else None


def _open_rolls(state: State, entry: Entry) -> tuple[OpenRoll, ...]:
    """An enemy's dice would give away its numbers, and the GM's own are rolled behind the screen.

    Initiative shows as the order.
    """
    return tuple(
        OpenRoll(roller.name if roller else "", throw.label, throw.faces, throw.outcome, _sides(throw.dice))
        for throw in entry.throws
        if throw.label != INITIATIVE
        if (roller := state.characters.get(throw.who)) or (entry.move, throw.label) == ("loot", "Loot")
    )


def _sides(dice: str) -> int:
    return int(found[1]) if (found := re.search(r"d([0-9]+)", dice)) else 0


def _loot(state: State, recent: Sequence[Entry]) -> Goods:
    entry = next((entry for entry in recent if entry.move == "loot"), None) if state.party.looted else None
    found: dict[str, int] = {}
    for change in entry.changes if entry else ():
        if change.path[-2:-1] in (("stash",), ("purse",)):
            found = added(found, {change.path[-1]: (change.after or 0) - (change.before or 0)})
    return tuple(visible_goods(state, found).items())

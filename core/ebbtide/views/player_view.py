"""All that the players may see. The player screen is drawn from this and nothing else.

Each field is copied in by name, so whatever is added to the campaign later is secret until it is added here. No log
line is copied, since the log is written for the GM, and no id, since ids count the hidden too.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.model.character import Character, Points, Pool
from ebbtide.model.entry import Entry
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.purse import added
from ebbtide.model.state import Combatant, State
from ebbtide.model.visible import visible_effects, visible_goods
from ebbtide.views.registry import views_of

Goods = tuple[tuple[str, int], ...]


class Mark(Struct, frozen=True):
    """An effect. One that is not a `condition` is to its bearer's good."""

    name: str
    condition: bool


class Hero(Struct, frozen=True):
    """`dice` pairs each resource that they have with its die, or with `spent`. `trauma` is its filled boxes."""

    name: str
    hp: Points
    pools: tuple[tuple[Pool, Points], ...]
    dice: tuple[tuple[str, str], ...]
    marks: tuple[Mark, ...]
    up: bool
    trauma: tuple[int, ...] | None = None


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
    """Dice that a player rolled, or the party's roll for loot."""

    who: str
    label: str
    faces: tuple[int, ...]
    outcome: str


class PlayerView(Struct, frozen=True):
    """`round` is 0 between fights. `rolls` are those of the last move that had any; `loot` is this scene's."""

    campaign: str
    session: int
    round: int
    order: tuple[Turn, ...]
    party: tuple[Hero, ...]
    rolls: tuple[OpenRoll, ...]
    loot: Goods
    stash: Goods


def player_view(state: State, recent: Sequence[Entry] = ()) -> PlayerView:
    """`recent` are the last entries that are not undone, newest first."""
    state = _without_hidden_auras(state)
    fight = state.fight
    current = fight.current if fight else None
    up = current.who if current and not current.gone else 0
    # A roll stays up until the next fight or game session begins.
    recent = [one for one in recent if one.session == state.party.session and (not fight or one.fight == fight.id)]
    return PlayerView(
        state.party.name,
        state.party.session,
        fight.round if fight else 0,
        _order(state, fight) if fight else (),
        tuple(_hero(state, character, character.id == up) for character in state.in_play),
        next(filter(None, (_open_rolls(state, entry) for entry in recent)), ()),
        _loot(state, recent),
        tuple(visible_goods(state, state.party.stash).items()),
    )


def health_in_words(combatant: Combatant) -> str:
    hp, most = combatant.hp, combatant.max_hp
    if not hp:
        return "Down" if isinstance(combatant, Character) else "Defeated"
    return "Unhurt" if hp >= most else "Hurt" if hp * 2 > most else "Badly hurt" if hp * 4 > most else "Near defeat"


def _without_hidden_auras(state: State) -> State:
    """A condition that a hidden enemy holds on others would give it away, and the fallen hold none."""
    fight = state.fight
    if not fight or not (hidden := {key: replace(foe, hp=0) for key, foe in fight.foes.items() if foe.hidden}):
        return state
    return replace(state, fight=replace(fight, foes=fight.foes | hidden))


def _marks(state: State, combatant: Combatant) -> tuple[Mark, ...]:
    return tuple(Mark(effect.chip, effect.kind == "condition") for effect in visible_effects(state, combatant))


def _hero(state: State, character: Character, up: bool) -> Hero:
    games = views_of(state)
    pools = tuple(pool for game in games for pool in game.open_pools(character))
    dice = tuple(die for game in games for die in game.open_dice(character))
    trauma = next((boxes for game in games if (boxes := game.open_trauma(character)) is not None), None)
    hp = Points(character.hp, character.max_hp)
    return Hero(character.name, hp, pools, dice, _marks(state, character), up, trauma)


def _order(state: State, fight: Fight) -> tuple[Turn, ...]:
    seen = Counter(foe.enemy for foe in fight.foes.values() if not foe.hidden)
    turns = []
    for place in fight.lineup:
        one, up = state.find(place.who), place.id == fight.turn
        if isinstance(one, Character):
            turns.append(Turn(one.name, "party", "" if one.hp else "Down", one.hp > 0, _marks(state, one), (), up))
        elif isinstance(one, Foe) and not one.hidden:
            enemy = fight.bestiary[one.enemy]
            # A lone "Reef Crab 1" would tell of a second.
            name = one.name if seen[one.enemy] > 1 else enemy.name
            known = tuple(weakness for weakness in enemy.revealed if weakness in enemy.vulnerabilities)
            side: Literal["ally", "enemy"] = "ally" if one.ally else "enemy"
            turns.append(Turn(name, side, health_in_words(one), one.hp > 0, _marks(state, one), known, up))
    return tuple(turns)


def _open_rolls(state: State, entry: Entry) -> tuple[OpenRoll, ...]:
    """An enemy's dice would give away its numbers, and the GM's own are rolled behind the screen."""
    return tuple(
        OpenRoll(roller.name if roller else "", throw.label, throw.faces, throw.outcome)
        for throw in entry.throws
        if (roller := state.characters.get(throw.who)) or (entry.move, throw.label) == ("loot", "Loot")
    )


def _loot(state: State, recent: Sequence[Entry]) -> Goods:
    entry = next((entry for entry in recent if entry.move == "loot"), None) if state.party.looted else None
    found: dict[str, int] = {}
    for change in entry.changes if entry else ():
        if change.path[-2:-1] in (("stash",), ("purse",)):
            found = added(found, {change.path[-1]: (change.after or 0) - (change.before or 0)})
    return tuple(visible_goods(state, found).items())

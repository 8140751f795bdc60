"""A recap's fights and close calls. The players' telling knows only the enemies that `player_view` showed them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.entry import Entry
from ebbtide.model.event import Event
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.names import counted, listed
from ebbtide.model.state import State
from ebbtide.narration.audience import UNSEEN
from ebbtide.views.player_sight import Met, met


class _Low(Struct, frozen=True):
    """A character's least HP, and the event of the `blow` that left them there, if one did."""

    hp: int
    most: int
    name: str
    blow: Event | None


@dataclass
class Battle:
    """`foes` are as they were last known, by id. `lowest` is each character's closest call."""

    fight: Fight
    running: bool = True
    foes: dict[int, Met] = field(default_factory=dict)
    lowest: dict[int, _Low] = field(default_factory=dict)
    standing: bool = True


def note_lows(battle: Battle, entry: Entry, pairs: Iterable[tuple[Character, Character]]) -> None:
    """Keep each character's closest call. `pairs` are the characters before the move and after it."""
    for was, one in pairs:
        if one.hp < was.hp and (one.id not in battle.lowest or one.hp < battle.lowest[one.id].hp):
            battle.lowest[one.id] = _Low(one.hp, one.max_hp, one.name, _last_blow(entry, one.id))


def battle_in_words(battle: Battle, players: bool) -> list[str]:
    return [_fight(battle, players), *_close_calls(battle, players)]


def follow_fight(battles: dict[int, Battle], before: State, after: State, players: bool) -> Battle | None:
    if before.fight and (after.fight is None or after.fight.id != before.fight.id):
        ended = _watch(battles, before, before.fight, players)
        ended.running = not (after.party.aftermath and after.party.aftermath.fight == before.fight.id)
    changed = after.fight and (after.fight is not before.fight or after.characters is not before.characters)
    return _watch(battles, after, after.fight, players) if after.fight and changed else None


def _watch(battles: dict[int, Battle], state: State, fight: Fight, players: bool) -> Battle:
    battle = battles.setdefault(fight.id, Battle(fight))
    battle.fight, battle.standing = fight, any(one.hp for one in state.in_play)
    if players:
        # One that hides again is not told of: it may have shown only until the GM got to hiding it.
        gone = {key: foe for key, foe in battle.foes.items() if key not in fight.foes}
        battle.foes = dict(sorted((gone | met(state)).items()))
    else:
        battle.foes |= {key: _as_it_is(fight, foe) for key, foe in fight.foes.items()}
    return battle


def _as_it_is(fight: Fight, foe: Foe) -> Met:
    kind = fight.bestiary[foe.enemy].name + " (hidden)" * foe.hidden
    return Met(foe.name, kind, foe.ally, defeated=not foe.hp)


def _some(foes: Iterable[Met]) -> str:
    kinds = Counter(foe.kind for foe in foes)
    return listed(kind if count == 1 else f"{count} × {kind}" for kind, count in kinds.items())


def _fight(battle: Battle, players: bool) -> str:
    enemies = [foe for foe in battle.foes.values() if not foe.ally]
    allies, fallen = _some(foe for foe in battle.foes.values() if foe.ally), [foe for foe in enemies if foe.defeated]
    sides = f"The party{f', with {allies},' if allies else ''} fought {_some(enemies) or 'an unseen enemy'}"
    rounds = counted(battle.fight.round, "round")
    if battle.running:
        outcome = f". The fight is not over: it stands in round {battle.fight.round}."
    elif not battle.standing:
        outcome = f", and was defeated in {rounds}."
    elif enemies and len(fallen) == len(enemies):
        outcome = f", and won in {rounds}."
    else:
        outcome = f" for {rounds}{f', and defeated {_some(fallen)}' if fallen else ''}."
    return ("" if players else f"{battle.fight.name}: ") + sides + outcome


def _last_blow(entry: Entry, who: int) -> Event | None:
    """Return the last event that cost them HP. One that felled them comes before any that they took while down."""
    blows = [one for one in entry.events if one.kind == "hurt" and one.amount and one.who and one.who.id == who]
    return next((one for one in reversed(blows) if one.outcome == "fell"), blows[-1] if blows else None)


def _culprit(battle: Battle, blow: Event | None, players: bool) -> str:
    """Return who dealt a blow, or the condition that did, or nothing if that is not known."""
    if blow is None:
        return ""
    if blow.other and blow.other.side == "character":
        return blow.other.name
    if blow.other:
        return foe.kind if (foe := battle.foes.get(blow.other.id)) else UNSEEN if players else blow.other.kind
    if blow.hit and blow.hit.is_tick:
        return UNSEEN if players and blow.behind and blow.behind not in battle.foes else blow.what
    return ""


def _close_calls(battle: Battle, players: bool) -> Iterator[str]:
    kinds = {foe.kind for foe in battle.foes.values() if not foe.ally}
    fight = f"in the fight with {kinds.pop()}" if len(kinds) == 1 else "in a fight"
    for low in sorted(battle.lowest.values(), key=lambda low: (low.hp, low.most, low.name)):
        if low.hp * 4 > low.most:
            continue
        culprit = _culprit(battle, low.blow, players)
        by = culprit and (f" against {culprit}" if low.hp else f" to {culprit}")
        where = ("" if culprit else f" {fight}") if players else f" in {battle.fight.name}"
        yield f"{low.name} {f'was down to {low.hp} of {low.most} HP' if low.hp else 'fell'}{by}{where}."

"""A game session told in a few lines: its fights, close calls, loot, forgings, debts and open threads.

It is told from each move's changes and events. The players' telling quotes no line of the log, and knows only the
enemies and handouts that `player_view` showed them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.entry import Entry
from ebbtide.model.event import Event
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.names import counted, listed
from ebbtide.model.purse import Purse, added, described
from ebbtide.model.sessions import session_title
from ebbtide.model.state import State
from ebbtide.model.visible import visible_goods
from ebbtide.narration.audience import UNSEEN
from ebbtide.rules.registry import open_threads
from ebbtide.views.player_view import Met, met, open_threads_for_players, shared_titles
from ebbtide.views.story.blocks import Block, Span
from ebbtide.views.transcript import escaped

# A move, with the campaign before it and after.
Step = tuple[State, Entry, State]
_NOTHING = "Nothing has happened yet."
_FINDS = ("loot", "award")


class Part(Struct, frozen=True):
    heading: str
    lines: tuple[str, ...]


class Recap(Struct, frozen=True):
    campaign: str
    session: int
    parts: tuple[Part, ...]

    @property
    def title(self) -> str:
        return f"{self.campaign}: {session_title(self.session).lower()}"


class _Low(Struct, frozen=True):
    """A character's least HP, and the event of the `blow` that left them there, if one did."""

    hp: int
    most: int
    name: str
    blow: Event | None


@dataclass
class _Battle:
    """`foes` are as they were last known, by id. `lowest` is each character's closest call."""

    fight: Fight
    running: bool = True
    foes: dict[int, Met] = field(default_factory=dict)
    lowest: dict[int, _Low] = field(default_factory=dict)
    standing: bool = True


def recap(session: int, steps: Iterable[Step], ending: State, now: State, players: bool) -> Recap:
    """`steps` are the game session's moves that stand, oldest first, and `ending` is the campaign after them."""
    battles: dict[int, _Battle] = {}
    lines: dict[str, list[str]] = {name: [] for name in ("Close calls", "Loot", "Forgings", "Debts", "People")}
    notes, handouts, found = list[str](), [], Purse()
    titles = shared_titles(now) if players else {key: note.name for key, note in now.notes.items()}
    for before, entry, after in steps:
        battle = _follow_fight(battles, before, after, players)
        pairs = [(was, one) for one in after.roster if (was := before.characters.get(one.id)) and was != one]
        for was, one in pairs:
            if battle and one.hp < was.hp and (one.id not in battle.lowest or one.hp < battle.lowest[one.id].hp):
                battle.lowest[one.id] = _Low(one.hp, one.max_hp, one.name, _last_blow(entry, one.id))
            lines["Close calls"] += _harm(was, one, in_a_fight=battle is not None)
            lines["Debts"] += _debts(was, one) if entry.move not in ("edit", "bring in") else ()
            lines["Forgings"] += _repairs(was, one) if entry.move in ("mission", "unjam") else ()
        if entry.move in _FINDS:
            found = added(found, added(_goods(after), _goods(before), -1))
            lines["Loot"] += [line for was, one in pairs for line in _items(was, one)]
            lines["Loot"] += [f"{entry.lines[0]}"] if entry.move == "award" and not players and entry.lines else []
        elif entry.move == "forge":
            lines["Forgings"] += _forging(before, entry, after)
        elif entry.move == "contact":
            lines["People"] += _contacts(before, after)
        elif entry.move == "handout" and entry.call and entry.call.args.get("key") in titles:
            handouts.append(titles[entry.call.args["key"]])
        elif entry.move == "note" and not players:
            notes += map(str, entry.lines)
    gained = {name: count for name, count in visible_goods(ending, found).items() if count > 0}
    lines["Loot"][:0] = [f"The party found {described(gained)}."] if gained else []
    lines["Close calls"][:0] = [line for one in battles.values() for line in _close_calls(one, players)]
    told = {
        "Fights": [_fight(one, players) for one in battles.values()],
        **lines,
        "Handouts": list(dict.fromkeys(handouts)),
        "The GM's notes": notes,
        "Open threads": open_threads_for_players(ending) if players else open_threads(ending),
    }
    return Recap(now.party.name, session, tuple(Part(name, tuple(said)) for name, said in told.items() if said))


def as_markdown(told: Recap) -> str:
    blocks = [f"# {escaped(told.title)}"]
    for part in told.parts:
        blocks += [f"## {part.heading}", "\n".join(f"- {escaped(line)}" for line in part.lines)]
    return "\n\n".join(blocks if told.parts else [*blocks, _NOTHING]) + "\n"


def as_blocks(told: Recap) -> tuple[Block, ...]:
    """For the window and paper."""
    blocks = [Block("heading", (Span(told.title),), level=1)]
    for part in told.parts:
        blocks.append(Block("heading", (Span(part.heading),), level=2))
        blocks += (Block("item", blocks=(Block("paragraph", (Span(line),)),), label="•") for line in part.lines)
    return tuple(blocks if told.parts else [*blocks, Block("paragraph", (Span(_NOTHING),))])


def _follow_fight(battles: dict[int, _Battle], before: State, after: State, players: bool) -> _Battle | None:
    if before.fight and (after.fight is None or after.fight.id != before.fight.id):
        ended = _watch(battles, before, before.fight, players)
        ended.running = not (after.party.aftermath and after.party.aftermath.fight == before.fight.id)
    changed = after.fight and (after.fight is not before.fight or after.characters is not before.characters)
    return _watch(battles, after, after.fight, players) if after.fight and changed else None


def _watch(battles: dict[int, _Battle], state: State, fight: Fight, players: bool) -> _Battle:
    battle = battles.setdefault(fight.id, _Battle(fight))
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


def _fight(battle: _Battle, players: bool) -> str:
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


def _culprit(battle: _Battle, blow: Event | None, players: bool) -> str:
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


def _close_calls(battle: _Battle, players: bool) -> Iterator[str]:
    kinds = {foe.kind for foe in battle.foes.values() if not foe.ally}
    fight = f"in the fight with {kinds.pop()}" if len(kinds) == 1 else "in a fight"
    for low in sorted(battle.lowest.values(), key=lambda low: (low.hp, low.most, low.name)):
        if low.hp * 4 > low.most:
            continue
        culprit = _culprit(battle, low.blow, players)
        by = culprit and (f" against {culprit}" if low.hp else f" to {culprit}")
        where = ("" if culprit else f" {fight}") if players else f" in {battle.fight.name}"
        yield f"{low.name} {f'was down to {low.hp} of {low.most} HP' if low.hp else 'fell'}{by}{where}."


def _harm(was: Character, one: Character, in_a_fight: bool) -> Iterator[str]:
    if was.hp and not one.hp and not in_a_fight:
        yield f"{one.name} fell."
    if len(one.dwindle.trauma) > len(was.dwindle.trauma):
        yield f"{one.name} took a Trauma."
    if one.attendance == "retired" != was.attendance:
        yield f"{one.name} left the story."


def _goods(state: State) -> Purse:
    held = state.party.stash
    for character in state.roster:
        held = added(held, character.purse)
    return held


def _items(was: Character, one: Character) -> Iterator[str]:
    if new := Counter(item.name for item in one.items) - Counter(item.name for item in was.items):
        yield f"{one.name} took {listed(new)}."


def _forging(before: State, entry: Entry, after: State) -> Iterator[str]:
    who = next((throw.who for throw in entry.throws if throw.label == "Forge"), 0)
    was, one = before.characters.get(who), after.characters.get(who)
    if was is None or one is None:
        return
    for old, new in zip(was.tidal.weapons, one.tidal.weapons, strict=False):
        if new.tier > old.tier:
            yield f"{one.name} forged {new.name} to Tier {new.tier}."
            return
        if new != old:
            yield f"{one.name} failed at the Forge, and {new.name} was {'Shattered' if new.shattered else 'Jammed'}."
            return
    lost = {name: count for name, count in added(_goods(before), _goods(after), -1).items() if count > 0}
    yield f"{one.name} failed at the Forge, and lost {described(lost) if lost else 'nothing'}."


def _repairs(was: Character, one: Character) -> Iterator[str]:
    for old, new in zip(was.tidal.weapons, one.tidal.weapons, strict=False):
        if old.shattered and not new.shattered:
            yield f"{one.name} completed the Recovery Mission for {new.name}."


def _debts(was: Character, one: Character) -> Iterator[str]:
    for old, new in zip(was.dwindle.debts, one.dwindle.debts, strict=False):
        if new.owed < old.owed:
            repaid = f"repaid {new.creditor} {counted(old.owed - new.owed, 'check')}"
            yield f"{one.name} {repaid if new.owed else f'is clear of the debt to {new.creditor}'}."
    for new in one.dwindle.debts[len(was.dwindle.debts) :]:
        yield f"{one.name} went into debt to {new.creditor}, for {counted(new.checks, 'check')}."


def _contacts(before: State, after: State) -> Iterator[str]:
    for key, contact in after.contacts.items():
        if key not in before.contacts and (knower := after.characters.get(contact.known_by)):
            yield f"{knower.name} knows {contact.name}{f', at {contact.place}' if contact.place else ''}."

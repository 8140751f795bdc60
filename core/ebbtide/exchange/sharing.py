"""Packing part of a campaign to share, and working out what a shared file would do to another."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.exchange.intake import Intake, cap_note, some, tier_note
from ebbtide.exchange.share_file import (
    Shared,
    SharedBestiary,
    SharedCharacter,
    SharedEncounter,
    SharedHouseRules,
    things_in,
)
from ebbtide.model.character import Character
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import counted, fold
from ebbtide.model.state import SHELVES, State, Thing
from ebbtide.refusal import Refusal
from ebbtide.rulebook.house import changes_in_words
from ebbtide.rules.common.edits import shelved
from ebbtide.rules.registry import check_playable

Shareable = Character | Encounter | Literal["bestiary", "house rules"]
Fate = Literal["new", "renamed", "replaces", "already here", "dropped"]


class Arrival(Struct, frozen=True):
    """One line of the preview."""

    name: str
    fate: Fate
    detail: str = ""


class SharePlan(Struct, frozen=True):
    """`clashes` is whether `replacing` makes any difference."""

    intake: Intake
    arrivals: tuple[Arrival, ...]
    clashes: bool
    top_rank: int = 0


def packed(state: State, what: Shareable, portrait: Callable[[str], bytes | None], secrets: bool = False) -> Shared:
    if what == "bestiary":
        if not state.enemies:
            raise Refusal("The bestiary is empty, so there is nothing to share.")
        return SharedBestiary("ebbtide", 1, tuple(enemy for _, enemy in sorted(state.enemies.items())))
    if what == "house rules":
        if not state.party.house_rules:
            raise Refusal("This campaign has no house rules to share.")
        return SharedHouseRules("ebbtide", 1, state.party.house_rules)
    thing = shelved(state, what)
    if isinstance(thing, Encounter):
        enemies = tuple(state.enemies[key] for key in sorted({squad.enemy for squad in thing.squads}))
        return SharedEncounter("ebbtide", 1, thing, enemies)
    assert isinstance(thing, Character)
    image = portrait(thing.portrait)
    character = replace(_rested(thing), portrait=thing.portrait if image else "", secrets=thing.secrets * secrets)
    contacts = tuple(contact for _, contact in sorted(state.contacts.items()) if contact.known_by == thing.id)
    return SharedCharacter("ebbtide", 1, character, contacts, {thing.portrait: image} if image else {})


def plan_share(state: State, file: Shared, replacing: bool = False, raise_tier: bool = True) -> SharePlan:
    """Everything new gets a fresh id. Where a name is taken, both are kept, unless `replacing`."""
    if isinstance(file, SharedHouseRules):
        return _plan_house_rules(state, file.house_rules, replacing)
    landing, notes, party, top_rank = _Landing(state, replacing), [], None, 0
    ids: dict[int, int] = {}
    owner = 0
    for thing in things_in(file):
        if isinstance(thing, Enemy):
            ids[thing.id] = landing.land(thing)
        elif isinstance(thing, Encounter):
            landing.land(replace(thing, squads=tuple(replace(one, enemy=ids[one.enemy]) for one in thing.squads)))
        elif isinstance(thing, Contact):
            landing.land(replace(thing, known_by=owner))
        else:
            top_rank, tier = max(rank.now for rank in thing.dwindle.ranks.values()), state.party.tier
            if top_rank > tier:
                party = replace(state.party, tier=top_rank) if raise_tier else None
                notes.append(tier_note(top_rank, tier) if raise_tier else cap_note(tier))
            owner = landing.land(_rested(thing if raise_tier else _capped(thing, tier)))
    fates: dict[Fate, str] = {
        "new": "New",
        "renamed": "Renamed",
        "replaces": "Replaced",
        "already here": "Already here",
    }
    named = {word: [one.name for one in landing.arrivals if one.fate == fate] for fate, word in fates.items()}
    notes = [f"{word}: {some(names)}." for word, names in named.items() if names] + notes
    intake = Intake(f"Bring in {described(file)}", tuple(landing.things), tuple(notes), party)
    return SharePlan(intake, tuple(landing.arrivals), landing.clashes, top_rank)


def described(file: Shared) -> str:
    if isinstance(file, SharedCharacter):
        return file.character.name
    if isinstance(file, SharedEncounter):
        return file.encounter.name
    if isinstance(file, SharedBestiary):
        return counted(len(file.enemies), "enemy", "enemies")
    return "house rules"


def _rested(character: Character) -> Character:
    """What is tied to a scene or to another combatant stays behind."""
    lasting = (one for one in character.effects if one.until.moment == "removed" and not one.target)
    return replace(character, effects=tuple(lasting), tidal=replace(character.tidal, surged=False))


def _capped(character: Character, tier: int) -> Character:
    ranks = {name: replace(rank, now=min(rank.now, tier)) for name, rank in character.dwindle.ranks.items()}
    return replace(character, dwindle=replace(character.dwindle, ranks=ranks))


class _Landing:
    def __init__(self, state: State, replacing: bool) -> None:
        self.replacing, self.last_id = replacing, state.last_id
        self.here: dict[object, Thing] = {
            self.key(thing): thing for shelf in SHELVES.values() for thing in getattr(state, shelf).values()
        }
        self.own = set(self.here)
        self.things: list[Thing] = []
        self.arrivals: list[Arrival] = []
        self.clashes = False

    @staticmethod
    def key(thing: Thing) -> object:
        # Contacts may share a name.
        return (
            (Contact, thing.known_by, thing.name, thing.place)
            if isinstance(thing, Contact)
            else (type(thing), fold(thing.name))
        )

    def land(self, thing: Thing) -> int:
        """Return the id that it has in this campaign."""
        namesake, name = self.here.get(self.key(thing)), thing.name
        if namesake and self.key(thing) in self.own and not _alike(namesake, thing):
            self.clashes = True
            if self.replacing:
                self.own.remove(self.key(thing))
                return self.keep(_over(namesake, thing), "replaces")
        number = 1
        while namesake and not _alike(namesake, thing):
            number += 1
            thing = replace(thing, name=f"{name[:190]} {number}")
            namesake = self.here.get(self.key(thing))
        if namesake:
            self.arrivals.append(Arrival(namesake.name, "already here", _sketch(thing)))
            return namesake.id
        self.last_id += 1
        return self.keep(replace(thing, id=self.last_id), "new" if thing.name == name else "renamed")

    def keep(self, thing: Thing, fate: Fate) -> int:
        self.here[self.key(thing)] = thing
        self.things.append(thing)
        self.arrivals.append(Arrival(thing.name, fate, _sketch(thing)))
        return thing.id


def _sketch(thing: Thing) -> str:
    if isinstance(thing, Enemy):
        return f"{thing.role.title()} · {thing.hp:,} HP"
    if isinstance(thing, Encounter):
        return f"Encounter · {counted(sum(squad.count for squad in thing.squads), 'enemy', 'enemies')}"
    if isinstance(thing, Contact):
        return " · ".join(filter(None, ["Contact", thing.place]))
    return f"{thing.species or 'Character'} · Tier {thing.tier}"


def _over(mine: Thing, theirs: Thing) -> Thing:
    """Their copy in the place of mine. What belongs to this table stays: secrets, effects, what the players know."""
    kept: dict[str, Any] = {}
    if isinstance(mine, Character) and isinstance(theirs, Character):
        tidal = replace(theirs.tidal, surged=mine.tidal.surged)
        kept = {"secrets": theirs.secrets or mine.secrets, "effects": mine.effects, "tidal": tidal}
    elif isinstance(mine, Enemy) and isinstance(theirs, Enemy):
        kept = {"revealed": tuple(known for known in mine.revealed if known in theirs.vulnerabilities)}
    return replace(theirs, id=mine.id, **kept)


def _alike(mine: Thing, theirs: Thing) -> bool:
    return _over(mine, theirs) == mine


def _plan_house_rules(state: State, theirs: Mapping[str, Any], replacing: bool) -> SharePlan:
    mine = state.party.house_rules
    # A rule of ours inside a table that the file lays down whole would win over it.
    others = [path for path in mine if path not in theirs and not any(path.startswith(f"{top}.") for top in theirs)]
    rules = ({} if replacing else {path: mine[path] for path in others}) | dict(theirs)
    after = replace(state, party=replace(state.party, house_rules=rules))
    try:
        check_playable(after, since=state)
    except Refusal as refusal:
        raise Refusal(f"These house rules can replace yours, but do not fit beside them. {refusal}") from None
    old, new = changes_in_words(state), changes_in_words(after)
    arrivals = [Arrival(rule, "already here" if rule in old else "new") for rule in new]
    arrivals += [Arrival(rule, "dropped") for rule in old if rule not in new]
    notes = tuple(rule for rule in new if rule not in old)
    intake = Intake("Bring in house rules", notes=notes, party=after.party if rules != mine else None)
    return SharePlan(intake, tuple(arrivals), bool(others))

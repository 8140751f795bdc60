"""Packing part of a campaign to share, and working out what a shared file would do to another."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.exchange.intake import Intake, cap_note, some, tier_note
from ebbtide.exchange.sharing.share_file import (
    VERSION,
    Shared,
    SharedBestiary,
    SharedCharacter,
    SharedEncounter,
    SharedHouseRules,
    entities_in,
)
from ebbtide.model.character import Character
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.names import counted, exact, namesakes
from ebbtide.model.state import COLLECTIONS, Entity, State
from ebbtide.refusal import Refusal
from ebbtide.rules.common.edits import stored
from ebbtide.rules.registry import check_playable
from ebbtide.views.rulebook.house import changes_in_words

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
        return SharedBestiary("ebbtide", VERSION, tuple(enemy for _, enemy in sorted(state.enemies.items())))
    if what == "house rules":
        if not state.party.house_rules:
            raise Refusal("This campaign has no house rules to share.")
        return SharedHouseRules("ebbtide", VERSION, state.party.house_rules)
    entity = stored(state, what.id)
    if isinstance(entity, Encounter):
        enemies = tuple(state.enemies[key] for key in sorted({squad.enemy for squad in entity.squads}))
        return SharedEncounter("ebbtide", VERSION, entity, enemies)
    assert isinstance(entity, Character)
    image = portrait(entity.portrait)
    character = replace(_rested(entity), portrait=entity.portrait if image else "", secrets=entity.secrets * secrets)
    contacts = tuple(contact for _, contact in sorted(state.contacts.items()) if contact.known_by == entity.id)
    return SharedCharacter("ebbtide", VERSION, character, contacts, {entity.portrait: image} if image else {})


def plan_share(state: State, file: Shared, replacing: bool = False, raise_tier: bool = True) -> SharePlan:
    """Everything new gets a fresh id. Where a name is taken, both are kept, unless `replacing`."""
    if isinstance(file, SharedHouseRules):
        return _plan_house_rules(state, file.house_rules, replacing)
    landing, notes, party, top_rank = _Landing(state, entities_in(file), replacing), [], None, 0
    ids: dict[int, int] = {}
    owner = 0
    for entity in entities_in(file):
        if isinstance(entity, Enemy):
            ids[entity.id] = landing.land(entity)
        elif isinstance(entity, Encounter):
            landing.land(replace(entity, squads=tuple(replace(one, enemy=ids[one.enemy]) for one in entity.squads)))
        elif isinstance(entity, Contact):
            landing.land(replace(entity, known_by=owner))
        elif isinstance(entity, Character):
            top_rank, tier = max(rank.now for rank in entity.dwindle.ranks.values()), state.party.tier
            if top_rank > tier:
                party = replace(state.party, tier=top_rank) if raise_tier else None
                notes.append(tier_note(top_rank, tier) if raise_tier else cap_note(tier))
            owner = landing.land(_rested(entity if raise_tier else _capped(entity, tier)))
    fates: dict[Fate, str] = {
        "new": "New",
        "renamed": "Renamed",
        "replaces": "Replaced",
        "already here": "Already here",
    }
    named = {word: [one.name for one in landing.arrivals if one.fate == fate] for fate, word in fates.items()}
    notes = [f"{word}: {some(names)}." for word, names in named.items() if names] + notes
    intake = Intake(state, f"Bring in {described(file)}", tuple(landing.entities), tuple(notes), party)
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
    return replace(character, effects=tuple(lasting), used={}, tidal=replace(character.tidal, surged=False))


def _capped(character: Character, tier: int) -> Character:
    ranks = {name: replace(rank, now=min(rank.now, tier)) for name, rank in character.dwindle.ranks.items()}
    return replace(character, dwindle=replace(character.dwindle, ranks=ranks))


class _Landing:
    def __init__(self, state: State, coming: Sequence[Entity], replacing: bool) -> None:
        self.replacing, self.last_id = replacing, state.last_id
        self.here: dict[object, Entity] = {
            self.key(entity): entity
            for collection in COLLECTIONS.values()
            for entity in getattr(state, collection).values()
        }
        self.own = set(self.here)
        # "ANA" may replace Ana, if the GM asks for that. Otherwise it comes in under its own name.
        self.meant: dict[object, object] = {}
        for kind in (Character, Enemy, Encounter):
            theirs, mine = ([one.name for one in side if type(one) is kind] for side in (coming, self.here.values()))
            fits = namesakes(theirs, mine)
            self.meant |= {(kind, name): (kind, known[0]) for name, known in fits.items() if len(known) == 1}
        self.entities: list[Entity] = []
        self.arrivals: list[Arrival] = []
        self.clashes = False

    @staticmethod
    def key(entity: Entity) -> object:
        # Contacts may share a name.
        return (
            (Contact, entity.known_by, entity.name, entity.place)
            if isinstance(entity, Contact)
            else (type(entity), exact(entity.name))
        )

    def land(self, entity: Entity) -> int:
        """Return the id that it has in this campaign."""
        meant = self.meant.get(self.key(entity), self.key(entity))
        if meant in self.own and not _alike(self.here[meant], entity):
            self.clashes = True
            if self.replacing:
                self.own.remove(meant)
                return self.keep(_over(self.here.pop(meant), entity), "replaces")
        namesake, name, number = self.here.get(self.key(entity)), entity.name, 1
        while namesake and not _alike(namesake, entity):
            number += 1
            entity = replace(entity, name=f"{name[:190]} {number}")
            namesake = self.here.get(self.key(entity))
        if namesake:
            self.arrivals.append(Arrival(namesake.name, "already here", _sketch(entity)))
            return namesake.id
        self.last_id += 1
        return self.keep(replace(entity, id=self.last_id), "new" if entity.name == name else "renamed")

    def keep(self, entity: Entity, fate: Fate) -> int:
        self.here[self.key(entity)] = entity
        self.entities.append(entity)
        self.arrivals.append(Arrival(entity.name, fate, _sketch(entity)))
        return entity.id


def _sketch(entity: Entity) -> str:
    if isinstance(entity, Enemy):
        return f"{entity.role.title()} · {entity.hp:,} HP"
    if isinstance(entity, Encounter):
        return f"Encounter · {counted(sum(squad.count for squad in entity.squads), 'enemy', 'enemies')}"
    if isinstance(entity, Contact):
        return " · ".join(filter(None, ["Contact", entity.place]))
    if isinstance(entity, Character):
        return f"{entity.species or 'Character'} · Tier {entity.tier}"
    return type(entity).__name__


def _over(mine: Entity, theirs: Entity) -> Entity:
    """Their copy in the place of mine. What belongs to this table stays: secrets, effects, what the players know."""
    kept: dict[str, Any] = {}
    if isinstance(mine, Character) and isinstance(theirs, Character):
        tidal = replace(theirs.tidal, surged=mine.tidal.surged)
        kept = {"secrets": theirs.secrets or mine.secrets, "effects": mine.effects, "tidal": tidal}
    elif isinstance(mine, Enemy) and isinstance(theirs, Enemy):
        kept = {"revealed": tuple(known for known in mine.revealed if known in theirs.vulnerabilities)}
    return replace(theirs, id=mine.id, **kept)


def _alike(mine: Entity, theirs: Entity) -> bool:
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
    intake = Intake(state, "Bring in house rules", notes=notes, party=after.party if rules != mine else None)
    return SharePlan(intake, tuple(arrivals), bool(others))

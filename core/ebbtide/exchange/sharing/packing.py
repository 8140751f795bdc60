"""Packing part of a campaign to share, and working out what a shared file would do to another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.exchange.intake import Intake, cap_note, tier_note
from ebbtide.exchange.sharing.clocks import SharedClock, clocks_of, land_clocks, shared_clock
from ebbtide.exchange.sharing.kept_secrets import with_our_secrets
from ebbtide.exchange.sharing.landing import Arrival, Fate, Landing
from ebbtide.exchange.sharing.library_entries import as_shared
from ebbtide.exchange.sharing.note_pictures import pictures_of, placed_pictures
from ebbtide.exchange.sharing.share_file import (
    VERSION,
    Shared,
    SharedBestiary,
    SharedCharacter,
    SharedEncounter,
    SharedHouseRules,
    SharedPowers,
    entities_in,
)
from ebbtide.exchange.sharing.table_notes import SharedNote, tables_of, with_notes_named
from ebbtide.model.character import Character
from ebbtide.model.clock import Clock
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.encounter_references import encounter_references
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Item, Shop
from ebbtide.model.item_names import with_items_renamed
from ebbtide.model.library import library_of
from ebbtide.model.links import Linked, linkable, with_needs
from ebbtide.model.names import counted, listed, some
from ebbtide.model.note import Note
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_checks import missing_names
from ebbtide.model.state import Entity, State
from ebbtide.model.tweaks import renumbered
from ebbtide.refusal import Refusal
from ebbtide.rules.common.edits import stored
from ebbtide.rules.registry import check_playable
from ebbtide.views.player_copies import players_copy
from ebbtide.views.rulebook.house import changes_in_words
from ebbtide.views.story.bare_pictures import without_metadata

Shareable = Character | Encounter | Shop | Linked | Literal["bestiary", "powers", "house rules"]


class SharePlan(Struct, frozen=True):
    """`clashes` is whether `replacing` makes any difference."""

    intake: Intake
    arrivals: tuple[Arrival, ...]
    clashes: bool
    top_rank: int = 0


def packed(state: State, what: Shareable, portrait: Callable[[str], bytes | None], secrets: bool = False) -> Shared:
    """Return the share file of something, with all that it needs. A picture that cannot be read stays behind."""
    file = _packed(state, what, portrait, secrets)
    if isinstance(file, SharedHouseRules):
        return file
    images = {one.portrait: image for one in file.enemies if one.portrait and (image := portrait(one.portrait))}
    enemies = tuple(one if one.portrait in images else replace(one, portrait="") for one in file.enemies)
    if isinstance(file, SharedEncounter) and (digest := file.encounter.picture):
        if picture := portrait(digest):
            images[digest] = picture
        else:
            file = replace(file, encounter=replace(file.encounter, picture=""))
    pictures = pictures_of(state, [one.stored for one in file.notes])
    images |= {one.digest: image for one in pictures if (image := portrait(one.digest))}
    attachments = tuple(one for one in pictures if one.digest in images)
    file = replace(file, enemies=enemies, attachments=attachments, portraits=file.portraits | images)
    return _with_bare_portraits(file) if isinstance(file, SharedCharacter) and not secrets else file


def _with_bare_portraits(file: SharedCharacter) -> SharedCharacter:
    """A player's file has pictures without their metadata. One that is too damaged for that stays behind."""
    images = {digest: image for digest, kept in file.portraits.items() if (image := without_metadata(kept))}
    digests = {digest: sha256(image).hexdigest() for digest, image in images.items()}
    return replace(
        file,
        character=replace(file.character, portrait=digests.get(file.character.portrait, "")),
        enemies=tuple(replace(one, portrait=digests.get(one.portrait, "")) for one in file.enemies),
        portraits={digests[digest]: image for digest, image in images.items()},
    )


def _packed(state: State, what: Shareable, portrait: Callable[[str], bytes | None], secrets: bool) -> Shared:
    if what == "bestiary":
        if not state.enemies:
            raise Refusal("The bestiary is empty, so there is nothing to share.")
        return _bestiary(state, _needs(state, state.enemies.values()))
    if what == "powers":
        if not (state.powers or state.conditions or state.items or state.shops):
            raise Refusal("The library has no powers, conditions or items of your own, so there is nothing to share.")
        shops = [shop for _, shop in sorted(state.shops.items())]
        entries = _needs(state, [*state.powers.values(), *state.conditions.values(), *state.items.values()])
        return _library_file(state, [*entries, *shops])
    if what == "house rules":
        if not state.party.house_rules:
            raise Refusal("This campaign has no house rules to share.")
        return SharedHouseRules("ebbtide", VERSION, state.party.house_rules)
    entity = stored(state, what.id)
    if isinstance(entity, Encounter):
        foes = _bestiary(state, _needs(state, [entity, *(state.enemies[squad.enemy] for squad in entity.squads)]))
        return SharedEncounter("ebbtide", VERSION, entity, foes.enemies, **_library_in(foes))
    if isinstance(entity, Enemy):
        return _bestiary(state, _needs(state, [entity]))
    if isinstance(entity, Shop):
        return _library_file(state, [*_needs(state, [entity]), entity])
    if isinstance(entity, Power | Condition | Item):
        return _library_file(state, _needs(state, [entity]) or [entity])
    assert isinstance(entity, Character)
    image = portrait(entity.portrait)
    character = replace(_rested(entity), portrait=entity.portrait if image else "")
    contacts = tuple(contact for _, contact in sorted(state.contacts.items()) if contact.known_by == entity.id)
    if secrets:
        own = _library_file(state, _needs(state, [character]))
    else:
        needs = [players_copy(state, one) for one in _linked(state, [character])]
        character, contacts = players_copy(state, character), players_copy(state, contacts)
        # Their copies tick only the clocks that are shown. What a clock sets off is the GM's to know.
        clocks = (
            SharedClock(one.name, one.size, True, lost_at=one.lost_at) for one in clocks_of(state, needs) if one.shown
        )
        own = replace(powers_file(needs), clocks=tuple(clocks))
    portraits = {entity.portrait: image} if image else {}
    return SharedCharacter(
        "ebbtide", VERSION, character, contacts, own.enemies, portraits=portraits, **_library_in(own)
    )


def has_secrets(state: State, character: Character) -> bool:
    """Whether the character's share file would differ with the GM's secrets in it."""
    return packed(state, character, lambda digest: None) != packed(state, character, lambda digest: None, secrets=True)


def powers_file(entries: Sequence[Entity]) -> SharedPowers:
    enemies, shops, conditions, powers, items = (
        as_shared(entries, kind) for kind in (Enemy, Shop, Condition, Power, Item)
    )
    return SharedPowers("ebbtide", VERSION, enemies, shops, conditions=conditions, powers=powers, items=items)


def _library_file(state: State, entries: Sequence[Entity]) -> SharedPowers:
    clocks = tuple(shared_clock(state, one) for one in entries if isinstance(one, Clock))
    notes = tuple(SharedNote(one.name, one.folder, one.text) for one in entries if isinstance(one, Note))
    return replace(powers_file(entries), clocks=clocks, notes=notes)


def _library_in(file: SharedPowers | SharedBestiary) -> dict[str, Any]:
    return {part: getattr(file, part) for part in ("conditions", "powers", "items", "clocks", "notes")}


def _bestiary(state: State, entries: Sequence[Entity]) -> SharedBestiary:
    enemies = tuple(one for one in entries if isinstance(one, Enemy))
    return SharedBestiary("ebbtide", VERSION, enemies, **_library_in(_library_file(state, entries)))


def _needs(state: State, roots: Iterable[Entity]) -> list[Entity]:
    """Return the entries, clocks and notes that the roots need. A clock may cast a power, and a table give an item."""
    sought = {one.id: one for one in roots}
    while True:
        linked = _linked(state, sought.values())
        clocks, tables = clocks_of(state, [*sought.values(), *linked]), tables_of(state, [*sought.values(), *linked])
        more: list[Entity] = [state.powers[one.power] for one in clocks if one.power in state.powers]
        more += [one for one in tables if isinstance(one, Item)]
        if all(one.id in sought for one in more):
            return [*linked, *clocks, *(one for one in tables if isinstance(one, Note))]
        sought |= {one.id: one for one in more}


def _linked(state: State, roots: Iterable[Entity]) -> list[Linked]:
    """Oldest first. Every campaign has Stun and Prone, so they travel only once edited."""
    stock, library = library_of(State()).conditions, library_of(state)
    # A sheet may hold an item under other capitals than the library's.
    roots = [with_items_renamed(one, lambda name: item.name if (item := library.item(name)) else name) for one in roots]
    return sorted(
        (one for one in with_needs(roots, linkable(state)) if stock.get(one.id) != one), key=lambda one: one.id
    )


def plan_share(state: State, file: Shared, replacing: bool = False, raise_tier: bool = True) -> SharePlan:
    """Everything new gets a fresh id. Where a name is taken, both are kept, unless `replacing`."""
    if isinstance(file, SharedHouseRules):
        return _plan_house_rules(state, file.house_rules, replacing)
    coming = entities_in(file)
    if isinstance(file, SharedCharacter):
        coming = with_our_secrets(state, coming, replacing)
    pictures = list(
        zip((one.stored for one in file.attachments), placed_pictures(state, file.attachments), strict=True)
    )
    coming, tables = with_notes_named(state, coming, file.notes, pictures, replacing)
    landing = Landing(state, coming, replacing, isinstance(file, SharedPowers))
    notes, party, top_rank = [], None, 0
    ids: dict[int, int] = {}
    encounters: dict[str, int] = {}
    owner = 0
    for entity in landing.coming:
        if isinstance(entity, Enemy):
            ids[entity.id] = landing.land(entity)
        elif isinstance(entity, Encounter):
            encounters[entity.name] = landing.land(renumbered(entity, ids))
        elif isinstance(entity, Contact):
            landing.land(replace(entity, known_by=owner))
        elif isinstance(entity, Character):
            top_rank, tier = max(rank.now for rank in entity.dwindle.ranks.values()), state.party.tier
            if top_rank > tier:
                party = replace(state.party, tier=top_rank) if raise_tier else None
                notes.append(tier_note(top_rank, tier) if raise_tier else cap_note(tier))
            owner = landing.land(_rested(entity if raise_tier else _capped(entity, tier)))
        else:
            landing.land(entity)
    land_clocks(state, file.clocks, landing, encounters)
    for sent, (mine, note) in zip(file.notes, tables, strict=True):
        landing.land_over(mine, note, "new" if mine or note.name == sent.name else "renamed")
    for theirs, picture in pictures:
        landing.land_over(
            picture if picture.id else None, picture, "new" if picture.id or picture == theirs else "renamed"
        )
    _check_names(state, landing.entities)
    fates: dict[Fate, str] = {
        "new": "New",
        "renamed": "Renamed",
        "replaces": "Replaced",
        "already here": "Already here",
        "yours stays": "Yours stays as it is",
    }
    named = {word: [one.name for one in landing.arrivals if one.fate == fate] for fate, word in fates.items()}
    notes = [f"{word}: {some(names)}." for word, names in named.items() if names] + notes
    intake = Intake(state, f"Bring in {described(file)}", tuple(landing.entities), tuple(notes), party)
    return SharePlan(intake, tuple(landing.arrivals), landing.clashes, top_rank)


def _check_names(state: State, entities: list[Entity]) -> None:
    """A file may name what it does not hold, as long as the campaign has it."""
    names = {(type(one), one.name) for one in (*linkable(state).values(), *entities)}
    powers, conditions, enemies = ({name for of, name in names if of is kind} for kind in (Power, Condition, Enemy))
    for one in entities:
        faults = (
            list(missing_names(one, powers, conditions, enemies)) if isinstance(one, Power | Condition | Item) else []
        )
        if isinstance(one, Character | Enemy):
            unknown = (known.name[:60] for known in one.powers if known.name not in powers)
            faults = [f"powers: the library has no power called '{name}'." for name in unknown]
        if isinstance(one, Encounter):
            had = {"power": powers, "condition": conditions}
            lost = (named for named in encounter_references(one) if named.name not in had[named.kind])
            faults = [f"{named.place}: the library has no {named.kind} called '{named.name[:60]}'." for named in lost]
        if faults:
            raise Refusal(f"{one.name}: {faults[0]} It is not in the file either, so nothing was brought in.")


def described(file: Shared) -> str:
    if isinstance(file, SharedCharacter):
        return file.character.name
    if isinstance(file, SharedEncounter):
        return file.encounter.name
    if isinstance(file, SharedBestiary):
        return counted(len(file.enemies), "enemy", "enemies")
    if isinstance(file, SharedPowers):
        counts = (
            (len(file.powers), "power"),
            (len(file.conditions), "condition"),
            (len(file.items), "item"),
            (len(file.shops), "shop"),
        )
        return listed(counted(*count) for count in counts if count[0]) or "no powers"
    return "house rules"


def _rested(character: Character) -> Character:
    """What is tied to a scene or to another combatant stays behind."""
    lasting = (one for one in character.effects if one.until.moment == "removed" and not one.target and not one.tie)
    known = (one for one in lasting if not one.unseen_giver)
    effects, tidal = tuple(replace(one, source=0) for one in known), replace(character.tidal, surged=False)
    return replace(character, effects=effects, used={}, temp_hp=0, windups=(), tidal=tidal)


def _capped(character: Character, tier: int) -> Character:
    ranks = {name: replace(rank, now=min(rank.now, tier)) for name, rank in character.dwindle.ranks.items()}
    return replace(character, dwindle=replace(character.dwindle, ranks=ranks))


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

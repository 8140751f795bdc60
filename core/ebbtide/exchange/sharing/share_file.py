"""The JSON files that go between campaigns: their shapes, and reading one that may come from anybody."""

from collections import Counter
from pathlib import Path
from typing import Any, Final, Literal

import msgspec
from msgspec import Raw, Struct

from ebbtide import limits
from ebbtide.exchange.disk import megabytes, read_bytes
from ebbtide.exchange.intake import storable
from ebbtide.exchange.sharing.clocks import SharedClock
from ebbtide.exchange.sharing.library_entries import (
    SharedCondition,
    SharedItem,
    SharedPower,
    SharedShop,
    SummonedEnemy,
    as_ebbtide_writes,
    as_stored,
    entry_at_fault,
    lean,
)
from ebbtide.exchange.sharing.note_pictures import SharedAttachment
from ebbtide.exchange.sharing.older_versions import in_newest_version
from ebbtide.exchange.sharing.pictures import check_portraits
from ebbtide.exchange.sharing.table_notes import SharedNote
from ebbtide.model.bounds import check_name, check_number
from ebbtide.model.character import Character
from ebbtide.model.contact import Contact
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.entry import Entry
from ebbtide.model.invariants import check_entity
from ebbtide.model.item import Item, Shop
from ebbtide.model.links import link_to
from ebbtide.model.names import caseless
from ebbtide.model.power import Condition, Power
from ebbtide.model.power_checks import check_uses
from ebbtide.model.state import COLLECTIONS, Entity, Party, State
from ebbtide.refusal import Refusal
from ebbtide.rules.registry import check_playable

VERSION: Final = 3
DEPTH = 20
# A whole campaign carries its portraits and history, so it may be as large as an unpacked import.
CAMPAIGN_BYTES = limits.UNPACKED_BYTES
# Commas and brackets, which bound how many objects a file can ask for.
VALUES, CAMPAIGN_VALUES = 2_000_000, 8_000_000
_LARGEST_ID = 2**53
_LAST_SECOND = 2**34


class _File(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    format: Literal["ebbtide"]
    version: Literal[3]


class _WithLibrary(_File, frozen=True, kw_only=True):
    conditions: tuple[SharedCondition, ...] = ()
    powers: tuple[SharedPower, ...] = ()
    items: tuple[SharedItem, ...] = ()
    clocks: tuple[SharedClock, ...] = ()
    notes: tuple[SharedNote, ...] = ()
    attachments: tuple[SharedAttachment, ...] = ()
    portraits: dict[str, bytes] = msgspec.field(default_factory=dict)


class SharedPowers(_WithLibrary, frozen=True, tag="powers"):
    enemies: tuple[SummonedEnemy, ...] = ()
    shops: tuple[SharedShop, ...] = ()


class SharedCharacter(_WithLibrary, frozen=True, tag="character"):
    character: Character
    contacts: tuple[Contact, ...] = ()
    enemies: tuple[SummonedEnemy, ...] = ()


class SharedEncounter(_WithLibrary, frozen=True, tag="encounter"):
    encounter: Encounter
    enemies: tuple[Enemy, ...] = ()


class SharedBestiary(_WithLibrary, frozen=True, tag="bestiary"):
    enemies: tuple[Enemy, ...]


class SharedHouseRules(_File, frozen=True, tag="house rules"):
    house_rules: dict[str, Any]


class WholeCampaign(_File, frozen=True, tag="campaign"):
    campaign: State
    history: tuple[Entry, ...] = ()
    portraits: dict[str, bytes] = msgspec.field(default_factory=dict)


Shared = SharedCharacter | SharedEncounter | SharedBestiary | SharedPowers | SharedHouseRules
ShareFile = Shared | WholeCampaign


class _Label(Struct):
    """What is read first. The rest of the file is passed over without being built."""

    format: Raw = Raw(b"null")
    version: Raw = Raw(b"null")
    kind: Raw = Raw(b"null")


def encoded(file: ShareFile) -> bytes:
    """Refuses to write what could not be read back."""
    data = msgspec.json.encode(_written(file))
    whole = isinstance(file, WholeCampaign)
    if not whole and len(spaced := msgspec.json.format(data, indent=2)) < limits.IMPORT_BYTES:
        data = spaced
    if too_large := _too_large(data + b"\n", whole):
        raise Refusal(f"This is too large to be brought in again: {too_large}. Pass on a copy of the campaign instead.")
    return data + b"\n"


def _written(file: ShareFile) -> Any:
    if not isinstance(file, _WithLibrary):
        return file
    written = {"format": file.format, "version": file.version} | msgspec.to_builtins(file)
    if not file.portraits and not isinstance(file, SharedCharacter):
        del written["portraits"]
    summons = ["enemies"] * isinstance(file, SharedPowers | SharedCharacter)
    shops = ["shops"] * isinstance(file, SharedPowers)
    for key in ("conditions", "powers", "items", *summons, *shops, "clocks", "notes", "attachments"):
        del written[key]
        if getattr(file, key) or (isinstance(file, SharedPowers) and key in ("conditions", "powers")):
            written[key] = lean(getattr(file, key))
    return written


def read_share_file(path: Path) -> ShareFile:
    # Only a campaign may pass the usual limit, and it says so in its first bytes.
    return decoded(storable(path.name), read_bytes(path, larger=(b'"campaign"', CAMPAIGN_BYTES)))


def decoded(source: str, data: bytes) -> ShareFile:
    """Return a file whose every part is sound, or refuse."""
    try:
        data = _as_utf8(data)
        version = _checked_version(data)
        data = as_ebbtide_writes(data)
        if 0 < version < VERSION:
            data = in_newest_version(data, version)
        file: ShareFile = msgspec.json.decode(data, type=ShareFile)
        _check(file)
    except Refusal as refusal:
        cause = str(refusal)
    except msgspec.ValidationError as error:
        cause = entry_at_fault(data, error) or f"It does not follow the schema: {str(error)[:300]}."
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = f"It is not sound JSON ({str(error).removeprefix('JSON is malformed: ')[:100]})."
    except RecursionError:
        cause = str(_too_deep())
    else:
        return file
    raise Refusal(f"{source} cannot be brought in. {cause}")


def entities_in(file: Shared) -> list[Entity]:
    """What is referred to by id comes before what refers to it."""
    if isinstance(file, SharedHouseRules):
        return []
    linked: list[Entity] = [
        *map(as_stored, file.enemies),
        *map(as_stored, file.powers),
        *map(as_stored, file.conditions),
        *map(as_stored, file.items),
        *map(as_stored, file.shops if isinstance(file, SharedPowers) else ()),
    ]
    if isinstance(file, SharedCharacter):
        return [file.character, *file.contacts, *linked]
    return [*linked, file.encounter] if isinstance(file, SharedEncounter) else linked


def _as_utf8(data: bytes) -> bytes:
    """Windows editors and shells add a byte-order mark, or save as UTF-16."""
    return (
        data.decode("utf-16").encode() if data[:2] in (b"\xff\xfe", b"\xfe\xff") else data.removeprefix(b"\xef\xbb\xbf")
    )


def _too_large(data: bytes, whole: bool) -> str:
    size, values = (CAMPAIGN_BYTES, CAMPAIGN_VALUES) if whole else (limits.IMPORT_BYTES, VALUES)
    if len(data) > size:
        return f"the limit is {megabytes(size)}"
    if sum(map(data.count, (b",", b"[", b"{"))) > values:
        return f"the limit is {values:,} values"
    # Each becomes a whole sheet in memory, however little the file says of it.
    if whole and data.count(b'"name"') > values // 20:
        return f"the limit is {values // 20:,} names"
    return ""


def _too_deep() -> Refusal:
    return Refusal(f"It is nested more than {DEPTH} deep.")


def _checked_version(data: bytes) -> int:
    """Return the file's version, or 0 if it does not give a whole number."""
    foreign = Refusal("It is not a file that Ebbtide shared.")
    if not data[:1000].lstrip().startswith(b"{"):
        raise foreign
    label = msgspec.json.decode(data, type=_Label)
    version = int(bytes(label.version)[:9]) if bytes(label.version).isdigit() else 0
    if bytes(label.format) != b'"ebbtide"':
        raise foreign
    if version > VERSION:
        raise Refusal("It was made by a newer Ebbtide. Update Ebbtide to read it.")
    if too_large := _too_large(data, bytes(label.kind) == b'"campaign"'):
        raise Refusal(f"It is too large: {too_large}.")
    return version


def _check_depth(value: Any, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth == DEPTH:
            raise _too_deep()
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, depth + 1)


def _check(file: ShareFile) -> None:
    if not isinstance(file, SharedHouseRules):
        # Among the notes a file may be anything, and is judged when it is drawn.
        attached = _attached(file) if isinstance(file, WholeCampaign) else _only_attached(file)
        check_portraits(file.portraits, attached)
    if isinstance(file, WholeCampaign):
        _check_campaign(file)
    elif isinstance(file, SharedHouseRules):
        _check_depth(file.house_rules)
        check_playable(State(Party(house_rules=file.house_rules)))
    else:
        _check_things(file)


def _attached(file: WholeCampaign) -> set[str]:
    """The digests of its attachments, and of those that undo and redo would bring back."""
    changes = (change for entry in file.history for change in entry.changes if change.path[:1] == ("attachments",))
    values = (value for change in changes for value in (change.before, change.after))
    past = {str(value.get("digest") if isinstance(value, dict) else value) for value in values}
    return past | {one.digest for one in file.campaign.attachments.values()}


def _only_attached(file: SharedCharacter | SharedEncounter | SharedBestiary | SharedPowers) -> set[str]:
    """The digests of its notes' pictures, but for any that is a portrait or a map too."""
    return {one.digest for one in file.attachments} - portraits_used(file)


def portraits_used(file: Shared) -> set[str]:
    """The digests of its portraits and its map's picture."""
    return {getattr(one, field, "") for one in entities_in(file) for field in ("portrait", "picture")} - {""}


def _check_things(file: SharedCharacter | SharedEncounter | SharedBestiary | SharedPowers) -> None:
    entities, clocks, notes = entities_in(file), [one.stored for one in file.clocks], [one.stored for one in file.notes]
    pictures = [one.stored for one in file.attachments]
    if len(entities) + len(clocks) + len(notes) + len(pictures) > limits.IMPORT_ROWS:
        raise Refusal(f"It is too long: an import is limited to {limits.IMPORT_ROWS:,} entries.")
    for sort in (Power, Condition, Item, Shop):
        for number, entry in enumerate((one for one in entities if isinstance(one, sort)), 1):
            check_name(f"{sort.__name__} {number}: name: it", entry.name)
    for entity in (*entities, *clocks, *notes, *pictures):
        check_entity(entity)
    for picture in pictures:
        if not picture.is_picture or picture.digest not in file.portraits:
            raise Refusal(f"{picture.name} is not a picture that is in the file.")
    paths = {"notes": [one.path for one in notes], "pictures": [one.path for one in pictures]}
    for things, names in {"clocks": [one.name for one in clocks], **paths}.items():
        if len({*map(caseless, names)}) < len(names):
            raise Refusal(f"Two of its {things} have one name.")
    enemies = [entity for entity in entities if isinstance(entity, Enemy)]
    ids = {enemy.id for enemy in enemies}
    numbered = isinstance(file, SharedEncounter | SharedBestiary)
    if (numbered and len(ids) < len(enemies)) or len(set(map(link_to, enemies))) < len(enemies):
        raise Refusal("Two of its enemies have one id or one name.")
    for (kind, name), count in Counter(map(link_to, entities)).items():
        if count > 1 and kind is not Contact:
            raise Refusal(f"{name}: name: two of its {COLLECTIONS[kind]} are called that.")
    if isinstance(file, SharedEncounter) and any(squad.enemy not in ids for squad in file.encounter.squads):
        raise Refusal(f"{file.encounter.name} needs an enemy that is not in the file.")
    for entity in entities:
        if isinstance(entity, Character | Enemy) and entity.portrait not in ("", *getattr(file, "portraits", ())):
            raise Refusal(f"{entity.name}'s portrait is not in the file.")
    if isinstance(file, SharedEncounter) and file.encounter.picture not in ("", *file.portraits):
        raise Refusal(f"The picture of {file.encounter.name} is not in the file.")
    check_uses({entity.name: entity for entity in entities if isinstance(entity, Power)})


def _check_campaign(file: WholeCampaign) -> None:
    """Whether the history follows on from move to move is for the store to say."""
    _check_depth(file.campaign.party.house_rules)
    check_number("The last id", file.campaign.last_id, 0, _LARGEST_ID)
    check_playable(file.campaign)
    undone = False
    for entry in file.history:
        check_number("The time of a move", entry.at, 0, _LAST_SECOND)
        check_number("The game session of a move", entry.session)
        check_number("The fight of a move", entry.fight, 0, file.campaign.last_id)
        if undone and not entry.undone:
            raise Refusal("Its history has a move that stands after one that is undone.")
        undone = entry.undone
        _check_depth(list(entry.events))
        for change in entry.changes:
            _check_depth(change.before)
            _check_depth(change.after)

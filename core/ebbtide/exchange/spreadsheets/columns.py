"""The columns of a sheet of characters, and of a sheet of enemies."""

from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.spreadsheets.cells import (
    Choice,
    Defence,
    Dice,
    Form,
    FullPoints,
    Name,
    Number,
    OnAD20,
    Points,
    Rank,
    Remarks,
    Text,
    Tick,
    Tier,
)
from ebbtide.exchange.spreadsheets.lists import Boxes, Counts, Goods, Items, Names, Powers, Types
from ebbtide.model.character import POOLS, RESOURCES, AbilityKind, Attendance
from ebbtide.model.enemy import ROLES
from ebbtide.model.item import TOP_WEAPON_TIER
from ebbtide.model.purse import LOOT, SHELLS, SPICE
from ebbtide.model.state import GameKey, State
from ebbtide.model.value import Path

Kind = Literal["characters", "enemies"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Column(Struct, frozen=True):
    """`path` leads to its value in a character or an enemy, and `also` holds other headings for it, between commas.

    `most` is the path of its maximum. A weapon, attack, ability, debt or drain is a record, with an index in its
    columns' paths; it is there if one of its `vital` cells is filled.
    """

    title: str
    path: Path
    form: Form
    also: str = ""
    game: GameKey | None = None
    most: Path = ()
    vital: bool = False

    @property
    def record(self) -> Path:
        """The path of the record that it is part of, if any."""
        return self.path[:-1] if len(self.path) > 2 and isinstance(self.path[-2], int) else ()

    @property
    def joins(self) -> bool:
        """Whether several columns of a sheet may all mean it."""
        return isinstance(self.form, Types | Remarks)

    def is_in(self, state: State) -> bool:
        """Say whether the campaign has it: a game's column goes out of sight with the game."""
        return self.game is None or state.plays(self.game)

    def numbered(self, number: int) -> "Column":
        """The same column for a later record: `Damage 2`."""
        path = (*self.path[:-2], number - 1, self.path[-1])
        return self if number == 1 else replace(self, title=f"{self.title} {number}", path=path)


_BONUS, _COUNT, _RANK, _NOTES = Number(), Number(0), Rank(), Text(limits.NOTES)
_ON_A_D20 = OnAD20()
_WEAPON, _ABILITY, _DEBT = ("weapons", 0), ("dwindle", "abilities", 0), ("dwindle", "debts", 0)
_OWN = ("dwindle", "resources", 0)
_ARMOR, _EVASION = "flat armor, damage reduction, dr", "eva, evade, dodge, defense, ac, armor class"
_ACCURACY, _DAMAGE = "acc, to hit, hit bonus, attack bonus, attack roll", "dmg, damage dice"
_INITIATIVE = Column("Initiative", ("initiative",), _ON_A_D20, "init")
# A plain Speed or Range is in another game's feet or squares.
_ZONES = Number(0, limits.ZONES)
_SPEED = Column("Speed In Zones", ("speed",), _ZONES, "zone speed")
_NOTE = Column("Notes", ("notes",), _NOTES, "note, comment, comments, remarks, description, desc")
_VULNERABLE = Column("Vulnerable", ("vulnerable",), Types(), "vulnerable to, damage vulnerabilities")
_POWERS_AND_GUARDS = (
    Column("Powers", ("powers",), Powers(), "known powers"),
    Column("Resist", ("resist",), Types(), "resists, resistances, resistant to, damage resistances"),
    _VULNERABLE,
    Column("Immune", ("immune",), Types(), "immune to, immunities, damage immunities, condition immunities"),
)
_ATTENDANCE = Choice(
    get_args(Attendance),
    {"yes": "present", "active": "present", **dict.fromkeys(("no", "away", "out", "missing"), "absent")},
)
_ROLE = Choice(
    ROLES, {**dict.fromkeys(("normal", "regular", "minion", "mook", "grunt"), "standard"), "raid boss": "boss"}
)

# What a record starts as, where the sheet does not say.
NEW_RECORD: dict[str | int, dict[str, Any]] = {
    "weapons": {"name": "Weapon", "damage": "1d6"},
    "abilities": {"name": "Ability"},
    "resources": {"name": "Resource"},
    "debts": {"creditor": "Someone", "checks": 1},
    "attacks": {"name": ""},
    "drains": {"name": "Drain"},
}


def _tidal(title: str, also: str = "", form: Form = _BONUS) -> Column:
    return Column(title, ("tidal", title.lower().replace(" ", "_")), form, also, "tidal")


def _pool(pool: str) -> tuple[Column, Column]:
    now, most = (("tidal", "pools", pool, part) for part in ("now", "most"))
    return (
        Column(pool.title(), now, Points(0), f"{pool} left", "tidal", most),
        Column(f"Max {pool.title()}", most, _COUNT, f"total {pool}", "tidal"),
    )


def _rank(resource: str) -> Column:
    path, also = ("dwindle", "ranks", resource), f"{resource} die, {resource} dice, {resource} ranks"
    also += {"class": "", "armor": "", "preparation": ", preparation, prep, prep rank"}.get(resource, f", {resource}")
    return Column(f"{resource.title()} Rank", (*path, "now"), _RANK, also, "dwindle", (*path, "bought"))


def _bought(resource: str) -> Column:
    also = f"bought {resource} rank, max {resource} rank"
    return Column(f"Bought {resource.title()}", ("dwindle", "ranks", resource, "bought"), _RANK, also, "dwindle")


_CHARACTER = (
    Column("Name", ("name",), Name(), "character, character name, char name, pc, pc name, hero"),
    Column("Species", ("species",), Text(), "species or class, species class, race, ancestry, class"),
    Column("Tier", ("tier",), Tier(1, 100), "character tier, level, lvl"),
    Column("HP", ("hp",), Points(0), "hp left, life", most=("max_hp",)),
    Column("Max HP", ("max_hp",), Number(1), "total hp, max life"),
    _tidal("Armor", _ARMOR, _COUNT),
    _tidal("Evasion", _EVASION, Defence()),
    _tidal("Accuracy", _ACCURACY, _ON_A_D20),
    Column("Weapon", (*_WEAPON, "name"), Name(), "weapon name, main weapon, weapons, attack, attacks", vital=True),
    Column("Damage", (*_WEAPON, "damage"), Dice(), f"{_DAMAGE}, weapon damage, weapon dmg", vital=True),
    Column("Weapon Tier", (*_WEAPON, "tier"), Tier(1, TOP_WEAPON_TIER), "weapon level", "tidal"),
    _tidal("Spirit Rating", "spirit bonus"),
    _tidal("Focus Rating", "focus bonus"),
    _tidal("Forge Trait", "forge, forge bonus, species forge trait"),
    *(column for pool in POOLS for column in _pool(pool)),
    *map(_rank, RESOURCES),
    _NOTE,
    Column("Player", ("player",), Text(), "player name, played by"),
    Column("Attendance", ("attendance",), _ATTENDANCE, "present"),
    _INITIATIVE,
    Column("Stats", ("stats",), Counts(_BONUS), "attributes"),
    Column("Items", ("items",), Items(), "inventory, gear, equipment"),
    Column("Purse", ("purse",), Goods(_COUNT), "money, goods"),
    _tidal("Species Bonus"),
    _tidal("Species Accuracy", "species accuracy bonus"),
    Column("Jammed", (*_WEAPON, "jammed"), Tick(), "weapon jammed", "tidal"),
    Column("Shattered", (*_WEAPON, "shattered"), Tick(), "weapon shattered", "tidal"),
    *map(_bought, RESOURCES),
    Column("Skills", ("dwindle", "skills"), Counts(_RANK), "", "dwindle"),
    Column("XP", ("dwindle", "xp"), _COUNT, "experience, exp", "dwindle"),
    Column("Item Slots", ("dwindle", "slots"), Number(0, 1_000), "slots", "dwindle"),
    Column("Trauma Boxes", ("dwindle", "trauma"), Boxes(), "", "dwindle"),
    Column("Healing", ("dwindle", "healing"), _COUNT, "healing progress", "dwindle"),
    Column("Ability", (*_ABILITY, "name"), Name(), "ability name", "dwindle", vital=True),
    Column("Ability Kind", (*_ABILITY, "kind"), Choice(get_args(AbilityKind)), "ability type", "dwindle"),
    Column("Ability Rank", (*_ABILITY, "rank"), Number(1, 100), "", "dwindle"),
    Column("Ability Text", (*_ABILITY, "text"), _NOTES, "ability description", "dwindle", vital=True),
    Column("Creditor", (*_DEBT, "creditor"), Name(), "owed to", "dwindle", vital=True),
    Column("Debt", (*_DEBT, "checks"), Number(1, limits.WEALTH_CHECKS), "debt checks", "dwindle", vital=True),
    Column("Debt Repaid", (*_DEBT, "repaid"), Number(0, limits.WEALTH_CHECKS), "repaid", "dwindle"),
    Column("Debt Session", (*_DEBT, "session"), Number(1), "", "dwindle"),
    Column("Secrets", ("secrets",), _NOTES, "secret, gm notes, gm secrets"),
    Column("Damage Type", (*_WEAPON, "damage_type"), Text(), "dmg type"),
    *_POWERS_AND_GUARDS,
    Column("Broken", (*_WEAPON, "broken"), Tick(), "weapon broken", "dwindle"),
    Column("Favour", (*_DEBT, "favour"), Text(), "favor", "dwindle", vital=True),
    Column("Backgrounds", ("dwindle", "backgrounds"), Names(), "background", "dwindle"),
    Column("Possessions", ("dwindle", "possessions"), Names(), "possession", "dwindle"),
    Column("Resource", (*_OWN, "name"), Name(), "resource name", "dwindle", vital=True),
    Column("Resource Rank", (*_OWN, "now"), _RANK, "", "dwindle", (*_OWN, "bought")),
    Column("Bought Resource", (*_OWN, "bought"), _RANK, "", "dwindle"),
    _SPEED,
    Column("Range In Zones", (*_WEAPON, "range"), _ZONES, "zone range"),
)

_ENEMY = (
    Column("Name", ("name",), Name(), "enemy, enemy name, monster, monster name, creature, creature name, foe, npc"),
    Column("Role", ("role",), _ROLE, "enemy role, type, enemy type"),
    Column("HP", ("hp",), FullPoints(1), "max hp, total hp, life, hp each, average hp, avg hp"),
    Column("Armor", ("armor",), _COUNT, _ARMOR, "tidal"),
    Column("Evasion", ("evasion",), Defence(), _EVASION, "tidal"),
    Column("Accuracy", ("accuracy",), _ON_A_D20, _ACCURACY, "tidal"),
    Column("Damage", ("attacks", 0, "damage"), Dice(), f"{_DAMAGE}, attack damage, damage per round, dpr", vital=True),
    Column("Actions", ("actions",), Number(1, limits.ACTIONS), "actions per round, turns, turns per round"),
    Column("Vulnerabilities", ("vulnerabilities",), Names(), "weakness, weaknesses, weak to"),
    replace(_NOTE, form=Remarks(limits.NOTES), also=f"{_NOTE.also}, special, abilities, special abilities, tactics"),
    _INITIATIVE,
    Column("Tags", ("tags",), Names(), "tag, keywords, species, race, creature type"),
    Column("Revealed", ("revealed",), Names(), "known vulnerabilities, known weaknesses", "tidal"),
    Column("Attack", ("attacks", 0, "name"), Text(), "attack name, weapon, weapons, attacks", vital=True),
    Column("Drain", ("drains", 0, "name"), Name(), "drain name", "tidal", vital=True),
    Column("Drain Pool", ("drains", 0, "pool"), Choice((*POOLS, "highest", "all")), "", "tidal"),
    Column("Drain Amount", ("drains", 0, "amount"), Dice(), "drain dice", "tidal", vital=True),
    Column("Drain Targets", ("drains", 0, "targets"), Choice(("one", "chosen", "everyone")), "drain target", "tidal"),
    Column("Drain Save", ("drains", 0, "save"), Number(0, 100), "", "tidal"),
    Column("Drain Save With", ("drains", 0, "save_with"), Choice(("none", "spirit", "focus")), "", "tidal"),
    Column("Drain Heals", ("drains", 0, "heals"), Tick(), "", "tidal"),
    Column("Damage Type", ("attacks", 0, "damage_type"), Text(), "dmg type"),
    *(column for column in _POWERS_AND_GUARDS if column is not _VULNERABLE),
    Column("Stats", ("stats",), Counts(_BONUS)),
    _SPEED,
    Column("Range In Zones", ("attacks", 0, "range"), _ZONES, "zone range"),
)

EXPORTED: dict[Kind, tuple[Column, ...]] = {"characters": _CHARACTER, "enemies": _ENEMY}
# Read, but exported as part of the Purse.
_CURRENCIES = (
    *(Column(shell, ("purse", shell), _COUNT, f"{shell} shells", "tidal") for shell in SHELLS),
    Column(SPICE, ("purse", SPICE), _COUNT, "spice fragments", "tidal"),
    Column(LOOT, ("purse", LOOT), _COUNT, "", "dwindle"),
)
# Read, and taken off the maximum to give HP.
DAMAGE_TAKEN = Column("Damage Taken", ("damage_taken",), _COUNT, "dmg taken, hp lost, wounds taken")
# Read as all of an enemy's attacks, and its Accuracy. The words are kept in its notes.
ATTACKS_IN_WORDS = Column("Attacks In Words", ("attacks_in_words",), _NOTES)
# Kept as a line of the notes, after its heading: `Speed: 30 ft.`
LINE_OF_NOTES = Column("Line Of Notes", ("line_of_notes",), Remarks(limits.NOTES))
COLUMNS_OF: dict[Kind, tuple[Column, ...]] = {
    "characters": (*_CHARACTER, *_CURRENCIES, DAMAGE_TAKEN),
    # Vulnerable is read, and added to the Vulnerabilities.
    "enemies": (*_ENEMY, _VULNERABLE, ATTACKS_IN_WORDS, LINE_OF_NOTES),
}


def stat_column(name: str) -> Column:
    return Column(f"Stat: {name}", ("stats", name), _BONUS)


def skill_column(name: str) -> Column:
    return Column(f"Skill: {name}", ("dwindle", "skills", name), _RANK, game="dwindle")


def titled(kind: Kind, title: str) -> Column:
    return next(column for column in COLUMNS_OF[kind] if column.title == title)

"""The party and bestiary of tests/data, read without the product's importer."""

import csv
from pathlib import Path

from ebbtide.model.character import POOLS, RESOURCES, Character, DwindleSheet, Points, Rank, TidalSheet
from ebbtide.model.enemy import Attack, Enemy
from ebbtide.model.item import own_weapon
from ebbtide.model.state import GAME_KEYS, Party, State

DATA = Path(__file__).parent / "data"


def party_state(games=GAME_KEYS, slots=6):
    """A character made today has 5 item slots; one from format 1 has 6."""
    characters = {key: _character(key, row, slots) for key, row in enumerate(_rows("party.csv"), 1)}
    enemies = {key: _enemy(key, row) for key, row in enumerate(_rows("enemies.csv"), len(characters) + 1)}
    return State(Party("Test", games, tier=3), characters, enemies, last_id=max(enemies))


def _rows(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return [
            {key: int(cell) if cell.isdigit() else cell for key, cell in row.items()} for row in csv.DictReader(file)
        ]


def _character(key, row, slots):
    tidal = TidalSheet(
        pools={pool: Points(row[pool.title()], row[f"Max {pool.title()}"]) for pool in POOLS},
        accuracy=row["Accuracy"],
        evasion=row["Evasion"],
        armor=row["Armor"],
        spirit_rating=row["Spirit Rating"],
        focus_rating=row["Focus Rating"],
        forge_trait=row["Forge Trait"],
    )
    ranks = {resource: Rank(*[row[f"{resource.title()} Rank"]] * 2) for resource in RESOURCES}
    dwindle = DwindleSheet(ranks=ranks, slots=slots)
    sheet = {"species": row["Species"], "tier": row["Tier"], "hp": row["HP"], "max_hp": row["Max HP"]}
    sheet["items"] = (own_weapon(row["Weapon"], row["Damage"], row["Weapon Tier"]),)
    return Character(key, row["Name"], notes=row["Notes"], tidal=tidal, dwindle=dwindle, **sheet)


def _enemy(key, row):
    return Enemy(
        key,
        row["Name"],
        row["Role"].lower(),
        attacks=(Attack("", row["Damage"]),),
        vulnerabilities=tuple(row["Vulnerabilities"].split("; ")),
        notes=row["Notes"],
        **{field.lower(): row[field] for field in ("HP", "Armor", "Evasion", "Accuracy", "Actions")},
    )

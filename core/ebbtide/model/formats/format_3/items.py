"""Items, treasure and shops. Weapons, and all in a purse or the stash but its currencies, are now held as items are."""

from typing import Any

from ebbtide.model.formats.differences import Difference, NewCollection, NewField, Rewrite

_CURRENCIES = ("Common", "Prism", "Glimmer", "Spice", "Loot")
_HOLDING: dict[str, Any] = {"prepared": False, "quantity": 1, "stowed": False, "spent": 0, "in_purse": False}
_HOLDING |= {"damage": "", "damage_type": "", "range": 0, "tier": 1, "jammed": False, "shattered": False}
_HOLDING |= {"broken": False}


def _taken_out(purse: dict[str, int], in_purse: bool) -> list[dict[str, Any]]:
    counts = {name: purse.pop(name) for name in sorted(purse) if name not in _CURRENCIES}
    return [
        _HOLDING | {"name": name, "quantity": count, "in_purse": in_purse} for name, count in counts.items() if count
    ]


def _gather_holdings(character: dict[str, Any]) -> None:
    weapons = [_HOLDING | {"damage": "1d6"} | one for one in character.get("tidal", {}).pop("weapons", [])]
    items = [_HOLDING | one for one in character.get("items", [])]
    character["items"] = [*weapons, *items, *_taken_out(character.get("purse", {}), in_purse=True)]


def _gather_the_stash(party: dict[str, Any]) -> None:
    party["items"] = _taken_out(party.get("stash", {}), in_purse=False)


DIFFERENCES: list[Difference] = [
    NewCollection(
        "items",
        {"name": str, "text": str, "tags": list, "price": dict, "conditions": list, "powers": list}
        | {"used_up": bool, "charges": dict, "weapon": dict},
    ),
    NewCollection("shops", {"name": str, "text": str, "wares": list}),
    Rewrite("Character", _gather_holdings),
    *(NewField("Party", name, []) for name in ("items", "spoils", "dropped")),
    Rewrite("Party", _gather_the_stash),
    NewField("Party", "shop", 0),
    NewField("Party", "shop_shown", False),
    *(NewField(kind, "items", []) for kind in ("Enemy", "Foe")),
    *(NewField(kind, "treasure", []) for kind in ("Enemy", "Encounter")),
]

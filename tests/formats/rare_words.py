"""A fight that uses the rarer words of powers, items, zones and clocks, for a format's fixture."""

import msgspec

from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.note import Note
from ebbtide.model.state import State
from tests.inventing import apply, damage, with_library

_TEST = {"has": "Wisplit", "lacks": "Prone", "tag": "eel", "untagged": "boss", "below": 50, "hp": 9}
_LIBRARY = {
    "conditions": [
        {
            "name": "Wisplit",
            "modifies": {"max_hp": -1, "speed": 1},
            "checking": "disadvantage",
            "only_for": "focus",
            "ends_on": ["long rest"],
            "expiry": [damage("1")],
            "powers": ["Flicker"],
        },
        {"name": "Lured", "attacks": "disadvantage", "scope": "others"},
        {"name": "Sedge", "tick": {"at": "turn start", "steps": [damage("1")]}, "ticks_on_entry": True},
    ],
    "powers": [
        {"name": "Flicker", "when": "free", "targets": "self", "steps": [{"do": "temp hp", "amount": "2"}]},
        {"name": "Bob", "when": "struck", "targets": "self", "steps": [{"do": "reduce", "half": True}]},
        {"name": "Gleam", "when": "fight start", "targets": "enemies", "steps": [apply("Wisplit", tie="source")]},
        {"name": "Sow", "targets": "enemies", "area": "zone", "steps": [apply("Sedge", to="zone")]},
        {"name": "Sinkhole", "when": "round start", "targets": "enemies", "uses": {"count": 1}, "steps": [damage("1")]},
        {"name": "Marsh Gas", "targets": "enemies", "area": "zone", "windup": 2, "steps": [damage("1")]},
        {
            "name": "Long Shot",
            "windup": 2,
            "boost": {"pool": "spirit", "each": 1, "adds": "1d6"},
            "steps": [damage("1")],
        },
        {
            "name": "Fussy Bolt",
            "only": _TEST,
            "unless": "Lured",
            "roll": {"kind": "attack", "edge": "advantage"},
            "steps": [
                damage("1", on="critical") | {"if": _TEST | {"face": "even", "margin": 2}},
                {"do": "use", "power": "Flicker"},
                {"do": "one of", "powers": ["Flicker", "attack"]},
                {"do": "tick", "clock": "Moonrise", "amount": "1"},
            ],
        },
    ],
    "items": [
        {"name": "Glow Rod", "price": {"glimmer": 1, "spice": 2}, "powers": ["Flicker"], "charges": {"count": 3}},
        {"name": "Ice Sling", "price": {"wealth": 2}, "weapon": {"damage": "1d4", "type": "cold", "range": 2}},
    ],
}


def rare_words(last_id, portrait):
    """Return new things, numbered after `last_id`."""
    made = with_library(State(last_id=last_id), _LIBRARY)
    key = made.last_id + 1
    wisp = {
        "id": key,
        "name": "Marsh Wisp",
        "hp": 40,
        "speed": 2,
        "stats": {"focus": 2},
        "portrait": portrait,
        "items": [{"name": "Glow Rod"}],
        "treasure": [{"name": "Wisp hoard", "is_table": True}],
        "powers": [{"name": name} for name in ("Gleam", "Flicker", "Marsh Gas", "Sow")],
    }
    marsh = {
        "id": key + 1,
        "name": "The Marsh",
        "squads": [{"enemy": key, "hidden": True, "count": 2}],
        "picture": portrait,
        "tweaks": [{"number": "hp", "by": 5, "enemy": key}, {"number": "damage", "by": 1, "power": "Marsh Gas"}],
    }
    table = "| d2 | Find |\n|---|---|\n| 1 | Glow Rod |\n| 2 | Ice Sling |\n"
    hoard = Note(key + 2, "Wisp hoard", text=f"{table}\n![[map.png]]\n")
    library = (*made.conditions.values(), *made.powers.values(), *made.items.values())
    return *library, msgspec.convert(wisp, Enemy), msgspec.convert(marsh, Encounter), hoard


def marsh_lines(first, second):
    """Return the moves that put those things to use, for two characters."""
    return f"""clock Moonrise 8 shown casts Sinkhole starts The Marsh; tick Moonrise
        challenge Wade 4 before 3; {first} check 30 for Wade rolled 2
        new shop Reed Stall; stock Ice Sling in Reed Stall for 1 Loot; open shop Reed Stall; close shop
        tier 3; {first} resource Reeds 2; game dwindle off; game dwindle on
        encounter The Marsh zone Bank, Mire; encounter The Marsh zone Bank with Sinkhole
        encounter The Marsh place party in Bank; encounter The Marsh hazard Sinkhole round 5 every 3
        teach Long Shot to {first}; {first} set speed 2; {first} gets Glow Rod; long rest heal
        start The Marsh; {first} use Glow Rod; {first} cast Long Shot on Marsh Wisp 1 plus 1
        Marsh Wisp 1 cast Flicker; Marsh Wisp 1 cast Sow on Bank; Marsh Wisp 1 cast Marsh Gas on Bank
        Marsh Wisp 2 damage 99; loot; {first} condition Lured for 2; pause; start The Marsh; end
        resume The Marsh; Marsh Wisp 1 damage 99; end; loot again"""

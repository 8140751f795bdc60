"""The library of powers and conditions, who knows them, and timers that keep to their bearer's turns."""

from ebbtide.model.formats.differences import Difference, NewCollection, NewField

_GUARDS = ("resist", "vulnerable", "immune")

DIFFERENCES: list[Difference] = [
    NewCollection(
        "powers",
        {"name": str, "text": str, "cost": dict, "uses": dict, "recharge": int, "when": str, "percent": int}
        | {"needs": str, "targets": str, "roll": dict, "steps": list, "boost": dict, "tags": list, "forecast": bool},
    ),
    NewCollection(
        "conditions",
        {"name": str, "text": str, "modifies": dict, "attacks": str, "attacked": str, "skips_turn": bool}
        | {"tick": dict, "save": dict, "resist": list, "vulnerable": list, "immune": list, "stacks": int}
        | {"preventable": bool, "tags": list},
    ),
    *(NewField(kind, name, []) for kind in ("Character", "Enemy") for name in ("powers", *_GUARDS)),
    NewField("Character", "used", {}),
    NewField("Foe", "used", {}),
    NewField("Weapon", "damage_type", ""),
    NewField("Attack", "damage_type", ""),
    NewField("Fight", "powers", {}),
    NewField("Place", "acted", 0),
    NewField("Effect", "stacks", 1),
    NewField("Effect", "own", None),
    NewField("Until", "last", []),
    NewField("Style", "heavy", "never"),
    NewField("Style", "stance_below", 0),
]

"""Zones, with speed and range, and hazards that are powers of the library."""

from typing import Any

from ebbtide.model.formats.differences import Difference, NewField, Rewrite


def _give_overclock_its_rule(effect: dict[str, Any]) -> None:
    """Two Overclocks were only reminders, since nobody had a position."""
    if not str(effect.get("key")).startswith("overclock") or not isinstance(own := effect.get("own"), dict):
        return
    if effect.get("name") == "Overclock: +1 move":
        own["modifies"] = {**own.get("modifies", {}), "speed": 1}
    elif effect.get("name") == "Overclock: double range":
        effect["key"] += " far"


DIFFERENCES: list[Difference] = [
    NewField("Encounter", "zones", []),
    NewField("Encounter", "party_zone", 0),
    NewField("Encounter", "picture", ""),
    NewField("Squad", "zone", 0),
    NewField("Hazard", "every", 1),
    NewField("Hazard", "from_library", False),
    NewField("Fight", "positions", {}),
    NewField("Fight", "terrain", {}),
    *(NewField(kind, "speed", 1) for kind in ("Character", "Enemy", "Foe")),
    *(NewField(kind, "range", 0) for kind in ("Attack", "Foe")),
    NewField("Power", "range", None),
    NewField("Power", "area", ""),
    NewField("Modifiers", "speed", 0),
    NewField("Heritage", "speed", 0),
    NewField("Heritage", "far", False),
    Rewrite("Effect", _give_overclock_its_rule),
]

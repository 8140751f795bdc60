"""More words for powers and conditions, what they leave on a combatant, and enemies' save bonuses and portraits."""

from ebbtide.model.formats.differences import Difference, NewField

DIFFERENCES: list[Difference] = [
    *(NewField("Power", name, 0) for name in ("most", "windup", "broken_by")),
    NewField("Power", "only", None),
    NewField("Power", "unless", ""),
    NewField("PowerRoll", "edge", ""),
    NewField("Step", "on", "success"),
    NewField("Step", "if", None),
    NewField("Step", "tie", ""),
    NewField("Step", "power", ""),
    NewField("Step", "powers", []),
    NewField("Step", "half", False),
    NewField("Modifiers", "taken", 0),
    NewField("Modifiers", "max_hp", 0),
    *(NewField("Condition", name, "") for name in ("scope", "saving", "checking", "only_for")),
    NewField("Condition", "ticks_on_entry", False),
    *(NewField("Condition", name, []) for name in ("stops", "ends_on", "expiry", "powers")),
    NewField("Known", "reaction", "ask"),
    NewField("Effect", "source", 0),
    NewField("Effect", "tie", ""),
    *(NewField(kind, "temp_hp", 0) for kind in ("Character", "Foe")),
    *(NewField(kind, "windups", []) for kind in ("Character", "Foe")),
    NewField("Enemy", "stats", {}),
    NewField("Enemy", "portrait", ""),
]

"""Where each kind of value stands in format 1. It is released, so nothing here changes."""

# By kind and field, the kind found there. `*Foe` is a list of foes, or a table of them by key.
HOLDS: dict[str, dict[str, str]] = {
    "State": {
        "party": "Party",
        "characters": "*Character",
        "enemies": "*Enemy",
        "encounters": "*Encounter",
        "contacts": "*Contact",
        "fight": "Fight",
    },
    "Party": {"day_plan": "*DayStep", "house_rules": "HouseRules", "aftermath": "Aftermath"},
    "Aftermath": {"scaling": "Scaling"},
    "Character": {"items": "*Item", "effects": "*Effect", "tidal": "TidalSheet", "dwindle": "DwindleSheet"},
    "TidalSheet": {"pools": "*Points", "weapons": "*Weapon"},
    "DwindleSheet": {"ranks": "*Rank", "abilities": "*Ability", "debts": "*Debt"},
    "Effect": {"until": "Until"},
    "Enemy": {"attacks": "*Attack", "drains": "*Drain"},
    "Encounter": {"squads": "*Squad", "hazards": "*Hazard", "objectives": "*Objective"},
    "Fight": {
        "encounter": "Encounter",
        "scaling": "Scaling",
        "bestiary": "*Enemy",
        "foes": "*Foe",
        "places": "*Place",
    },
    "Foe": {"effects": "*Effect"},
    # Each key of `HouseRules` is a dotted path from here.
    "Ruleset": {"common": "CommonRules", "tidal": "TidalRules", "dwindle": "DwindleRules", "forecast": "ForecastRules"},
    "CommonRules": {"conditions": "*BasicCondition"},
    "TidalRules": {
        "spends": "*Spend",
        "enhancements": "*Cost",
        "rests": "*Recovery",
        "fruits": "*Recovery",
        "forge": "ForgeRules",
        "difficulty": "DifficultyRules",
        "presets": "*Preset",
        "loot": "*LootRow",
    },
    "Recovery": {"refills": "*Refill"},
    "ForgeRules": {"matrix": "*MatrixRow"},
    "DifficultyRules": {"levels": "*LevelRules"},
    "ForecastRules": {"styles": "*Style"},
}

# The columns of each table of rows that hold JSON, and those that hold a truth as 0 or 1.
JSON_COLUMNS = {
    "party": ("games", "stash", "day_plan", "house_rules", "aftermath"),
    "fight": ("encounter", "scaling", "bestiary", "foes", "places", "order"),
    "characters": ("stats", "items", "purse", "effects", "tidal", "dwindle"),
    "enemies": ("attacks", "vulnerabilities", "revealed", "drains", "tags"),
    "encounters": ("squads", "hazards", "objectives"),
    "contacts": (),
}
TRUTH_COLUMNS = {"party": ("looted",), "encounters": ("raid",)}


def kind_within(kind: str, key: str) -> str:
    """The kind of what a value of this kind holds under a key, or "" if it is no kind of ours."""
    if kind == "HouseRules":
        kind = "Ruleset"
        for step in key.split("."):
            kind = kind_within(kind, step)
        return kind
    return kind[1:] if kind.startswith("*") else HOLDS.get(kind, {}).get(key, "")

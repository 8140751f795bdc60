"""Where each kind of value stands in format 1. It is released, so nothing here changes."""

from ebbtide.model.formats.layout import Layout

_HOLDS = {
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

_JSON_COLUMNS: dict[str, set[str]] = {
    "party": {"games", "stash", "day_plan", "house_rules", "aftermath"},
    "fight": {"encounter", "scaling", "bestiary", "foes", "places", "order"},
    "characters": {"stats", "items", "purse", "effects", "tidal", "dwindle"},
    "enemies": {"attacks", "vulnerabilities", "revealed", "drains", "tags"},
    "encounters": {"squads", "hazards", "objectives"},
    "contacts": set(),
}

LAYOUT = Layout(_HOLDS, _JSON_COLUMNS, truth_columns={"party": {"looted"}, "encounters": {"raid"}})

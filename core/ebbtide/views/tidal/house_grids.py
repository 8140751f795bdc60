"""The rules of Tidal Blades that a campaign can change."""

from collections.abc import Iterator, Sequence
from typing import get_args

from ebbtide.model.character import POOLS
from ebbtide.model.fight import LEVELS
from ebbtide.model.ruleset import Deed, ForgeFailure
from ebbtide.model.ruleset_checks import ROLLED_EFFECTS
from ebbtide.views.common.house_tables import Grid, Line, Tables, headings
from ebbtide.views.common.house_values import Setting

SWITCHES = {
    "tidal.attack_meets_evasion": "An attack that equals Evasion hits",
    "tidal.round_half_up": "A share of a pool rounds up when it is refilled",
    "tidal.forge.keep_better_save": "Forge Recovery keeps the better of its two d100 rolls",
    "tidal.difficulty.party_wide": "Difficulty reads the party's four totals, not each character's pools",
}
EFFECTS = {
    "advantage": "Advantage on the next attack",
    "armor": "Armor until their next turn",
    "boost": "Bonus to a Forge or spell roll",
    "critical": "A natural 19 becomes 20",
    "damage": "Extra damage on the next attack",
    "heal": "Healing, plus Tier",
    "help": "Bonus to the next check",
    "insight": "Learn a weakness",
    "note": "Paid and logged only",
    "pierce": "The next attack ignores Armor",
    "push": "Dice added to a Strength check",
    "recover": "Reroll the Forge's d100",
    "shrug": "Less damage from a hit",
    "steadfast": "No Stun or Prone for a round",
    "strike": "Joint attack, with extra damage",
    "surge": "A second try at a d20",
}
SIZED_EFFECTS = ("armor", "boost", "help", "shrug")
CHOICES = {
    "pool": tuple((pool, pool.title()) for pool in POOLS),
    "effect": tuple((deed, EFFECTS[deed]) for deed in get_args(Deed)),
    "result": tuple((failure, failure.title()) for failure in get_args(ForgeFailure)),
    "infusion": (("never", "Never"), ("elites", "Elites and bosses"), ("always", "Always")),
    "heavy": (("never", "Never"), ("elites", "Elites and bosses"), ("always", "Always")),
    "teamwork": (("never", "Never"), ("bosses", "Bosses"), ("always", "Always")),
}
_STYLE = {
    "floor_points": "points that a pool keeps",
    "floor_percent": "share that a pool keeps (%)",
    "aim_below": "Aim below this hit chance (%)",
    "assist_below": "Assist below this hit chance (%)",
    "infusion": "Elemental Infusion",
    "precision_armor": "Precision Strike from this Armor",
    "teamwork": "Coordinated Strike and Raid Boost",
    "reactions": "Willpower Surge and Critical Analysis",
    "shrug_from": "Shrug It Off from this damage",
    "mend_below": "Second Wind and Shield below this HP (%)",
    "abilities": "damage abilities",
    "heavy": "Heavy Attack, if it should deal more",
    "stance_below": "Defensive Stance below this HP (%)",
}


def grids(tables: Tables) -> Iterator[Grid]:
    yield _spends(tables)
    topic = "Rolls and actions"
    rolls = {f"targets.{name}": f"The {name} target number" for name in tables.shipped["tidal"]["targets"]} | {
        "critical_multiplier": "The multiplier of a critical hit",
        "heavy_penalty": "The Heavy Attack penalty",
        "stance_armor": "The Armor from Defensive Stance",
        "help_bonus": "The bonus from the Assist action",
        "spice_bonus": "The bonus from each Spice Fragment",
    }
    yield tables.listing(topic, "Rolls", "tidal", rolls)
    yield _enhancements(tables, topic, "Enhancements", ("elemental", "stance", "help"))
    topic = "Pools, rests and fruit"
    refills = {f"refills.{pool}": pool.title() for pool in POOLS}
    note = "Type full, a share such as 50%, points such as 2, or nothing."
    yield tables.named(topic, "Rests", ("tidal", "rests"), refills, "", note)
    yield tables.named(topic, "Fruit", ("tidal", "fruits"), refills, "fruit")
    yield tables.listing(topic, "Pools", "tidal", {"starting_pool": "A new character's maximum in each pool"})
    yield tables.series(topic, "Usual ceilings", "tidal.pool_ceilings", "Pool ceiling", ("Tier 1", "Tier 2", "Tier 3"))
    forge = {
        "target": "The Forge's target number",
        "tier_2": "The price of Tier 2",
        "tier_3": "The price of Tier 3",
        "jump_tax": "The Jump Tax",
        "ultra_penalty": "The Ultra-Jump penalty",
        "tax_refund_percent": "The tax that the Unstable save returns (%)",
        "miracle_spirit": "The Spirit from a Miracle",
    }
    yield tables.listing("Forge", "The Omni-Forge", "tidal.forge", forge)
    yield tables.bands("Forge", "Failure Matrix", ("tidal", "forge", "matrix"), {"result": "result"}, top=True)
    yield _enhancements(tables, "Forge", "Options and saves", ("allies", "reroll", "unstable", "collapse", "shattered"))
    yield from _difficulty(tables)
    loot = {"goods": "goods", "recovers": "recovery", "chooses": "choice of pool"}
    note = "Recovery is dice, or full. Without a choice of pool, it goes to the lowest."
    yield tables.bands("Loot", "Loot table", ("tidal", "loot"), loot, top=True, note=note)
    styles = tables.ours["forecast"]["styles"]
    lines = (
        Line(
            heading, tuple(tables.cells(("forecast", "styles", one), one.title(), {field: label})[0] for one in styles)
        )
        for (field, label), heading in zip(_STYLE.items(), headings(_STYLE.values()), strict=True)
    )
    note = "0 is never and 101% is always, except that Shrug It Off at 0 waits for a hit that would down them."
    yield Grid("Forecast", "Spending styles", tuple(one.title() for one in styles), tuple(lines), note)
    yield tables.listing("Forecast", "Long fights", "forecast", {"round_cap": "The forecast's last round"})


def _spends(tables: Tables) -> Grid:
    path = ("tidal", "spends")
    ours, shipped = tables.at(path)
    lines = []
    for key, spend in sorted(ours.items(), key=lambda pair: pair[0] not in shipped):
        own, effect = key not in shipped, spend["effect"]
        size = "dice" if effect in ROLLED_EFFECTS else "amount"
        columns = {"pool": "pool", "cost": "cost", "effect": "effect", size: "size", "allies": "allies"}
        columns["raid_only"] = "raids only"
        pool, cost, kind, sized, allies, raid = tables.cells((*path, key), spend["name"], columns)
        cells: tuple[Setting | str, ...] = (
            pool,
            cost,
            kind if own else EFFECTS[effect],
            sized if effect in (*ROLLED_EFFECTS, *SIZED_EFFECTS) else "",
            allies if (own and effect != "insight") or (not own and shipped[key]["allies"]) else "",
            raid if effect in get_args(Deed) else "",
        )
        lines.append(Line(spend["name"], cells, (*path, key) if own else ()))
    titles = ("Pool", "Cost", "Effect", "Size", "Allies", "Raids only")
    note = "A spend with allies acts on that many of them; with none, on the spender."
    return Grid("Spends", "Spends", titles, tuple(lines), note, path, "spend")


def _enhancements(tables: Tables, topic: str, title: str, keys: Sequence[str]) -> Grid:
    lines = []
    for key in keys:
        path = ("tidal", "enhancements", key)
        ours, shipped = tables.at(path)
        size = {"dice": "size"} if shipped["dice"] else {"amount": "size"} if shipped["amount"] else {}
        cells = tables.cells(path, ours["name"], {"pool": "pool", "cost": "cost"} | size)
        lines.append(Line(ours["name"], cells if size else (*cells, "")))
    return Grid(topic, title, ("Pool", "Cost", "Size"), tuple(lines))


def _difficulty(tables: Tables) -> Iterator[Grid]:
    topic = "Difficulty"
    thresholds = {
        "difficulty.high_above": "The share above which pools are High (%)",
        "difficulty.low_below": "The share below which pools are Low (%)",
        "raid_players": "The number of players that suggests a raid",
    }
    yield tables.listing(topic, "Reading the party", "tidal", thresholds)
    columns = {
        "hp_percent": "enemy HP (%)",
        "accuracy": "Accuracy",
        "drain_low": "drain from (%)",
        "drain_high": "drain to (%)",
        "advice": "advice",
    }
    lines = (
        Line(level.title(), tables.cells(("tidal", "difficulty", "levels", level), level.title(), columns))
        for level in LEVELS
    )
    yield Grid(topic, "Levels", headings(columns.values()), tuple(lines))
    presets = {"swarm": "swarm", "elite_hp": "elite HP", "elite_armor": "elite Armor", "boss_hp": "boss HP"}
    presets |= {"boss_armor": "boss Armor", "boss_actions": "boss actions"}
    yield tables.bands(topic, "Enemies by party size", ("tidal", "presets"), presets, top=False)

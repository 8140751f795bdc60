"""What makes a set of house rules playable."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, get_args

from ebbtide import limits
from ebbtide.model.bounds import check_counts, check_dice, check_name, check_number, check_text
from ebbtide.model.character import TOP_RANK, TRAUMA_BOXES
from ebbtide.model.names import caseless
from ebbtide.model.purse import LOOT, SHELLS, SPICE
from ebbtide.model.ruleset import (
    Cost,
    Deed,
    DwindleRules,
    ForecastRules,
    LootRow,
    MatrixRow,
    Preset,
    Ruleset,
    Spend,
    TidalRules,
)
from ebbtide.refusal import Refusal

MOST = 1_000
ROLLED_EFFECTS = ("damage", "heal", "push", "strike")


def check_ruleset(rules: Ruleset, shipped: Ruleset) -> None:
    _check_kept("conditions", rules.common.conditions, shipped.common.conditions)
    _check_names("condition", [condition.name for condition in rules.common.conditions.values()])
    _check_tidal(rules.tidal, shipped.tidal)
    _check_dwindle(rules.dwindle)
    _check_kept("spending styles", rules.forecast.styles, shipped.forecast.styles)
    _check_forecast(rules.forecast)


def _check_tidal(rules: TidalRules, shipped: TidalRules) -> None:
    for field in ("spends", "enhancements", "rests", "fruits", "targets"):
        _check_kept(field, getattr(rules, field), getattr(shipped, field))
    for field in ("starting_pool", "heavy_penalty", "stance_armor", "help_bonus", "spice_bonus", "raid_players"):
        check_number(_titled(field), getattr(rules, field), 0, MOST)
    check_number("The critical multiplier", rules.critical_multiplier, 1, 10)
    _check_series("Pool ceilings", rules.pool_ceilings, len(shipped.pool_ceilings), 0, MOST)
    check_counts("the target numbers", rules.targets, 1, MOST)
    _check_names("spend", [spend.name for spend in rules.spends.values()])
    _check_names("fruit", [fruit.name for fruit in rules.fruits.values()])
    _check_names("currency", [*SHELLS, SPICE, LOOT, *(fruit.name for fruit in rules.fruits.values())])
    for key, spend in rules.spends.items():
        check_name("The word for a spend", key)
        _check_spend(spend, shipped.spends.get(key))
    for cost in rules.enhancements.values():
        _check_cost(cost)
    check_dice("Elemental damage", rules.enhancements["elemental"].dice)
    for recovery in (*rules.rests.values(), *rules.fruits.values()):
        check_name("The name of a rest or fruit", recovery.name)
        for refill in recovery.refills.values():
            check_number(f"{recovery.name}: the percentage", refill.percent, 0, 100)
            check_number(f"{recovery.name}: the points", refill.points, 0, MOST)
    _check_forge(rules)
    _check_optional(rules, shipped)
    _check_difficulty(rules, shipped)
    _check_bands("The loot table", rules.loot, 20)
    for row in rules.loot:
        check_counts("the loot table", row.goods, 0, MOST)
        if row.recovers:
            check_dice("What loot recovers", row.recovers)


def _check_cost(cost: Cost) -> None:
    check_name("The name of a spend", cost.name)
    check_number(f"The cost of {cost.name}", cost.cost, 0, MOST)
    check_number(f"The bonus of {cost.name}", cost.amount, 0, MOST)
    if cost.dice:
        check_dice(f"The dice of {cost.name}", cost.dice)


def _check_spend(spend: Spend, shipped: Spend | None) -> None:
    _check_cost(spend)
    check_text(f"The tag of {spend.name}", spend.tag)
    check_number(f"The allies of {spend.name}", spend.allies, int(spend.effect == "strike"), 7)
    if shipped and spend.effect != shipped.effect:
        raise Refusal(f"{shipped.name} keeps its kind of effect. Add a custom spend instead.")
    if not shipped and spend.effect not in get_args(Deed):
        raise Refusal(f"{spend.name} cannot be a reaction; choose another kind of effect.")
    if spend.effect in ROLLED_EFFECTS and not spend.dice:
        raise Refusal(f"{spend.name} needs dice, such as 1d6.")


def _check_forge(rules: TidalRules) -> None:
    forge = rules.forge
    for field in ("target", "ultra_penalty", "miracle_spirit"):
        check_number(f"Forge: {_titled(field)}", getattr(forge, field), 0, MOST)
    check_number("The share of the Jump Tax refunded", forge.tax_refund_percent, 0, 100)
    for price in (forge.tier_2, forge.tier_3, forge.jump_tax):
        check_counts("a Forge price", price, 0, MOST)
    _check_bands("The Failure Matrix", forge.matrix, 100)


def _check_optional(rules: TidalRules, shipped: TidalRules) -> None:
    heritages = rules.heritage.heritages
    _check_kept("heritages", heritages, shipped.heritage.heritages)
    _check_names("heritage", [one.name for one in heritages.values()])
    for one in heritages.values():
        check_number(f"{one.name}: the highest total that fails", one.fails, 0, MOST)
        check_number(f"{one.name}: the total that Overclocks", one.overclocks, one.fails + 1, MOST + 1)
        check_name(f"{one.name}: the Overclock", f"Overclock: {one.overclock}")
        check_number(f"{one.name}: the Armor", one.armor, 0, MOST)
    check_number("The party that makes a Convergence larger", rules.convergence.large_from, 1, limits.COMBATANTS)
    check_dice("What a Star Berry heals", rules.galley.berry_heals)
    check_number("The Synergy that shares a Star Berry", rules.galley.sharing, 0, MOST)
    check_number("The bonus of Spice on a group check", rules.galley.spice_bonus, 0, MOST)


def _check_difficulty(rules: TidalRules, shipped: TidalRules) -> None:
    difficulty = rules.difficulty
    _check_kept("difficulty levels", difficulty.levels, shipped.difficulty.levels)
    check_number("The percentage for High", difficulty.high_above, 0, 100)
    check_number("The percentage for Low", difficulty.low_below, 0, difficulty.high_above)
    for name, level in difficulty.levels.items():
        check_number(f"{name.title()}: the change in HP", level.hp_percent, -99, MOST)
        check_number(f"{name.title()}: the change in Accuracy", level.accuracy, -20, 20)
        check_number(f"{name.title()}: the top of the drain band", level.drain_high, 0, 100)
        check_number(f"{name.title()}: the bottom of the drain band", level.drain_low, 0, level.drain_high)
        check_text(f"{name.title()}: the advice", level.advice, limits.LINE)
    _check_bands("The table by party size", rules.presets, max((row.high for row in rules.presets), default=1))
    check_number("The largest party", rules.presets[-1].high, 1, limits.COMBATANTS)
    for row in rules.presets:
        for field in ("swarm", "elite_hp", "boss_hp"):
            check_number(_titled(field), getattr(row, field), 1)
        for field in ("elite_armor", "boss_armor"):
            check_number(_titled(field), getattr(row, field), 0, MOST)
        check_number("Boss actions", row.boss_actions, 1, limits.ACTIONS)


def _check_dwindle(rules: DwindleRules) -> None:
    _check_series("The dice of the ranks", rules.rank_dice, TOP_RANK, 2, 100)
    check_number("The highest face that dwindles", rules.dwindles_on, 1, min(rules.rank_dice))
    _check_series("The XP for each Tier", rules.tier_xp, TOP_RANK - 1, 0, MOST)
    _check_series("The tiers of the Trauma boxes", rules.trauma_tiers, TRAUMA_BOXES, 1, TRAUMA_BOXES)
    check_number("Points blocked per rank", rules.block_per_rank, 1, 4)
    check_number("Healing fills at", rules.healing_fills_at, 1, MOST)
    _check_names("skill", rules.skills)
    check_name("The skill for attacks", rules.attack_skill)
    for field in ("repair_cost", "rank_xp", "item_slots", "skill_target", "break_bonus", "setback_xp"):
        check_number(_titled(field), getattr(rules, field), 0, MOST)


def _check_forecast(rules: ForecastRules) -> None:
    check_number("The round cap", rules.round_cap, 1, 200)
    for name, style in rules.styles.items():
        check_number(f"{name.title()}: Floor percent", style.floor_percent, 0, 100)
        check_number(f"{name.title()}: Stance below", style.stance_below, 0, MOST)
        for field in ("floor_points", "aim_below", "assist_below", "precision_armor", "shrug_from", "mend_below"):
            check_number(f"{name.title()}: {_titled(field)}", getattr(style, field), 0, MOST)


def _check_bands(what: str, rows: Sequence[MatrixRow | LootRow | Preset], top: int) -> None:
    if not rows or rows[0].low != 1 or rows[-1].high != top:
        raise Refusal(f"{what} must run from 1 to {top}.")
    for row in rows:
        if row.low > row.high:
            raise Refusal(f"{what} has a row that runs backwards, from {row.low} to {row.high}.")
    for above, below in pairwise(rows):
        if below.low <= above.high:
            raise Refusal(f"{what} has an overlap: {below.low} is in two rows.")
        if below.low > above.high + 1:
            raise Refusal(f"{what} has a gap: no row covers {above.high + 1}.")


def _check_series(what: str, numbers: Sequence[int], length: int, least: int, most: int) -> None:
    if len(numbers) != length:
        raise Refusal(f"{what} must be {length} numbers, not {len(numbers)}.")
    for number in numbers:
        check_number(what, number, least, most)


def _check_names(what: str, names: Sequence[str]) -> None:
    """The rules' names become words of a move line, and those have no case."""
    seen = set()
    for name in names:
        check_name(f"The name of a {what}", name)
        if caseless(name) in seen:
            raise Refusal(f"There is already a {what} called {name}.")
        seen.add(caseless(name))


def _check_kept(what: str, table: Mapping[Any, object], shipped: Mapping[Any, object]) -> None:
    for key in shipped:
        if key not in table:
            raise Refusal(f"The {what} must keep '{key}'.")


def _titled(field: str) -> str:
    return field.replace("_", " ").capitalize()

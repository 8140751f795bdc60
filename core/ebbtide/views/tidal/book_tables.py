"""Tidal Blades' tables in the rule book, made from a campaign's numbers."""

from collections.abc import Iterator

from ebbtide.model.character import POOLS
from ebbtide.model.fight import LEVELS
from ebbtide.model.names import listed, signed
from ebbtide.model.purse import described
from ebbtide.model.ruleset import ForgeFailure, Refill, Ruleset, Style, TidalRules
from ebbtide.rules.tidal.pools import price
from ebbtide.views.common.game import Cells
from ebbtide.views.common.house_values import range_shown, refill_shown


def _rests(rules: Ruleset) -> Iterator[Cells]:
    yield ("Rest", *(pool.title() for pool in POOLS))
    for rest in rules.tidal.rests.values():
        refills = (rest.refills.get(pool, Refill()) for pool in POOLS)
        yield (rest.name, *(refill_shown(refill.percent, refill.points) for refill in refills))


def _loot(rules: Ruleset) -> Iterator[Cells]:
    yield "d20", "The party finds", "Each player recovers"
    for row in rules.tidal.loot:
        pool = "any one pool" if row.chooses else "their lowest pool"
        yield range_shown(row), described(row.goods), f"{row.recovers} in {pool}" if row.recovers else f"All of {pool}"


def failures_in_words(rules: TidalRules) -> dict[ForgeFailure, tuple[str, str]]:
    """What each row of the Failure Matrix does, and its save, for the book, the Forge and paper alike."""
    forge, prices = rules.forge, {key: price(cost) for key, cost in rules.enhancements.items()}
    return {
        "unstable": (
            "Lose only the Jump Tax, if any",
            f"{prices['unstable']} returns {forge.tax_refund_percent}% of it",
        ),
        "collapse": ("Lose the shells, and the weapon is Jammed", f"{prices['collapse']} avoids the Jam"),
        "shattered": (
            "Lose the shells; it deals 1 until a Recovery Mission",
            f"{prices['shattered']} from the team makes it a Collapse",
        ),
        "miracle": (f"Keep every shell and gain {forge.miracle_spirit} Spirit", "No save is needed"),
    }


def _matrix(rules: Ruleset) -> Iterator[Cells]:
    forge, results = rules.tidal.forge, failures_in_words(rules.tidal)
    yield "d100", "Result", "What happens", "Save"
    for row in forge.matrix:
        yield (range_shown(row), row.result.title(), *results[row.result])


def _levels(rules: Ruleset) -> Iterator[Cells]:
    difficulty = rules.tidal.difficulty
    when = {
        "high": f"Every pool is over {difficulty.high_above}%",
        "medium": "No other level fits",
        "low": f"All points together are under {difficulty.low_below}%",
        "depleted": "Some pool is at 0",
    }
    yield "Level", "When", "Enemies", "Drain", "Advice"
    for name in LEVELS:
        level = difficulty.levels[name]
        changes = [f"{signed(level.hp_percent)}% HP"] * bool(level.hp_percent)
        changes += [f"{signed(level.accuracy)} Accuracy"] * bool(level.accuracy)
        drain = f"{level.drain_low}–{level.drain_high}%"
        yield name.title(), when[name], ", ".join(changes) or "Unchanged", drain, level.advice


def _presets(rules: Ruleset) -> Iterator[Cells]:
    yield "Players", "Swarm", "Elite HP", "Elite Armor", "Boss HP", "Boss Armor", "Boss actions"
    for row in rules.tidal.presets:
        numbers = row.swarm, row.elite_hp, row.elite_armor, row.boss_hp, row.boss_armor, row.boss_actions
        yield (range_shown(row), *map(str, numbers))


def _under(what: str, percent: int) -> str:
    return "Always" if percent > 100 else f"{what} under {percent}%" if percent else "Never"


def _habits(style: Style) -> dict[str, str]:
    targets = {"never": "Never", "elites": "Against elites and bosses", "bosses": "Against bosses", "always": "Always"}
    floors = [f"{style.floor_percent}%"] * bool(style.floor_percent) + [str(style.floor_points)] * bool(
        style.floor_points
    )
    return {
        "Leaves in each pool": f"At least {listed(floors)}" if floors else "Nothing",
        "Aim Carefully": _under("Hit chance", style.aim_below),
        "Assist the next ally": _under("Their hit chance", style.assist_below),
        "Elemental Infusion": targets[style.infusion],
        "Precision Strike": f"From Armor {style.precision_armor}" if style.precision_armor else "Never",
        "Coordinated Strike, Raid Boost": targets[style.teamwork],
        "Willpower Surge, Critical Analysis": "Always" if style.reactions else "Never",
        "Softening a hit": f"From {style.shrug_from} damage" if style.shrug_from else "Only to stay standing",
        "Second Wind, Spiritual Shield": _under("HP", style.mend_below),
        "A Heavy Attack, if it should deal more": targets[style.heavy],
        "Defensive Stance in place of an attack": _under("HP", style.stance_below),
        "A damage ability": "If it outdoes an average attack" if style.abilities else "Never",
    }


def _styles(rules: Ruleset) -> Iterator[Cells]:
    habits = {name.title(): _habits(style) for name, style in rules.forecast.styles.items()}
    yield ("Spend", *habits)
    for spend in next(iter(habits.values())):
        yield (spend, *(style[spend] for style in habits.values()))


TABLES = {"rests": _rests, "loot": _loot, "matrix": _matrix, "levels": _levels, "presets": _presets, "styles": _styles}

"""Tidal Blades' part in a power: its pools and shells, and its three rolls."""

from ebbtide.model.character import POOLS, Character, Pool
from ebbtide.model.names import one_named
from ebbtide.model.power import Power
from ebbtide.model.power_words import SHELL_FIELDS
from ebbtide.model.purse import Purse, described
from ebbtide.model.ruleset import Cost
from ebbtide.model.state import Combatant
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result, Trial
from ebbtide.rules.common.goods import cannot_pay_goods, pay_goods
from ebbtide.rules.tidal.attacks import roll_attack
from ebbtide.rules.tidal.d20 import Bonus, Check, roll_check
from ebbtide.rules.tidal.pools import lose, lowest_pools, pay, regain, shortfall


def cannot_pay(table: MoveContext, who: int, power: Power, boosts: int) -> str:
    reasons = (shortfall(table, who, cost) for cost in _points(power, boosts))
    return next(filter(None, reasons), "") or cannot_pay_goods(table.state, who, _shells(power), power.name)


def pay_for(table: MoveContext, who: int, power: Power, boosts: int) -> list[str]:
    changes = [pay(table, who, cost) for cost in _points(power, boosts)]
    if shells := _shells(power):
        pay_goods(table, who, shells, power.name)
        changes.append(described(shells))
    return changes


def roll(table: MoveContext, trial: Trial) -> Result:
    if trial.kind == "attack":
        return roll_attack(table, trial.who, trial.other, trial.label, (trial.label, trial.bonus))
    stat = stat_of(table[trial.who], "spirit" if trial.kind == "spell" else trial.stat)
    return roll_check(table, Check(trial.who, trial.label, (stat,), trial.against, trial.kind))


def drain(table: MoveContext, who: int, named: str, points: int) -> list[tuple[int, str]]:
    """An empty pool is passed over for the lowest, or it would shield the others."""
    left = {pool: table.character(who).tidal.pools[pool].now for pool in POOLS}
    some = [pool for pool in POOLS if left[pool]] or POOLS
    ends = {"highest": max(POOLS, key=left.__getitem__), "lowest": min(some, key=left.__getitem__)}
    return [lose(table, who, pool, points) for pool in POOLS if named in (pool, "all") or ends.get(named) == pool]


def restore(table: MoveContext, who: int, named: str, points: int) -> list[str]:
    """The highest and the lowest are among those that are not full."""
    character = table.character(who)
    wanting = [pool for pool in POOLS if character.tidal.pools[pool].missing]
    ends: dict[str, Pool] = {}
    if wanting:
        ends["highest"] = max(wanting, key=lambda pool: character.tidal.pools[pool].now)
        ends["lowest"] = lowest_pools(character)[0]
    pools = [pool for pool in wanting if named in (pool, "all") or ends.get(named) == pool]
    return [change for pool in pools if (change := regain(table, who, pool, points))]


def _points(power: Power, boosts: int) -> list[Cost]:
    more = {power.boost.pool: power.boost.each * boosts} if power.boost else {}
    prices = {pool: getattr(power.cost, pool) + more.get(pool, 0) for pool in POOLS}
    return [Cost(power.name, pool, points) for pool, points in prices.items() if points]


def _shells(power: Power) -> Purse:
    return {field.title(): count for field in SHELL_FIELDS if (count := getattr(power.cost, field))}


def stat_of(roller: Combatant, name: str) -> Bonus:
    """A rating, or else a stat on their sheet; 0 if they lack it."""
    if not isinstance(roller, Character):
        return name, 0
    numbers = roller.stats | {"Spirit": roller.tidal.spirit_rating, "Focus": roller.tidal.focus_rating}
    found = one_named(name, ("Spirit", "Focus")) or one_named(name, numbers)
    return (found, numbers[found]) if found else (name, 0)

"""Paying from the four pools, and getting points back."""

from ebbtide.engine import pools
from ebbtide.loading.powers import SLOTS
from ebbtide.loading.rules import offer_of
from ebbtide.model.character import POOLS, Character, Pool
from ebbtide.model.ruleset import Cost, Spend
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Number, Pick, among
from ebbtide.moves.questions import Offer
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import CHARACTER

MOVES = Moves("Pools")


def price(cost: Cost) -> str:
    return f"{cost.cost} {cost.pool.title()}"


def raid_bar(state: State, cost: Cost) -> str:
    in_a_raid = state.fight is not None and state.fight.encounter.raid
    return f"{cost.name} is for raids only." if isinstance(cost, Spend) and cost.raid_only and not in_a_raid else ""


def shortfall(table: MoveContext, who: int, cost: Cost) -> str:
    """Return why they cannot pay, or nothing if they can."""
    with playing(table) as host:
        return host.shortfall(host[who], offer_of("", cost))


def pay(table: MoveContext, who: int, cost: Cost) -> str:
    """Pay or refuse. Return the change for the log."""
    if reason := shortfall(table, who, cost):
        raise Refusal(reason)
    with playing(table) as host:
        pools.lose(host.scene, host[who], POOLS.index(cost.pool), cost.cost)
        return host.changes()


def offer(
    table: MoveContext, who: int, word: str, cost: Cost, detail: str, about: object = None, barred: str = ""
) -> str:
    """Offer what they can afford. If it is taken, pay and return the change for the log."""
    question = Offer(label=cost.name, who=who, word=word, cost=price(cost), detail=detail, about=about)
    return pay(table, who, cost) if table.ask.offer(question, barred or shortfall(table, who, cost)) else ""


def regain(table: MoveContext, who: int, pool: str, points: int) -> str:
    """Give points to a pool, to `all` or to the `lowest`. Return the change for the log, if there was any."""
    with playing(table) as host:
        pools.restore(host.scene, host[who], SLOTS[pool], points)
        return host.changes()


def cap_at_lowered_maxima(table: MoveContext, before: Character) -> None:
    for pool, points in table.character(before.id).tidal.pools.items():
        if points.now > points.most < before.tidal.pools[pool].most:
            table.write(before.id, ("tidal", "pools", pool, "now"), points.most)


def lowest_pools(character: Character) -> list[Pool]:
    """The pools with the fewest points among those that are not full, in the sheet's order."""
    wanting = {pool: character.tidal.pools[pool].now for pool in POOLS if character.tidal.pools[pool].missing}
    return [pool for pool, points in wanting.items() if points == min(wanting.values())]


POOL = Pick(name="pool", label="Which pool?", options=among(*POOLS), noun="pool")
_POINTS = Number(name="points", label="Points", least=1, optional=True)


@MOVES.add("spend", "Pool down", POOL, _POINTS, actor=CHARACTER, key="-")
def spend_points(table: MoveContext, who: int, pool: Pool, points: int = 1) -> None:
    change = pay(table, who, Cost("That", pool, points))
    table.announce(who, f"spends {points} {pool.title()}.", change)


@MOVES.add("regain", "Pool up", POOL, _POINTS, actor=CHARACTER, key="=")
def regain_points(table: MoveContext, who: int, pool: Pool, points: int = 1) -> None:
    points = min(points, table.character(who).tidal.pools[pool].missing)
    change = regain(table, who, pool, points)
    if not change:
        raise Refusal(f"{table[who].name}'s {pool.title()} is full.")
    table.announce(who, f"regains {points} {pool.title()}.", change)

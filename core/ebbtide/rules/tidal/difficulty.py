"""Difficulty follows the party."""

from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide.model.character import POOLS, Points
from ebbtide.model.fight import LEVELS, Level, Scaling
from ebbtide.model.names import signed
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Choice, Option


def read_party(state: State) -> Scaling:
    """Return the level that those present call for, with its cause: `Depleted`, `Bo's Focus is empty`."""
    rules = state.rules.tidal.difficulty
    pools = _pools(state)
    if not pools:
        return scaling_at(state, "medium", "nobody with a pool is present")
    if empty := next((name for name, points in pools if not points.now), ""):
        return scaling_at(state, "depleted", f"{empty} is empty")
    low = next(((name, p) for name, p in pools if p.now * 100 <= rules.high_above * p.most), None)
    if low is None:
        return scaling_at(state, "high", f"every pool is above {rules.high_above}%")
    if _running_low(state):
        return scaling_at(state, "low", f"the pools together are below {rules.low_below}%")
    return scaling_at(state, "medium", f"{low[0]} is at {low[1].now} of {low[1].most}")


def scaling_at(state: State, level: Level, cause: str = "the GM's choice") -> Scaling:
    """Depleted keeps Low's change in HP when the party's total is low too."""
    levels = state.rules.tidal.difficulty.levels
    hp_percent = levels["low" if level == "depleted" and _running_low(state) else level].hp_percent
    return Scaling(level, cause, hp_percent, levels[level].accuracy)


def enemy_changes(scaling: Scaling) -> str:
    changes = [f"{signed(scaling.hp_percent)}% HP"] * bool(scaling.hp_percent)
    return ", ".join(changes + [f"{signed(scaling.accuracy)} Accuracy"] * bool(scaling.accuracy)) or "as written"


def choose_scaling(table: MoveContext, fighters: Sequence[int]) -> Scaling:
    """Where the party has split, only those who fight are read."""
    state = replace(table.state, characters={who: table.state.characters[who] for who in fighters})
    live = read_party(state)
    scalings = {level: live if level == live.level else scaling_at(state, level) for level in LEVELS}
    options = tuple(Option(level, level.title(), enemy_changes(scaling)) for level, scaling in scalings.items())
    detail = f"{str(live.level).title()}: {live.cause}"
    level: Level = table.ask(
        Choice(label="At which difficulty?", word="level", options=options, default=live.level, detail=detail)
    )
    table.say(0, f"{level.title()}: {scalings[level].cause}.", f"Enemies {enemy_changes(scalings[level])}")
    return scalings[level]


def _pools(state: State) -> list[tuple[str, Points]]:
    present = state.present
    if state.rules.tidal.difficulty.party_wide:
        each = {pool: [character.tidal.pools[pool] for character in present] for pool in POOLS}
        named = [(f"the party's {pool.title()}", _sum(points)) for pool, points in each.items()]
    else:
        named = [(f"{one.name}'s {pool.title()}", one.tidal.pools[pool]) for one in present for pool in POOLS]
    return [(name, points) for name, points in named if points.most]


def _running_low(state: State) -> bool:
    total = _sum([points for _, points in _pools(state)])
    return total.now * 100 < state.rules.tidal.difficulty.low_below * total.most


def _sum(pools: list[Points]) -> Points:
    return Points(sum(points.now for points in pools), sum(points.most for points in pools))

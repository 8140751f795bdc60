"""Difficulty follows the party."""

from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide.engine import difficulty
from ebbtide.loading.loader import loader_of
from ebbtide.loading.standing import fighter_of
from ebbtide.model.character import POOLS
from ebbtide.model.fight import LEVELS, Level, Scaling
from ebbtide.model.names import signed
from ebbtide.model.recalling import recalled
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Choice, Option


def read_party(state: State) -> Scaling:
    """Return the level that those present call for, with its cause: `Depleted`, `Bo's Focus is empty`."""
    rules, reading = state.rules.tidal.difficulty, _reading(state)
    level, gauge = LEVELS[reading.level], reading.cause
    if gauge:
        whose = f"{gauge.who.sheet.name}'s" if gauge.who else "the party's"
        cause = f"{whose} {POOLS[gauge.slot].title()} is {f'at {gauge.now} of {gauge.most}' if gauge.now else 'empty'}"
    elif level == "high":
        cause = f"every pool is above {rules.high_above}%"
    elif level == "low":
        cause = f"the pools together are below {rules.low_below}%"
    else:
        cause = "nobody with a pool is present"
    return scaling_at(state, level, cause)


def scaling_at(state: State, level: Level, cause: str = "the GM's choice") -> Scaling:
    """Return what a level does to the enemies, for the party as it stands."""
    levels = state.rules.tidal.difficulty.levels
    for_hp = LEVELS[_reading(state).level_for_hp(LEVELS.index(level))]
    return Scaling(level, cause, levels[for_hp].hp_percent, levels[level].accuracy)


@recalled
def _reading(state: State) -> difficulty.Reading:
    return difficulty.read_party(loader_of(state).rules, [fighter_of(state, one) for one in state.present])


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

"""With Dwindle alone, a check or a save that the GM asks for is a skill check. Enemies do not roll."""

from ebbtide.dice.expression import Dice, die
from ebbtide.model.character import Character
from ebbtide.model.in_force import roll_modifiers
from ebbtide.model.names import signed
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result, Trial
from ebbtide.rules.common.edges import d20_with
from ebbtide.rules.dwindle.plot import hindrance
from ebbtide.rules.dwindle.skills import roll_skill


def roll_as_skill(table: MoveContext, trial: Trial) -> Result | None:
    roller = table[trial.who]
    if not isinstance(roller, Character):
        return None
    skill: str | int = trial.stat if trial.stat in roller.dwindle.skills else 0
    if trial.opposed:
        return _total(table, trial, roller.dwindle.skills.get(trial.stat, 0))
    result, twists = roll_skill(
        table, trial.who, trial.label, skill, "", trial.against, trial.kind, trial.edges, trial.bonus
    )
    return Result(result.success, " · ".join([result.working, *twists]))


def _total(table: MoveContext, trial: Trial, rank: int) -> Result:
    """Trauma raises a target, and an opposed check has none."""
    added = [("bonus", trial.bonus)] * bool(trial.bonus) + roll_modifiers(table.state, table[trial.who], trial.kind)
    dice = d20_with(trial.edges | hindrance(table, trial.who)).plus(
        die(table.rules.dwindle.sides(rank)) if rank else Dice()
    )
    rolled = table.ask.roll(dice, trial.label, trial.who)
    working = " ".join([f"{dice} shows {rolled}", *(f"{signed(amount)} {name}" for name, amount in added)])
    return Result(True, working, total=rolled + sum(amount for _, amount in added))

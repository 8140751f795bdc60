"""Dwindle's part in a power: Class checks and ranks, and, when it is played alone, every roll as a skill check."""

from msgspec.structs import replace

from ebbtide.model.character import Character
from ebbtide.model.names import one_named
from ebbtide.model.power import Power
from ebbtide.moves.context import MoveContext
from ebbtide.moves.game import Result, Trial
from ebbtide.moves.questions import Choice, Offer
from ebbtide.rules.common.edges import attack_edges
from ebbtide.rules.dwindle.check import rank_of, set_rank, spend_checks
from ebbtide.rules.dwindle.skills import SKILL, roll_skill


def cannot_pay(table: MoveContext, who: int, power: Power) -> str:
    if power.cost.checks and not rank_of(table, who, "class"):
        return f"{power.name} takes a Class check, and {table[who].name}'s Class is spent."
    return ""


def check_class(table: MoveContext, who: int, power: Power) -> None:
    """The power itself may have drained the last rank."""
    if power.cost.checks and rank_of(table, who, "class"):
        table.say(who, "checks Class.", spend_checks(table, who, "class", power.cost.checks)[1])


def drain_class(table: MoveContext, who: int, ranks: int) -> tuple[int, str]:
    had = rank_of(table, who, "class")
    return min(had, ranks), set_rank(table, who, "class", max(0, had - ranks)) or f"Class rank stays {had}"


def restore_class(table: MoveContext, who: int, ranks: int) -> str:
    return set_rank(table, who, "class", min(table.party.tier, rank_of(table, who, "class") + ranks))


def roll(table: MoveContext, trial: Trial) -> Result | None:
    """Enemies roll nothing. Where one would save against a character's power, the character rolls to make it stick."""
    if isinstance(table[trial.who], Character):
        return _skill_check(table, trial)
    if trial.kind != "save":
        return None
    if trial.other in table.state.characters:
        forced = _skill_check(table, replace(trial, kind="spell", who=trial.other, stat=""))
        return Result(not forced.success, f"{table[trial.other].name}: {forced.working}")
    if trial.other:
        return None
    question = Offer(label=trial.label, who=trial.who, word="saves", detail="Enemies do not roll. Does it end?")
    return Result(table.ask.offer(question))


def _skill_check(table: MoveContext, trial: Trial) -> Result:
    who = trial.who
    skill: str | int = one_named(trial.stat, table.character(who).dwindle.skills) or 0
    if trial.kind != "save":
        options = SKILL.allowed(table.state, {"who": who})
        skill = table.ask(Choice(label="With which skill?", who=who, word="skill", options=options, default=0))
    edges = attack_edges(table, who, trial.other) if trial.kind == "attack" else frozenset()
    against = trial.against or None
    return roll_skill(table, who, trial.label, skill, "", against, trial.kind, edges, trial.bonus)[0]

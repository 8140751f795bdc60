"""A character's ranks, and the checks that moves outside a fight make on them."""

from ebbtide.model.character import Character, resource_name
from ebbtide.moves.context import MoveContext
from ebbtide.narration.arithmetic import checks_in_words
from ebbtide.refusal import Refusal
from ebbtide.rules.common.resource_checks import Run, run_checks


def rank_of(table: MoveContext, who: int, resource: str) -> int:
    return table.character(who).rank(resource, table.party.tier)


def why_useless(character: Character, resource: str) -> str:
    """What to say of a resource at rank 0."""
    if not character.owns(resource):
        return f"{character.name} has not bought {resource_name(resource)}."
    return f"{character.name}'s {resource_name(resource)} is spent: it has no use until a rank returns."


def usable_rank(table: MoveContext, who: int, resource: str) -> int:
    rank = rank_of(table, who, resource)
    if not rank:
        raise Refusal(why_useless(table.character(who), resource))
    return rank


def set_rank(table: MoveContext, who: int, resource: str, rank: int) -> str:
    """Set a rank, and return the change for the log, or nothing. An unchanged rank keeps what a lowered Tier hides.

    Where a fight's drain is counted in this resource, a loss adds to it.
    """
    before, character = rank_of(table, who, resource), table.character(who)
    sheet = character.dwindle
    if rank == before:
        return ""
    table.write(who, (*sheet.path_to(resource), "bought"), max(rank, sheet.all_ranks[resource].bought))
    table.write(who, (*sheet.path_to(resource), "now"), rank)
    state = table.state
    if rank < before and state.fight and who in state.fight.fighters and resource in state.maxima_of(character):
        table.edit_fight(drained=state.fight.drained + before - rank)
    return f"{resource_name(resource)} rank {before} → {rank}"


def spend_checks(table: MoveContext, who: int, resource: str, checks: int = 1, floor: int = 0) -> tuple[Run, str]:
    """Make checks that count. Returns how far they went, and the change with its dice for the log."""
    run, dice = count_checks(table, who, resource, checks, floor)
    return run, f"{set_rank(table, who, resource, run.rank) or f'{resource_name(resource)} holds'} ({dice})"


def count_checks(table: MoveContext, who: int, resource: str, checks: int, floor: int = 0) -> tuple[Run, str]:
    """Make checks without losing a rank."""
    first = len(table.ask.throws)
    rank = usable_rank(table, who, resource)
    run = run_checks(table.rules.dwindle, rank, checks, table.ask, resource_name(resource), who, floor)
    throws = table.ask.throws[first:]
    return run, checks_in_words((int(throw.dice.removeprefix("1d")), sum(throw.faces)) for throw in throws)

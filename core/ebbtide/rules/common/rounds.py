"""What an encounter does by itself at the top of a round: reinforcements arrive, then hazards strike."""

from msgspec.structs import replace

from ebbtide.dice.expression import die
from ebbtide.model.encounter import Hazard, Squad
from ebbtide.model.value import write
from ebbtide.moves.context import MoveContext
from ebbtide.moves.params import Pick, among
from ebbtide.moves.questions import Choice, Option, Roll
from ebbtide.rules.common.effects import expire, has_run_out
from ebbtide.rules.common.initiative import muster, room_for, take_places

_FATES = (Option("strike", "It strikes"), Option("skip", "Not this round"), Option("stop", "It has ended"))
HAZARD = Pick(
    name="hazard",
    keyword="hazard",
    label="What a hazard does",
    options=among("skip", "stop"),
    noun="fate",
    only=("next", "start"),
)


def begin_round(table: MoveContext) -> None:
    fight = table.fight
    table.say(0, f"Round {fight.round}.")
    expire(table, lambda effect: has_run_out(fight, effect.until))
    for game in table.games:
        game.round_starts(table)
    _reinforce(table, [squad for squad in fight.encounter.squads if squad.round == fight.round > 1])
    for hazard in fight.encounter.hazards:
        if hazard.strikes_in(fight.round) and (hazard.harms == "hp" or any(game.drains() for game in table.games)):
            _strike(table, hazard)


def hazard_in_words(hazard: Hazard) -> str:
    harms = {"hp": "damage to", "highest": "from the highest pool of", "all": "from every pool of"}
    what = harms.get(hazard.harms, f"{hazard.harms.title()} from")
    when = f"each round from round {hazard.round}" if hazard.repeats else f"in round {hazard.round}"
    return f"{hazard.amount} {what} {'everyone' if hazard.targets == 'everyone' else 'one character'}, {when}"


def _is_let_loose(table: MoveContext, hazard: Hazard) -> bool:
    """The players may have dodged it, or put an end to it."""
    question = Choice(
        label=hazard.name,
        word="hazard",
        options=_FATES,
        default="strike",
        detail=hazard_in_words(hazard),
    )
    fate = table.ask(question)
    if fate == "stop":
        others = tuple(other for other in table.fight.encounter.hazards if other is not hazard)
        table.set_fight(write(table.fight, ("encounter", "hazards"), others))
    if fate != "strike":
        table.say(0, f"{hazard.name} {'has ended' if fate == 'stop' else 'passes them by'}.")
    return bool(fate == "strike")


def _strike(table: MoveContext, hazard: Hazard) -> None:
    standing = [character for character in table.state.in_play if character.hp]
    if not standing:
        return
    table.ask.concern(f"{hazard.name} in round {table.fight.round}")
    if not _is_let_loose(table, hazard):
        return
    targets = [character.id for character in standing]
    if hazard.targets == "one" and len(targets) > 1:
        numbered = " · ".join(f"{number} {character.name}" for number, character in enumerate(standing, 1))
        # A face means someone only among these very characters.
        topic = f"victim among {targets}"
        roll = Roll(label=f"Who {hazard.name} strikes", topic=topic, dice=die(len(targets)), detail=numbered)
        targets = [targets[(table.ask.throw(roll).total or 1) - 1]]
    table.say(0, f"{hazard.name} strikes.")
    for game in table.games:
        game.hazard(table, hazard, targets)


def _reinforce(table: MoveContext, due: list[Squad]) -> None:
    """As many come as the fight has room for."""
    bestiary, squads = table.fight.bestiary, list[Squad]()
    for squad in due:
        if count := room_for(table, bestiary[squad.enemy].name, squad.count, sum(other.count for other in squads)):
            squads.append(replace(squad, count=count))
    take_places(table, muster(table, squads))
    for squad in squads:
        table.say(0, f"Reinforcements: {squad.count} × {bestiary[squad.enemy].name}.")

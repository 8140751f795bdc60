"""What an encounter does by itself at the top of a round: reinforcements arrive, then hazards strike."""

from ebbtide.dice.expression import die
from ebbtide.dice.notation import parse_dice
from ebbtide.model.encounter import Hazard
from ebbtide.model.value import write
from ebbtide.moves.context import MoveContext
from ebbtide.moves.params import Pick, among
from ebbtide.moves.questions import Choice, Option, Roll
from ebbtide.rules.common.damage import hurt
from ebbtide.rules.common.initiative import muster, take_places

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
    squads = [squad for squad in fight.encounter.squads if squad.round == fight.round > 1]
    take_places(table, muster(table, squads))
    for squad in squads:
        table.say(0, f"Reinforcements: {squad.count} × {fight.bestiary[squad.enemy].name}.")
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
    if hazard.harms == "hp":
        damage = table.ask.roll(parse_dice(hazard.amount), hazard.name)
        table.ask.each(targets, lambda who: hurt(table, who, damage))
    else:
        for game in table.games:
            game.hazard(table, hazard, targets)

"""The GM's say over what an encounter does at the top of a round: its reinforcements and its hazards."""

from collections.abc import Sequence

from msgspec.structs import replace

from ebbtide.model.encounter import Hazard, Squad
from ebbtide.model.fight import Fight
from ebbtide.model.furnishings import hazard_sentence
from ebbtide.model.state import State
from ebbtide.model.value import write
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick, among
from ebbtide.moves.questions import Choice, Option, Positional
from ebbtide.refusal import Refusal

MOVES = Moves("Comings and goings")
_FATES = (Option("strike", "It strikes"), Option("skip", "Not this round"), Option("stop", "It has ended"))
HAZARD = Pick(
    name="hazard",
    keyword="hazard",
    label="What a hazard does",
    options=among("skip", "stop"),
    noun="fate",
    only=("next", "start"),
)
_ARRIVALS = (Option("arrive", "They arrive"), Option("delay", "A round later"), Option("skip", "They never come"))
_HELD_BACK = (Option("delay", "Delay", "A round later"), Option("skip", "Skip", "They never come"))
REINFORCEMENTS = Pick(
    name="reinforcements",
    keyword="reinforcements",
    label="What reinforcements do",
    options=among("delay", "skip"),
    noun="fate",
    only=("next",),
)


def hazard_in_words(state: State, hazard: Hazard) -> str:
    often = "each round" if hazard.every == 1 else f"every {hazard.every} rounds"
    when = f"{often} from round {hazard.round}" if hazard.repeats else f"in round {hazard.round}"
    if hazard.from_library:
        return f"{hazard_sentence(state, hazard.name)} {when.capitalize()}".strip()
    harms = {"hp": "damage to", "highest": "from the highest pool of", "all": "from every pool of"}
    what = harms.get(hazard.harms, f"{hazard.harms.title()} from")
    return f"{hazard.amount} {what} {'everyone' if hazard.targets == 'everyone' else 'one character'}, {when}"


def is_let_loose(table: MoveContext, hazard: Hazard) -> bool:
    """Ask whether a hazard strikes. The players may have dodged it, or put an end to it."""
    table.ask.concern(f"{hazard.name} in round {table.fight.round}")
    question = Choice(
        label=hazard.name,
        word="hazard",
        options=_FATES,
        default="strike",
        detail=hazard_in_words(table.state, hazard),
    )
    fate = table.ask(question)
    if fate == "stop":
        others = tuple(other for other in table.fight.encounter.hazards if other is not hazard)
        table.set_fight(write(table.fight, ("encounter", "hazards"), others))
    if fate != "strike":
        table.say(0, f"{hazard.name} {'has ended' if fate == 'stop' else 'passes them by'}.")
    return bool(fate == "strike")


def _in_words(fight: Fight, squad: Squad) -> str:
    return f"{squad.how_many} × {fight.bestiary[squad.enemy].name}"


def _hold_back(table: MoveContext, held: Sequence[int], fate: str) -> None:
    """`held` are positions among the fight's squads."""
    fight, squads = table.fight, list[Squad]()
    for index, squad in enumerate(fight.encounter.squads):
        if index not in held:
            squads.append(squad)
        elif fate == "delay":
            squads.append(replace(squad, round=squad.round + 1))
            table.say(0, f"Delayed until round {squad.round + 1}: {_in_words(fight, squad)}.")
        else:
            table.say(0, f"Not coming: {_in_words(fight, squad)}.")
    table.set_fight(write(fight, ("encounter", "squads"), tuple(squads)))


def _expected(state: State, args: Args) -> list[Option]:
    fight = state.fight
    return [
        Positional(index, fight.bestiary[squad.enemy].name, f"{squad.how_many} in round {squad.round}")
        for index, squad in enumerate(fight.encounter.squads if fight else ())
        if fight and squad.round > fight.round
    ]


def _some_are_expected(table: MoveContext) -> None:
    if not any(squad.round > table.fight.round for squad in table.fight.encounter.squads):
        raise Refusal("No reinforcements are on their way.")


@MOVES.add(
    "reinforcements",
    "Delay or skip reinforcements",
    Pick(name="fate", label="What becomes of them?", options=lambda state, args: _HELD_BACK, noun="fate"),
    Pick(name="squad", label="Which", options=_expected, noun="reinforcement", optional=True, assumed=True),
    ready=_some_are_expected,
    yields=True,
)
def hold_back(table: MoveContext, fate: str, squad: int | None = None) -> None:
    """Without a `squad`, it is all those that are due next."""
    rounds = {option.value: table.fight.encounter.squads[option.value].round for option in _expected(table.state, {})}
    soonest = [index for index, round in rounds.items() if round == min(rounds.values())]
    _hold_back(table, soonest if squad is None else [squad], fate)


def are_let_in(table: MoveContext) -> bool:
    """Ask whether the reinforcements that are due arrive, and hold them back if not."""
    fight = table.fight
    due = {index: squad for index, squad in enumerate(fight.encounter.squads) if squad.round == fight.round > 1}
    question = Choice(
        label="Reinforcements",
        word="reinforcements",
        topic=f"reinforcements in round {fight.round}",
        options=_ARRIVALS,
        default="arrive",
        detail=", ".join(_in_words(fight, squad) for squad in due.values()),
    )
    if (fate := table.ask(question)) != "arrive":
        _hold_back(table, list(due), fate)
    return bool(fate == "arrive")

"""The moves that run a turn, or the rest of a fight, as the forecast would play it."""

from functools import partial
from random import Random

from msgspec.structs import replace

from ebbtide.dice.expression import die
from ebbtide.engine.order import takes_a_turn, turn_lost_to
from ebbtide.loading.standing import as_loaded, is_won
from ebbtide.loading.tactics import DEFAULT_STYLE
from ebbtide.model.names import counted
from ebbtide.model.state import State
from ebbtide.moves.answerers import Faces
from ebbtide.moves.ask import Ask
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Args, Pick
from ebbtide.moves.questions import Option
from ebbtide.policy.fights import has_a_turn, play_out, take_turn
from ebbtide.refusal import Refusal
from ebbtide.rules.common.autopilot import Autopilot
from ebbtide.rules.common.engine_host import fall, playing
from ebbtide.rules.common.fight_costs import announce_costs

MOVES = Moves("Turns")
AUTO, RESOLVE = "auto", "resolve"
# A turn is named after the last of these, and not after a spend.
_ACTIONS = ("attack", "heavy", "cast", "drain", "stance", "move")


def _styles(state: State, args: Args) -> list[Option]:
    return [Option(name, name.title()) for name in state.rules.forecast.styles]


def _is_a_characters_turn(state: State, args: Args) -> bool:
    return bool(state.fight and state.fight.current and state.fight.current.who in state.characters)


_SPENDING = Pick(
    name="spending", label="Spending, if not Typical", options=_styles, noun="spending style", optional=True
)


def _is_undecided(table: MoveContext) -> None:
    name = table.fight.name
    if table.fight.has_no_enemies_yet:
        raise Refusal(f"{name} has no enemies to play against. Add some, or take the turns yourself.")
    if is_won(table.state):
        raise Refusal(f"{name} is won, so there is nothing left to play. End the fight.")
    if not any(one.hp for one in table.state.in_play):
        raise Refusal(f"No character is standing in {name}, so there is nothing left to play.")


def _has_a_turn(table: MoveContext) -> None:
    _is_undecided(table)
    scene = as_loaded(table.state).scene
    if not has_a_turn(scene):
        who = scene.turn.who
        why = "has already acted" if takes_a_turn(scene.turn) else f"cannot act: {turn_lost_to(who) or 'down'}"
        raise Refusal(f"{who.sheet.name} {why}. Go on to the next turn." if who.id else "It is nobody's turn.")


@MOVES.add(
    AUTO,
    "Run this turn for me",
    replace(_SPENDING, applies=_is_a_characters_turn),
    ready=_has_a_turn,
    key="Shift+A",
    yields=True,
)
def auto(table: MoveContext, spending: str = DEFAULT_STYLE) -> None:
    """Play the turn of whoever is up, without passing it."""
    fight = table.fight
    who = fight.places[fight.turn].who
    name, pilot = table[who].name, Autopilot(table, f"{fight.id} {fight.round} {fight.turn}", who, spending)
    try:
        with playing(table):
            take_turn(pilot.policy)
    finally:
        table.told = pilot.told()
        if actions := [deed for deed in pilot.deeds if deed.word in _ACTIONS] or pilot.deeds:
            table.title = f"{name} {actions[-1].in_words(name, 's')}"
    if not pilot.deeds:
        raise Refusal(f"{name} has nothing to do in this turn. Go on to the next.")


@MOVES.add(RESOLVE, "Play out the rest of the fight", _SPENDING, ready=_is_undecided, yields=True)
def resolve(table: MoveContext, spending: str = DEFAULT_STYLE) -> None:
    """Play until one side has won, or for as many rounds as a forecast does. All its dice follow from one roll."""
    fight = table.fight
    luck = table.ask.roll(die(100), "Luck for the rest of the fight", detail="Every other die is rolled for you")
    seed = f"{fight.id} {fight.round} {fight.turn} {fight.drained} {luck}"
    # Its questions are no player's, so the history keeps none of their answers.
    asked, table.ask = table.ask, Ask(answerer=Faces(generator=Random(f"dice {seed}")))
    pilot = Autopilot(table, seed, spending=spending)
    with playing(table):
        play_out(pilot.policy, table.rules.forecast.round_cap)
    table.ask, table.told = asked, pilot.told()
    is_lost = not any(one.hp for one in table.state.in_play)
    outcome = "The party wins" if is_won(table.state) else "The party is defeated" if is_lost else "Nobody has won"
    table.title = f"{outcome} after {counted(table.fight.round, 'round')}"
    table.announce(0, f"{table.title}.")
    announce_costs(table)
    table.ask.each(pilot.downed, partial(fall, table))

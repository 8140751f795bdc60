"""Passing the turn, and changing the order.

Each place has one turn a round. The next is the first in the order that has not had its own, so however the order is
changed, nobody is skipped and nobody goes twice.
"""

from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.model.effect import Effect
from ebbtide.model.fight import Fight, Foe, Place
from ebbtide.model.in_force import loses_turn
from ebbtide.model.state import State
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Number, Pick
from ebbtide.refusal import Refusal
from ebbtide.rules.common.effects import begin_last_turn, expire, has_run_out
from ebbtide.rules.common.initiative import index_for
from ebbtide.rules.common.rounds import begin_round
from ebbtide.rules.common.targets import COMBATANT, combatants

MOVES = Moves("Turns")
IS_UP = "is up."
_NOBODY = "Nobody can take a turn."


def in_a_fight(table: MoveContext, *who: Any) -> None:
    """Refuse unless a fight is running."""
    _ = table.fight


def waiting(fight: Fight) -> list[Place]:
    """The places that have not had their turn this round, in order."""
    return [place for key in fight.order if (place := fight.places[key]).ended < fight.round]


def can_act(state: State, place: Place) -> bool:
    return not place.gone and (combatant := state.find(place.who)) is not None and combatant.hp > 0


def coming_up(state: State) -> list[Place]:
    """Who goes after whoever is up, as things stand: the rest of this round, and then the next."""
    if (fight := state.fight) is None:
        return []
    places = {place.id: place for place in (*waiting(fight), *fight.lineup) if place.id != fight.turn}
    gone_early = [place.id for place in waiting(fight) if place.early == fight.round]
    coming = [place for place in places.values() if place.id not in gone_early]
    return [
        place
        for place in (*coming, *(places[key] for key in gone_early if key in places))
        if _takes_a_turn(state, place)
    ]


def edit_place(table: MoveContext, key: int, **fields: Any) -> None:
    places = table.fight.places
    table.edit_fight(places=places | {key: replace(places[key], **fields)})


def places_of(table: MoveContext, who: int) -> list[Place]:
    places = [place for place in table.fight.lineup if place.who == who]
    if not places:
        raise Refusal(f"{table[who].name} is not in the fight.")
    return places


def pass_turn(table: MoveContext, after: int = 0) -> None:
    """Give the turn to the next who can take it. Timers end at every place on the way.

    It goes round once at most, from the place `after`, so that the rounds never run on by themselves.
    """
    passed = {after}
    while True:
        if not (places := waiting(table.fight)):
            table.edit_fight(round=table.fight.round + 1, turn=0)
            begin_round(table)
            continue
        place = places[0]
        _begin_turn(table, place)
        if place.early == table.fight.round and not _is_deserted(table):
            _end_turn(table, place)
            continue
        if _takes_a_turn(table.state, place):
            break
        if place.id in passed or _is_deserted(table):
            table.say(0, _NOBODY)
            return
        passed.add(place.id)
        if can_act(table.state, place):
            table.say(place.who, f"loses their turn to {loses_turn(table.state, table[place.who])}.")
        _end_turn(table, place)
    reveal(table, place.who)
    table.say(place.who, IS_UP)


def _takes_a_turn(state: State, place: Place) -> bool:
    return can_act(state, place) and (one := state.find(place.who)) is not None and not loses_turn(state, one)


def _is_deserted(table: MoveContext) -> bool:
    """Nobody stands, and nobody is to come."""
    fight = table.fight
    stands = any(can_act(table.state, place) for place in fight.lineup)
    return not stands and not any(squad.round > fight.round for squad in fight.encounter.squads)


def reveal(table: MoveContext, who: int) -> None:
    combatant = table[who]
    if isinstance(combatant, Foe) and combatant.hidden:
        table.edit(who, hidden=False)
        table.say(who, "comes out of hiding.")


def _begin_turn(table: MoveContext, place: Place) -> None:
    round = table.fight.round
    table.edit_fight(turn=place.id)
    if place.begun < round:
        edit_place(table, place.id, begun=round)
        _end_timers(table, "start", place.who)
        begin_last_turn(table, place.who)
        if can_act(table.state, place):
            first = all(other.begun < round for other in _other_places(table.fight, place))
            with table.ask.consequence():
                for game in table.games:
                    game.turn_starts(table, place.who, first)


def _end_turn(table: MoveContext, place: Place) -> None:
    if can_act(table.state, place):
        first = all(other.ended < table.fight.round for other in _other_places(table.fight, place))
        for game in table.games:
            game.turn_ends(table, place.who, first)
    edit_place(table, place.id, ended=table.fight.round)
    _end_timers(table, "end", place.who)


def _other_places(fight: Fight, place: Place) -> list[Place]:
    return [other for other in fight.places.values() if other.who == place.who and other.id != place.id]


def _end_timers(table: MoveContext, moment: str, who: int) -> None:
    fight = table.fight

    def is_due(effect: Effect) -> bool:
        return (effect.until.moment, effect.until.anchor) == (moment, who) or has_run_out(fight, effect.until)

    expire(table, is_due)


@MOVES.add("next", "Next turn", ready=in_a_fight, aliases=("next turn",), key="Space")
def next_turn(table: MoveContext) -> None:
    table.title = "Next turn"
    if _is_deserted(table):
        table.say(0, _NOBODY)
        return
    place = table.fight.places[table.fight.turn]
    _end_turn(table, place)
    pass_turn(table, place.id)


def _settle_the_opening(table: MoveContext) -> None:
    """Until anyone has acted, the turn belongs to whoever heads the order."""
    fight, state = table.fight, table.state
    begun = any(place.acted or (place.ended and _takes_a_turn(state, place)) for place in fight.places.values())
    first = next((place for place in waiting(fight) if _takes_a_turn(state, place)), None)
    if fight.round == 1 and not begun and first and first.id != fight.turn:
        pass_turn(table)


def _has_the_turn(table: MoveContext, who: int) -> None:
    if table.fight.places[table.fight.turn].who != who:
        raise Refusal(f"It is not {table[who].name}'s turn to delay.")


@MOVES.add(
    "delay",
    "Delay",
    Pick(name="after", keyword="after", label="Until after", options=combatants, noun="combatant", optional=True),
    actor=COMBATANT,
    ready=_has_the_turn,
    key="Z",
)
def delay(table: MoveContext, who: int, after: int = 0) -> None:
    """They keep their new place in later rounds."""
    fight = table.fight
    later = [p for p in waiting(fight) if p.id != fight.turn and can_act(table.state, p) and after in (0, p.who)]
    if not later:
        whom = f"{table[after].name} has no turn" if after else "Nobody else has a turn"
        raise Refusal(f"{whom} left in this round.")
    _move_beside(table, fight.turn, later[0], after=True)
    table.say(who, f"delays until after {table[later[0].who].name}.")
    pass_turn(table)


def _move_beside(table: MoveContext, key: int, other: Place, after: bool) -> None:
    order = [place for place in table.fight.order if place != key]
    order.insert(order.index(other.id) + after, key)
    table.edit_fight(order=tuple(order))
    edit_place(table, key, initiative=other.initiative)


@MOVES.add("reorder", "Reorder", ready=in_a_fight, typed=False)
def reorder(table: MoveContext, place: int, other: int, after: bool, followers: tuple[int, ...] = ()) -> None:
    """Put one place just before or after another, as a dragged row does. Its `followers` keep behind it."""
    places = table.fight.places
    named = (place, *followers, other)
    if len(set(named)) < len(named) or any(key not in places or places[key].gone for key in named):
        raise Refusal("Name two different places in the order.")
    _move_beside(table, place, places[other], after)
    for leader, follower in pairwise((place, *followers)):
        _move_beside(table, follower, table.fight.places[leader], after=True)
    table.say(places[place].who, f"now goes {'after' if after else 'before'} {table[places[other].who].name}.")
    _settle_the_opening(table)


_OTHER = Pick(name="other", label="Next to whom?", options=combatants, noun="combatant")


@MOVES.add("before", "Go before…", _OTHER, actor=COMBATANT, ready=places_of)
def go_before(table: MoveContext, who: int, other: int) -> None:
    reorder(table, places_of(table, who)[0].id, places_of(table, other)[0].id, after=False)


@MOVES.add("after", "Go after…", _OTHER, actor=COMBATANT, ready=places_of)
def go_after(table: MoveContext, who: int, other: int) -> None:
    reorder(table, places_of(table, who)[0].id, places_of(table, other)[0].id, after=True)


@MOVES.add(
    "initiative",
    "Set initiative",
    Number(name="total", label="Initiative", least=-limits.NUMBER),
    Number(name="action", keyword="action", label="Of action", least=1, most=limits.ACTIONS, optional=True),
    actor=COMBATANT,
    ready=places_of,
)
def set_initiative(table: MoveContext, who: int, total: int, action: int = 1) -> None:
    places = places_of(table, who)
    if action > len(places):
        raise Refusal(f"{table[who].name} has no action {action}.")
    key = places[action - 1].id
    order = [other for other in table.fight.order if other != key]
    order.insert(index_for(total, [table.fight.places[other] for other in order]), key)
    table.edit_fight(order=tuple(order))
    edit_place(table, key, initiative=total)
    table.say(who, f"has initiative {total}.")
    _settle_the_opening(table)

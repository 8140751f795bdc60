"""The moves that pass the turn and change the order."""

from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.engine import order, turns
from ebbtide.model.fight import Place
from ebbtide.moves.context import MoveContext
from ebbtide.moves.move import Moves
from ebbtide.moves.params import Number, Pick
from ebbtide.refusal import Refusal
from ebbtide.rules.common.engine_host import playing
from ebbtide.rules.common.targets import COMBATANT, combatants

MOVES = Moves("Turns")


def in_a_fight(table: MoveContext, *who: Any) -> None:
    """Refuse unless a fight is running."""
    _ = table.fight


def edit_place(table: MoveContext, key: int, **fields: Any) -> None:
    places = table.fight.places
    table.edit_fight(places=places | {key: replace(places[key], **fields)})


def places_of(table: MoveContext, who: int) -> list[Place]:
    places = [place for place in table.fight.lineup if place.who == who]
    if not places:
        raise Refusal(f"{table[who].name} is not in the fight.")
    return places


@MOVES.add("next", "Next turn", ready=in_a_fight, aliases=("next turn",), key="Space")
def next_turn(table: MoveContext) -> None:
    table.title = "Next turn"
    with playing(table) as host:
        turns.next_turn(host.scene)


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
    """Let a later place go first. They keep their new place in later rounds."""
    with playing(table) as host:
        scene = host.scene
        able = (place for place in order.waiting(scene) if place is not scene.turn and order.can_act(place))
        later = next((place for place in able if after in (0, place.who.id)), None)
        if later is None:
            whom = f"{table[after].name} has no turn" if after else "Nobody else has a turn"
            raise Refusal(f"{whom} left in this round.")
        order.move_beside(scene, scene.turn, later, True)
        table.say(who, f"delays until after {table[later.who.id].name}.")
        turns.hand_on_turn(scene)


@MOVES.add("reorder", "Reorder", ready=in_a_fight, typed=False)
def reorder(table: MoveContext, place: int, other: int, after: bool, followers: tuple[int, ...] = ()) -> None:
    """Put one place just before or after another, as a dragged row does. Its `followers` keep behind it."""
    places = table.fight.places
    named = (place, *followers, other)
    if len(set(named)) < len(named) or any(key not in places or places[key].gone for key in named):
        raise Refusal("Name two different places in the order.")
    table.say(places[place].who, f"now goes {'after' if after else 'before'} {table[places[other].who].name}.")
    with playing(table) as host:
        scene = host.scene
        order.move_beside(scene, scene.place_with(place), scene.place_with(other), after)
        for leader, follower in pairwise(map(scene.place_with, (place, *followers))):
            order.move_beside(scene, follower, leader, True)
        turns.settle_the_opening(scene)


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
    table.say(who, f"has initiative {total}.")
    with playing(table) as host:
        order.set_initiative(host.scene, host.scene.place_with(places[action - 1].id), total)
        turns.settle_the_opening(host.scene)

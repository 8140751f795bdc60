"""Bringing combatants into a fight: their names, their initiative and their places in the order."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.expression import die
from ebbtide.dice.notation import parse_dice
from ebbtide.model.encounter import Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Foe, Place, Scaling
from ebbtide.model.library import powers_known
from ebbtide.model.names import exact
from ebbtide.moves.context import MoveContext
from ebbtide.moves.questions import Roll
from ebbtide.refusal import Refusal
from ebbtide.rules.common.effects import start_timers

INITIATIVE = "Initiative"


class Entrant(Struct, frozen=True):
    """One initiative roll, and everyone who takes a place with it.

    New foes have a `topic` for their roll: their ids are only provisional until the move is made.
    """

    label: str
    modifier: int
    members: tuple[int, ...]
    topic: str = ""
    total: int | None = None


def character_entrant(table: MoveContext, who: int) -> Entrant:
    return Entrant(INITIATIVE, table.character(who).initiative, (who,))


def enlist(table: MoveContext, enemy: Enemy) -> None:
    """Give the fight its own copy of an enemy and of its powers, unless it has them."""
    fight = table.fight
    if enemy.id not in fight.bestiary:
        powers = {power.name: power for power, _ in powers_known(table.state, enemy)}
        table.edit_fight(bestiary=fight.bestiary | {enemy.id: enemy}, powers=powers | fight.powers)


def room_for(table: MoveContext, name: str, wanted: int, promised: int = 0) -> int:
    """Return how many of them the fight can hold, and say so if that is not all."""
    room = max(0, limits.COMBATANTS - len(table.fight.fighters) - promised)
    if wanted > room:
        table.say(0, f"{wanted - room} × {name} cannot come: a fight is limited to {limits.COMBATANTS} combatants.")
    return min(wanted, room)


def counted_out(table: MoveContext, squads: Iterable[Squad]) -> list[Squad]:
    """Roll for those whose number is dice."""

    def count(squad: Squad) -> Squad:
        if not squad.dice:
            return squad
        label = f"How many ({table.fight.bestiary[squad.enemy].name})"
        return squad.numbering(table.ask.roll(parse_dice(squad.dice), label))

    return table.ask.each(squads, count)


def muster(table: MoveContext, squads: Iterable[Squad], separately: bool = False, scaled: bool = True) -> list[Entrant]:
    """Make the squads' foes, scaled as the fight is. Like enemies share a roll, and a boss has one for each action."""
    entrants, listed = [], list(enumerate(squads))
    # The hidden are numbered last, or the gaps would give them away.
    made = {index: _new_foes(table, squad, scaled) for index, squad in sorted(listed, key=lambda pair: pair[1].hidden)}
    for index, squad in listed:
        enemy, foes = table.fight.bestiary[squad.enemy], made[index]
        kind = f"{squad.count} of enemy {enemy.id}{' hidden' * squad.hidden}{' allied' * squad.ally}"
        for number, members in enumerate([(who,) for who in foes] if separately else [foes], 1):
            like = f" ({len(members)} × {enemy.name})" if len(members) > 1 else ""
            for action in range(1, enemy.actions + 1):
                label = f"Initiative{like}" + (f", action {action}" if enemy.actions > 1 else "")
                topic = f"initiative of {kind}, member {number if separately else 'all'}, action {action}"
                entrants.append(Entrant(label, enemy.initiative, members, topic))
    return entrants


def take_places(table: MoveContext, entrants: Sequence[Entrant], initiative: int | None = None) -> None:
    """Roll initiative, unless it is given. A tie goes to whoever was there first, so nobody's order changes."""
    if len({*table.fight.fighters, *(who for entrant in entrants for who in entrant.members)}) > limits.COMBATANTS:
        raise Refusal(f"A fight is limited to {limits.COMBATANTS} combatants.")

    def roll(entrant: Entrant) -> int:
        if entrant.total is not None:
            return entrant.total
        dice = die(20, entrant.modifier)
        who = entrant.members[0]
        question = Roll(label=entrant.label, who=who, topic=entrant.topic, dice=dice, called_as_total=True)
        return table.ask.throw(question).total or 0

    totals = table.ask.each(entrants, roll) if initiative is None else [initiative] * len(entrants)
    places, order = dict(table.fight.places), list(table.fight.order)
    for entrant, total in zip(entrants, totals, strict=True):
        for who in entrant.members:
            index = index_for(total, [places[key] for key in order])
            # Whoever arrives above the current turn has missed this round.
            missed = table.fight.turn in order[index:]
            last = table.fight.round if missed else table.fight.round - 1
            place = Place(table.new_id(), who, total, begun=last, ended=last)
            places[place.id] = place
            order.insert(index, place.id)
    table.edit_fight(places=places, order=tuple(order))
    for entrant in entrants:
        start_timers(table, entrant.members[0])


def take_places_after(table: MoveContext, entrants: Sequence[Entrant], who: int) -> None:
    """They act right after the turn that `who` is in, or else after the next one."""
    fight = table.fight
    own = [place for place in fight.lineup if place.who == who]
    leader = min(own, key=lambda place: (place.id != fight.turn or place.ended == fight.round, place.ended))
    places = [
        Place(table.new_id(), member, leader.initiative, begun=leader.ended, ended=leader.ended)
        for entrant in entrants
        for member in entrant.members
    ]
    index = fight.order.index(leader.id) + 1
    order = (*fight.order[:index], *(place.id for place in places), *fight.order[index:])
    table.edit_fight(places=fight.places | {place.id: place for place in places}, order=order)


def index_for(initiative: int, places: Sequence[Place]) -> int:
    return next((index for index, place in enumerate(places) if place.initiative < initiative), len(places))


def _new_foes(table: MoveContext, squad: Squad, scaled: bool) -> tuple[int, ...]:
    enemy = table.fight.bestiary[squad.enemy]
    scaling = table.fight.scaling if scaled and not squad.ally else Scaling()
    hp, accuracy = scaling.hp(enemy.hp), enemy.accuracy + scaling.accuracy
    foes = [
        Foe(table.new_id(), name, enemy.id, hp, hp, enemy.armor, enemy.evasion, accuracy, squad.hidden, squad.ally)
        for name in _numbered(table, enemy, squad.count)
    ]
    table.put(*foes)
    return tuple(foe.id for foe in foes)


def _numbered(table: MoveContext, enemy: Enemy, count: int) -> list[str]:
    """A lone name has no number, and becomes number 1 when a second arrives. A number is never given twice."""
    name, foes = enemy.name, list(table.fight.foes.values())
    taken = {exact(one.name) for one in foes} | {exact(one.name) for one in table.state.roster}
    if count == 1 and not taken & {exact(name), exact(f"{name} 1")}:
        return [name]
    # A foe of another kind may bear this name, as the second Reef Crab does that of an enemy called Reef Crab 2.
    lone = [foe for foe in foes if foe.enemy == enemy.id and exact(foe.name) == exact(name)]
    names: list[str] = []
    number = 0
    while len(names) < count + len(lone):
        number += 1
        if exact(f"{name} {number}") not in taken:
            names.append(f"{name} {number}")
    table.put(*(replace(foe, name=names.pop(0)) for foe in lone))
    return names

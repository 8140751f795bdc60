"""Who is in a fight and how it opens: all that is the same in every play of it."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from ebbtide.model.character import Character
from ebbtide.model.effect import Effect, Until
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight, Foe
from ebbtide.model.in_force import condition_of
from ebbtide.model.state import Combatant, State

NOBODY = -1


class Opponent(Struct, frozen=True):
    """An enemy or allied NPC. One that is on the field has its `foe`; any other `arrives` in a round, to be scaled."""

    enemy: Enemy
    ally: bool
    arrives: int = 0
    foe: Foe | None = None


class Seat(Struct, frozen=True):
    """A place in the order. Seats with one `roll` share a d20, which `initiative` is added to; roll 0 is no die."""

    who: int
    initiative: int
    roll: int = 0
    begun: bool = False
    ended: bool = False


class Timer(Struct, frozen=True):
    """Armor or a lost turn that someone has at the outset. It ends at a seat in a round, or never with round 0."""

    who: int
    armor: int
    stuns: bool
    seat: int = 0
    round: int = 0
    at_end: bool = False


class Lineup(Struct, frozen=True):
    """Combatants are numbered with the characters first. A fight that is `under_way` has had its round's opening."""

    characters: Sequence[Character]
    opponents: Sequence[Opponent]
    seats: Sequence[Seat]
    timers: Sequence[Timer]
    encounter: Encounter
    round: int = 1
    under_way: bool = False


def prepared_lineup(state: State, encounter: Encounter) -> Lineup:
    """The characters' effects must be only those that outlast the start of a fight."""
    characters = state.present
    seats = [Seat(who, character.initiative, roll=who + 1) for who, character in enumerate(characters)]
    opponents: list[Opponent] = []
    _muster(encounter.squads, state.enemies, len(characters), opponents, seats)
    return Lineup(characters, opponents, seats, list(_timers(state, characters)), encounter)


def live_lineup(state: State, fight: Fight) -> Lineup:
    """Whoever has the turn is taken to have it still to play."""
    characters, foes = state.in_play, state.foes
    combatants: list[Combatant] = [*characters, *foes]
    numbers = {combatant.id: who for who, combatant in enumerate(combatants)}
    seats = [
        Seat(
            NOBODY if place.gone else numbers[place.who],
            place.initiative,
            begun=place.begun >= fight.round,
            ended=place.ended >= fight.round,
        )
        for place in (fight.places[key] for key in fight.order)
    ]
    opponents = [Opponent(fight.bestiary[foe.enemy], foe.ally, foe=foe) for foe in foes]
    to_come = [squad for squad in fight.encounter.squads if squad.round > fight.round]
    _muster(to_come, fight.bestiary, len(characters), opponents, seats)
    timers = list(_timers(state, combatants))
    return Lineup(characters, opponents, seats, timers, fight.encounter, fight.round, under_way=True)


def is_own_shield(bearer: Combatant, effect: Effect) -> bool:
    return effect.key == "shield" and effect.until == Until("start", bearer.id)


def _muster(
    squads: Sequence[Squad], bestiary: dict[int, Enemy], party: int, opponents: list[Opponent], seats: list[Seat]
) -> None:
    """In order of arrival, since ties in initiative and in HP go to whoever was there first."""
    rolls = count(len(seats) + 1)
    for squad in sorted(squads, key=lambda squad: squad.round):
        enemy, first = bestiary[squad.enemy], party + len(opponents)
        opponents += [Opponent(enemy, squad.ally, squad.round)] * squad.count
        for _ in range(enemy.actions):
            roll = next(rolls)
            seats += [Seat(first + member, enemy.initiative, roll) for member in range(squad.count)]


def _timers(state: State, combatants: Sequence[Combatant]) -> Iterator[Timer]:
    for who, bearer in enumerate(combatants):
        for effect in bearer.effects:
            stuns = effect.kind == "condition" and condition_of(state, effect).skips_turn
            if stuns or (effect.kind == "armor" and not is_own_shield(bearer, effect)):
                armor = 0 if stuns else effect.amount
                yield Timer(who, armor, stuns, *_ending(state.fight, effect.until), effect.until.moment == "end")


def _ending(fight: Fight | None, until: Until) -> tuple[int, int]:
    """The seat and the round at which an effect ends."""
    if fight is None or until.moment not in ("start", "end", "round"):
        return 0, 0
    moments = []
    for seat, key in enumerate(fight.order):
        place = fight.places[key]
        if until.anchor == (place.id if until.moment == "round" else place.who):
            last = place.ended if until.moment == "end" else place.begun
            moments.append((max(last + 1, fight.round, until.round), seat))
    round, seat = min(moments, default=(0, 0))
    return seat, round

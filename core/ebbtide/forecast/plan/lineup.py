"""Who is in a fight, and their places in the order."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.dice.notation import parse_dice
from ebbtide.model.character import Character
from ebbtide.model.effect import Effect, Until
from ebbtide.model.encounter import Encounter, Squad
from ebbtide.model.enemy import Enemy
from ebbtide.model.fight import Fight, Foe, Place
from ebbtide.model.library import powers_known
from ebbtide.model.power import Power
from ebbtide.model.state import Combatant, State
from ebbtide.rules.common.effects import has_run_out

NOBODY = -1
# In place of a seat: the top of a round, before anyone's turn.
TOP = -1
# In place of the round in which a fighter arrives.
HERE, SUMMONED = 0, -1
# An enemy's name, and whether it is on the party's side.
Summons = tuple[str, bool]


class Fighter(Struct, frozen=True):
    """`now` is how one who is already here stands. Any other is scaled to the fight when it `arrives`."""

    sheet: Character | Enemy
    friendly: bool
    powers: tuple[tuple[Power, int], ...]
    arrives: int = HERE
    now: Combatant | None = None

    @property
    def effects(self) -> list[Effect]:
        """Without those that belong to a paused fight."""
        return [effect for effect in self.now.effects if not effect.fight] if self.now else []

    @property
    def places(self) -> int:
        return 1 if isinstance(self.sheet, Character) else self.sheet.actions


class Seat(Struct, frozen=True):
    """A place in the order. A tie in initiative goes to the lower `tie`.

    Its d20 is the row `roll` of the fight's initiative dice, or none with 0. In a running fight it has its `place`.
    """

    who: int
    initiative: int
    tie: int
    roll: int = 0
    place: Place | None = None


class Arrival(Struct, frozen=True):
    """A squad, the most members that it can have, and the rows of its initiative dice: one for each action."""

    squad: Squad
    members: range
    rolls: range


class Lineup:
    """Fighters are numbered with the characters first. Seat `who` is that fighter's first place in the round.

    Further places follow all of those. Those who may be summoned wait in the `reserves`, with seats outside the order.
    """

    def __init__(self, state: State, encounter: Encounter, fight: Fight | None = None) -> None:
        self.state, self.encounter, self.fight = state, encounter, fight
        self.round = fight.round if fight else 1
        self.characters = state.in_play if fight else state.present
        self.fighters = [Fighter(one, True, tuple(powers_known(state, one)), now=one) for one in self.characters]
        self.arrivals: list[Arrival] = []
        self.reserves: dict[Summons, range] = {}
        self.rolls = 1
        self._seats: list[Seat] = []
        if fight:
            self._take_up(fight)
        else:
            self._seats = [Seat(who, one.initiative, who, who + 1) for who, one in enumerate(self.characters)]
            self.rolls += len(self.characters)
        self._muster([squad for squad in encounter.squads if not fight or squad.round > fight.round])

    def reserve(self, summons: Summons, count: int) -> None:
        enemy, first = self.enemy_named(summons[0]), len(self.fighters)
        assert enemy
        self.fighters += [Fighter(enemy, summons[1], self.powers_of(enemy), SUMMONED)] * count
        self.reserves[summons] = range(first, first + count)
        self._seats += [Seat(who, 0, 0) for who in self.reserves[summons] for _ in range(enemy.actions)]

    def seats(self) -> list[Seat]:
        firsts = {seat.who: index for index, seat in reversed(list(enumerate(self._seats))) if seat.who != NOBODY}
        others = [seat for index, seat in enumerate(self._seats) if firsts.get(seat.who) != index]
        return [*(self._seats[firsts[who]] for who in range(len(self.fighters))), *others]

    def enemy_named(self, name: str) -> Enemy | None:
        everyone = (*(self.fight.bestiary.values() if self.fight else ()), *self.state.enemies.values())
        return next((enemy for enemy in everyone if enemy.name == name), None)

    def powers_of(self, enemy: Enemy) -> tuple[tuple[Power, int], ...]:
        """A running fight's own copies come before the library's."""
        copies: Mapping[str, Power] = self.fight.powers if self.fight else {}
        if self.fight and enemy.id in self.fight.bestiary:
            return tuple((copies[known.name], known.rank) for known in enemy.powers)
        return tuple((copies.get(power.name, power), rank) for power, rank in powers_known(self.state, enemy))

    def number_of(self, key: int) -> int:
        return next((who for who, one in enumerate(self.fighters) if one.now and one.now.id == key), NOBODY)

    def ending(self, until: Until, seats: Sequence[Seat], last_round: int) -> tuple[int, int, bool] | None:
        """The round and the seat at which an effect from before the forecast ends, and whether at the turn's end."""
        if until.moment in ("removed", "used", "scene"):
            return None
        if self.fight is None:
            if until.moment == "rounds":
                return 1 + until.round, TOP, False
            anchor = self.number_of(until.anchor)
            return None if anchor == NOBODY else (1, anchor, until.moment != "start")
        moment = until.moment
        numbers = {seat.place.id: number for number, seat in enumerate(seats) if seat.place}
        for fight, place, at_end in _moments(self.fight, last_round):
            is_theirs = place is not None and place.who == until.anchor
            if has_run_out(fight, until) or (is_theirs and moment == ("end" if at_end else "start")):
                return fight.round, numbers[place.id] if place else TOP, at_end
            if is_theirs and moment == "next end" and not at_end:
                moment = "end"
        return None

    def _take_up(self, fight: Fight) -> None:
        foes: list[Foe] = self.state.foes
        for foe in foes:
            enemy = fight.bestiary[foe.enemy]
            self.fighters.append(Fighter(enemy, foe.ally, self.powers_of(enemy), now=foe))
        numbers = {one.now.id: who for who, one in enumerate(self.fighters) if one.now}
        for tie, place in enumerate(fight.places[key] for key in fight.order):
            self._seats.append(Seat(NOBODY if place.gone else numbers[place.who], place.initiative, tie, place=place))

    def _muster(self, squads: Sequence[Squad]) -> None:
        """In order of arrival, since ties in initiative and in HP go to whoever was there first."""
        bestiary = self.fight.bestiary if self.fight else self.state.enemies
        for squad in sorted(squads, key=lambda squad: squad.round):
            enemy, first, most = bestiary[squad.enemy], len(self.fighters), parse_dice(squad.how_many).most
            self.fighters += [Fighter(enemy, squad.ally, self.powers_of(enemy), squad.round)] * most
            arrival = Arrival(squad, range(first, first + most), range(self.rolls, self.rolls + enemy.actions))
            self.arrivals.append(arrival)
            self.rolls += enemy.actions
            for roll in arrival.rolls:
                for who in arrival.members:
                    self._seats.append(Seat(who, enemy.initiative, len(self._seats), roll))


def _moments(fight: Fight, last_round: int) -> Iterator[tuple[Fight, Place | None, bool]]:
    """The fight as it will stand at each moment at which timers are looked at, if the order is left alone."""
    keys = list(dict.fromkeys((fight.turn, *fight.order)))
    while fight.round <= last_round:
        for key in keys:
            for field, at_end in (("begun", False), ("ended", True)):
                if getattr(fight.places[key], field) < fight.round and fight.places[key].ended < fight.round:
                    fight = replace(
                        fight, places=fight.places | {key: replace(fight.places[key], **{field: fight.round})}
                    )
                    yield fight, fight.places[key], at_end
        fight, keys = replace(fight, round=fight.round + 1), list(fight.order)
        yield fight, None, False

"""A fight in progress, and what is remembered of the last one."""

from collections.abc import Container
from typing import Literal, get_args

from msgspec.structs import replace

from ebbtide.engine.arrivals import scaled_hp
from ebbtide.model.effect import Effect
from ebbtide.model.encounter import Encounter
from ebbtide.model.enemy import Enemy
from ebbtide.model.item import Holding
from ebbtide.model.power import Power, Usage, WindUp
from ebbtide.model.value import Value
from ebbtide.model.zone import Position, Terrain

Level = Literal["high", "medium", "low", "depleted"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Scaling(Value, frozen=True):
    """The difficulty of a fight, fixed when it starts. `level` is None where no game scales enemies."""

    level: Level | None = None
    cause: str = ""
    hp_percent: int = 0
    accuracy: int = 0

    def hp(self, base: int) -> int:
        return scaled_hp(base, self.hp_percent)


class Foe(Value, frozen=True):
    """One enemy or allied NPC in a fight. `enemy` is its entry in the fight's own copy of the bestiary.

    Its `range` is that of its first attack.
    """

    id: int
    name: str
    enemy: int
    hp: int
    max_hp: int
    armor: int = 0
    evasion: int = 10
    accuracy: int = 0
    hidden: bool = False
    ally: bool = False
    effects: tuple[Effect, ...] = ()
    used: dict[str, Usage] = {}
    temp_hp: int = 0
    windups: tuple[WindUp, ...] = ()
    items: tuple[Holding, ...] = ()
    speed: int = 1
    range: int = 0


class Place(Value, frozen=True):
    """One turn in the order. `begun`, `acted` and `ended` are the last rounds in which that happened.

    The place of someone who left is `gone`: unseen and passed over, but timers still end there.
    In the round `early`, it took its action along with another's turn.
    """

    id: int
    who: int
    initiative: int
    begun: int = 0
    ended: int = 0
    gone: bool = False
    acted: int = 0
    early: int = 0


class Fight(Value, frozen=True):
    """`encounter`, `bestiary` and the foes' `powers` are copies, so prep never reaches in.

    `turn` is a place's id, never an index. `positions` are by combatant, and `terrain` is by zone.
    """

    id: int
    encounter: Encounter
    scaling: Scaling = Scaling()
    bestiary: dict[int, Enemy] = {}
    foes: dict[int, Foe] = {}
    places: dict[int, Place] = {}
    order: tuple[int, ...] = ()
    round: int = 1
    turn: int = 0
    drained: int = 0
    powers: dict[str, Power] = {}
    positions: dict[int, Position] = {}
    terrain: dict[int, Terrain] = {}

    @property
    def name(self) -> str:
        return self.encounter.name

    @property
    def current(self) -> Place | None:
        return self.places.get(self.turn)

    @property
    def has_acted(self) -> bool:
        """Whether whoever is up has taken their action. It is a reminder, never a limit."""
        return self.current is not None and self.current.acted == self.round

    @property
    def has_no_enemies_yet(self) -> bool:
        """Whether none has been in it and none is expected, as in a storm, or a fight that the GM fills as it goes."""
        return all(one.ally for one in self.foes.values()) and not self.encounter.has_enemies

    @property
    def lineup(self) -> list[Place]:
        """The places of those who are still here, in order."""
        return [place for key in self.order if not (place := self.places[key]).gone]

    @property
    def fighters(self) -> list[int]:
        """Who is here, each once, in order."""
        places = self.places
        return list({places[key].who: None for key in self.order if not places[key].gone})


class Paused(Value, frozen=True):
    """A fight that waits, with what its characters had `used` and who had `surged` in its scene.

    `effects` are those left behind by characters who have gone into another fight.
    """

    fight: Fight
    session: int
    scene: int
    looted: bool = False
    used: dict[int, dict[str, Usage]] = {}
    surged: tuple[int, ...] = ()
    effects: dict[int, tuple[Effect, ...]] = {}

    def among(self, characters: Container[int]) -> Fight:
        """The fight as it goes on, if only these characters are here for it."""
        fight = self.fight
        left = {
            key: replace(place, gone=True)
            for key, place in fight.places.items()
            if place.who not in fight.foes and place.who not in characters
        }
        return replace(fight, places=fight.places | left)


class Aftermath(Value, frozen=True):
    """`drained` is the points spent or drained, out of the party's `capacity`. `improvised` enemies can be kept."""

    fight: int
    encounter: int
    name: str
    scaling: Scaling
    rounds: int
    won: bool
    drained: int
    capacity: int
    improvised: tuple[Enemy, ...] = ()

"""Everything that the engine plays on: the fighters, the turn order, and what the current move has set off."""

from mypy_extensions import i64

from ebbtide.engine.condition import NEVER, TIED, Effect
from ebbtide.engine.dice import Dice
from ebbtide.engine.fighter import Fighter, Place
from ebbtide.engine.host import Host
from ebbtide.engine.power import AURA, NO_CONDITION
from ebbtide.engine.rules import Rules
from ebbtide.engine.sheet import Hazard, Sheet, Squad
from ebbtide.engine.zone import NO_LAYOUT, NOWHERE, Zone


class Cue:
    """A moment that a power of `who` may answer. `other` is the other party to it, and `dealt` what the hit took."""

    def __init__(self, moment: i64, who: Fighter, other: Fighter, dealt: i64) -> None:
        self.dealt = dealt
        self.moment = moment
        self.who = who
        self.other = other


class Scene:
    """A fight, or the time between fights. One that `tells` gives its host every event, with its arithmetic."""

    def __init__(self, rules: Rules, host: Host, tells: bool) -> None:
        self.rules = rules
        self.host = host
        self.tells = tells
        self.last_id: i64 = 0
        # The owner of a hazard, and the dealer of damage that the GM gives.
        self.nobody = Fighter(Sheet(0, "", 1, 1, [], None), tells)
        self.nobody.take_up(self.nobody.sheet)
        self.nowhere = Place(self.nobody)

        # All oldest first. `everyone` is the characters, in play or not, and then the foes who are in play.
        self.everyone: list[Fighter] = []
        self.characters: list[Fighter] = []
        self.foes: list[Fighter] = []
        self.by_id: dict[int, Fighter] = {}
        self.characters_standing: i64 = 0
        self.allies_standing: i64 = 0
        self.enemies_standing: i64 = 0
        # Every moment at which someone's power happens, and whether anyone may be low enough to set one off.
        self.moments: i64 = 0
        self.may_be_low = False

        self.in_fight = False
        self.is_raid = False
        self.hp_percent: i64 = 0
        self.added_accuracy: i64 = 0
        self.squads: list[Squad] = []
        self.hazards: list[Hazard] = []
        self.last_arrival: i64 = 0
        self.last_enemy_arrival: i64 = 0
        self.drained: i64 = 0

        # A fighter with the id 0 stands for the ground of each zone: it has its powers, and what is put on it.
        self.layout = NO_LAYOUT
        self.grounds: list[Fighter] = []
        self._entered: list[tuple[Fighter, Zone]] = []
        self._entered_in: i64 = 0

        self.round: i64 = 1
        self.order: list[Place] = []
        self.turn = self.nowhere
        # Every place before this index has had its turn in this round.
        self.first_waiting: i64 = 0
        self.passes: i64 = 0
        self.has_ties = False
        self._in_order: list[Fighter] | None = None

        # The move that is being played, by number. Nothing answers a cue while it `is_muted`. It is `depth` deep in
        # what it has set off.
        self.move: i64 = 1
        self.cues: list[Cue] = []
        self.is_muted = False
        self.depth: i64 = 0
        self.awaits_verdict = False
        # What the GM gives to each d20 of the move itself.
        self.given_edges: i64 = 0
        self.given_bonus: i64 = 0
        # How many powers others have used in the move `uses_in`.
        self.uses: i64 = 0
        self.uses_in: i64 = 0
        # The effects whose time has just run out and whose last steps are due, with their bearers.
        self.expired: list[tuple[Fighter, Effect]] = []
        # What the latest question is about: the condition that an offer would keep off, or the rank that is checked.
        self.offered = NO_CONDITION
        self.checked_rank: i64 = 0

        # Foes who have come since the scene was set up. A forecast uses them again in its next fight.
        self.recruits: list[Fighter] = []
        self.recruited: i64 = 0

    def dismantle(self) -> None:
        """Free the fighters at once. Left to the garbage collector, the scenes of a move's previews make a pause."""
        for who in self.by_id.values():
            who.let_go()
        for who in self.grounds:
            who.let_go()
        self.nobody.let_go()
        self.grounds.clear()
        self.by_id, self.order, self.turn, self._in_order = {}, [], self.nowhere, None
        self.everyone, self.characters, self.foes = [], [], []

    def find(self, id: i64) -> Fighter:
        """Return the fighter with this id, or `nobody`."""
        for fighter in self.everyone:
            if fighter.id == id:
                return fighter
        return self.nobody

    def place_with(self, id: i64) -> Place:
        """Return the place with this id, or `nowhere`."""
        for place in self.order:
            if place.id == id:
                return place
        return self.nowhere

    def zone_with(self, id: i64) -> Zone:
        """Return the zone with this id, or `NOWHERE`."""
        for zone in self.layout.zones:
            if zone.id == id:
                return zone
        return NOWHERE

    def starting_zone(self, id: i64, is_friendly: bool) -> Zone:
        """Return the zone with this id, or else the one where that side starts."""
        zone = self.zone_with(id) if id else NOWHERE
        return zone if zone is not NOWHERE else self.layout.party if is_friendly else self.layout.enemies

    def hides(self, zone: Zone) -> bool:
        return zone is not NOWHERE and self.grounds[zone.index].is_hidden

    def enters_first_time(self, who: Fighter, zone: Zone) -> bool:
        """Count their coming into a zone, and say whether they had not yet in this move."""
        if self._entered_in != self.move:
            self._entered_in, self._entered = self.move, []
        is_first = (who, zone) not in self._entered
        self._entered.append((who, zone))
        return is_first

    def changed(self) -> list[Fighter]:
        """Return those who are no longer as they were loaded."""
        return [fighter for fighter in self.by_id.values() if fighter.differs_from_sheet()]

    def new_id(self) -> i64:
        self.last_id += 1
        return self.last_id

    def in_order(self) -> list[Fighter]:
        """Return those in play, each once: in turn order, or without a fight, oldest first. Do not change the list."""
        if not self.in_fight:
            return self.characters
        fighters = self._in_order
        if fighters is None:
            fighters = []
            for place in self.order:
                if not place.is_gone and _is_first(place):
                    fighters.append(place.who)
            self._in_order = fighters
        return fighters

    def reordered(self) -> None:
        """Take note of a change to the order."""
        self._in_order = None
        self.first_waiting = 0
        for index, place in enumerate(self.order):
            place.index = index

    def take_stock(self) -> None:
        """Work out again all that follows from who is here, after they have been loaded."""
        self.characters_standing = self.allies_standing = self.enemies_standing = 0
        self.moments = 0
        self.may_be_low = False
        has_timers = False
        self.has_ties = False
        for fighter in self.everyone:
            self.count_in(fighter)
            has_timers = has_timers or fighter.effects_due < NEVER
            if fighter.traits & TIED:
                self.has_ties = True
        for ground in self.grounds:
            has_timers = has_timers or ground.effects_due < NEVER
            if ground.traits & TIED:
                self.has_ties = True
        for fighter in self.everyone:
            fighter.is_awaited = has_timers
        for place in self.order:
            place.who.is_awaited = has_timers

    def count_in(self, who: Fighter) -> None:
        """Count someone who has just been added."""
        self.moments |= who.sheet.moments
        if who.sheet.line >= 0:
            self.may_be_low = True
        if who.hp:
            self.count_standing(who, 1)

    def count_standing(self, who: Fighter, change: i64) -> None:
        if not who.in_play:
            return
        if who.is_character:
            self.characters_standing += change
        elif who.is_friendly:
            self.allies_standing += change
        else:
            self.enemies_standing += change

    def expect(self, squads: list[Squad], hazards: list[Hazard]) -> None:
        """Take up what an encounter brings."""
        self.squads = squads
        self.hazards = hazards
        self.last_arrival = self.last_enemy_arrival = 0
        for squad in squads:
            self.last_arrival = max(self.last_arrival, squad.round)
            if not squad.is_ally:
                self.last_enemy_arrival = max(self.last_enemy_arrival, squad.round)

    def is_won(self) -> bool:
        """Say whether no enemy stands, and none is still to come."""
        return self.in_fight and not self.enemies_standing and self.last_enemy_arrival <= self.round

    def has_auras(self) -> bool:
        return self.moments & AURA != 0

    def set_off(self, moment: i64, who: Fighter, other: Fighter, dealt: i64) -> None:
        """Let their powers for this moment answer it, once what is happening is over."""
        if who.sheet.moments & moment and not self.is_muted:
            self.cues.append(Cue(moment, who, other, dealt))

    def roll(self, who: Fighter, dice: Dice) -> i64:
        """Return the total. Dice that are only a number ask nothing."""
        return dice.plus if dice.is_fixed else self.host.roll(who, dice)

    def conclude(self, succeeds: bool) -> None:
        """Give the verdict, if the move is waiting for one."""
        if self.awaits_verdict:
            self.awaits_verdict = False
            self.host.conclude(succeeds)

    def begin_together(self, count: i64) -> None:
        """Begin doing the same for several. Have the host `defer` each one's `Waiting`, then `end_together`."""
        if self.tells:
            self.host.begin_together(count)

    def end_together(self) -> None:
        if self.tells:
            self.host.end_together()


def _is_first(place: Place) -> bool:
    for other in place.who.places:
        if other.index < place.index:
            return False
    return True

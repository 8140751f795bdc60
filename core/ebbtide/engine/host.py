"""All that the engine needs from outside. Play asks the table, and a forecast has a generator and a policy."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from ebbtide.engine.condition import Effect
from ebbtide.engine.dice import Dice
from ebbtide.engine.events import Event
from ebbtide.engine.fighter import Casting, Fighter
from ebbtide.engine.power import Power
from ebbtide.engine.rules import Offer
from ebbtide.engine.sheet import Hazard, Sheet, Squad
from ebbtide.engine.zone import Zone

# Why one die is rolled.
RESOURCE_CHECK: Final = 0
RECHARGE: Final = 1


class Waiting(Exception):
    """A host raises this when it has no answer yet. The move is then run again from the top."""


class Entrant:
    """One initiative roll, and everyone who takes a place with it.

    Foes have a `squad` of `count`. Where each rolls alone, `member` numbers them. A boss rolls for each `action`.
    """

    def __init__(self, members: list[Fighter], squad: Squad | None, count: i64, member: i64, action: i64) -> None:
        self.members = members
        self.squad = squad
        self.count = count
        self.member = member
        self.action = action
        self.is_given = False
        self.total: i64 = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Host:
    """Gives dice and decisions, and hears what happened. What a host has no need of does nothing here."""

    # Dice.

    def roll(self, who: Fighter, dice: Dice) -> i64:
        """Return the total."""
        raise NotImplementedError

    def roll_d20(self, who: Fighter) -> i64:
        """Return the face that counts, of the d20s of their trial."""
        raise NotImplementedError

    def roll_die(self, who: Fighter, sides: i64, needed: i64, why: i64, what: str) -> i64:
        """Return a face, where all that matters is whether it reaches what is needed."""
        raise NotImplementedError

    def roll_skill(self, who: Fighter) -> i64:
        """Return the total of their trial's dice and bonus, and put the faces in it if they are known."""
        raise NotImplementedError

    def roll_initiative(self, entrant: Entrant) -> i64:
        """Return the total, with the modifier."""
        raise NotImplementedError

    def roll_victim(self, hazard: Hazard, standing: list[Fighter]) -> Fighter:
        """Return one of them at random."""
        raise NotImplementedError

    # Decisions.

    def decide(self, who: Fighter, offer: Offer, stake: i64) -> i64:
        """Return 0 to decline, and otherwise 1 or how much of it. `stake` is the damage that it would meet."""
        raise NotImplementedError

    def withhold(self, who: Fighter, offer: Offer, stake: i64) -> None:
        """Hear that an offer's moment has come, and that they cannot take it."""

    def foresee(self, who: Fighter, stake: i64, pierces: bool, is_struck: bool) -> None:
        """Hear that a hit is about to bring them offers, which may be put together. Only where the scene `tells`.

        If they are `is_struck`, their `struck` powers are still to come.
        """

    def pays_for(self, casting: Casting, other: Fighter) -> bool:
        """Say whether the owner takes a trigger that has a cost."""
        raise NotImplementedError

    def aim(self, casting: Casting) -> list[Fighter]:
        """Return the targets of a trigger whose owner may choose. There may be none."""
        raise NotImplementedError

    def choose_skill(self, who: Fighter) -> i64:
        """Return the rank of the skill that they roll a power with."""
        return 0

    def choose_way(self, casting: Casting, who: Fighter, ways: list[Zone]) -> Zone:
        """Return which of several zones a power pushes or pulls them to."""
        return ways[0]

    def choose_mode(self, casting: Casting, modes: list[Power | None], likely: i64) -> i64:
        """Return the index of the power that its owner goes on with. None stands for their weapon."""
        return likely

    def lets_strike(self, hazard: Hazard) -> bool:
        return True

    def lets_arrive(self, squads: list[Squad]) -> bool:
        return True

    # Questions that are put at once, to be answered in any order.

    def begin_together(self, count: i64) -> None:
        """Hear that the same is about to be done for so many."""

    def defer(self) -> None:
        """Keep the `Waiting` that is being handled, while the others go on."""
        raise NotImplementedError

    def end_together(self) -> None:
        """Raise `Waiting` with all that was deferred, if anything was."""

    # What happened. The first three are called only in a scene that `tells`.

    def tell(self, event: Event) -> None:
        """Hear of an event, which the changes since the last one belong to."""

    def note_change(self, who: Fighter, what: str, before: i64, after: i64) -> None:
        """Hear that a number has changed, or was tested and held."""

    def conclude(self, succeeds: bool) -> None:
        """Hear how a tested move turned out. Its odds look no further."""

    def note_toll(self, cause: i64, hp: i64, points: i64) -> None:
        """Hear what something has just cost a character."""

    def note_phase(self, casting: Casting) -> None:
        """Hear that a power's owner has dropped to its line."""

    # What the engine does not hold.

    def tick_of(self, effect: Effect, bearer: Sheet) -> Power:
        """Return the tick of a condition, as a power of its bearer's."""
        raise NotImplementedError

    def expiry_of(self, effect: Effect, bearer: Sheet) -> Power:
        """Return what a condition does when its time runs out, as a power of its bearer's."""
        raise NotImplementedError

    def enemy_named(self, name: str) -> Sheet | None:
        raise NotImplementedError

    def welcome(self, foes: list[Fighter]) -> None:
        """Hear of new foes of one kind, who need names."""

    def has_goods(self, casting: Casting) -> bool:
        """Say whether the owner and the stash have the shells and the item that a power costs."""
        raise NotImplementedError

    def pay_goods(self, casting: Casting) -> None:
        raise NotImplementedError

    def after_fall(self, who: Fighter) -> None:
        """Bring about what follows when a character reaches 0 HP, such as a Trauma."""

    def after_skill_check(self, who: Fighter) -> None:
        """Pay the Plot Points and XP that their trial has earned."""

    def tick_clock(self, name: str, by: i64) -> None:
        """Fill so many segments of a clock."""

    def after_round(self) -> None:
        """Tick the clocks that count rounds, since one has passed."""

    def add_progress(self, who: Fighter, points: i64) -> None:
        """Give a character healing progress."""

    def shift_rank(self, who: Fighter, resource: str, by: i64) -> i64:
        """Raise or lower a resource that the engine does not hold, and return how many ranks it moved."""
        return 0

    def reveal_weakness(self, who: Fighter, enemy: Fighter) -> None:
        """Have the GM give away one of an enemy's weaknesses."""

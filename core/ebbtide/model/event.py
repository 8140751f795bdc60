"""What happened in a move, as data. The history keeps it, and the narrator words it for the GM or for the players."""

from typing import Literal

from msgspec import Struct

# In each, `who` does it or has it happen to them.
Kind = Literal[
    # Time. `amount` is the round, and `what` costs the turn.
    "round",
    "up",
    "turn lost",
    "nobody up",
    "rested",
    # Comings. The `targets` are who came, of the enemy `what`. With no room, `amount` is how many could not.
    "revealed",
    "reinforced",
    "summoned",
    "no room",
    # Outside the engine. `who` gave `other` so many of `what`, where nobody is the stash, or forged `other`'s
    # `what` to a Tier. What is announced is a line that a move wrote for the whole table: `what` is its text, and
    # `outcome` its detail.
    "gave",
    "forged",
    "helped",
    "won",
    "announced",
    # The causes of what follows. `what` is used on the `targets`, and `outcome` is its sort, or the moment that set
    # it off.
    "used",
    "tick",
    "hazard",
    # Rolls. An attack is on `other`, and a save is against `other`'s power.
    "attack",
    "spell",
    "save",
    "save to end",
    "check",
    "second try",
    "made critical",
    "charged",
    "recharge",
    "class check",
    # What `other` does to `who`, by `what`.
    "hurt",
    "healed",
    "drained",
    "restored",
    "applied",
    "readied",
    "immune",
    "prevented",
    "ended",
    "stance",
    "learned",
    "said",
    # Temporary HP now stand at `amount`; `what` keeps them from being healed; they take the hit on `other`.
    "shielded",
    "unhealed",
    "intercepted",
    # The power `what` is wound up for the round `amount`, takes effect on the `targets`, or is broken.
    "winding",
    "released",
    "broken",
    # One power plays `what` on the `targets`, or cannot, since `amount` have been in this move.
    "led to",
    "too many uses",
    # Zones. `who` goes to the zone `what`, or `other` shoves them there; `outcome` is how.
    "moved",
    "shoved",
    "zone revealed",
    # The power `what` goes off in the zone `outcome`, or the condition `what` comes over it or leaves it.
    "sprung",
    "covered",
    "cleared",
    # The clock or challenge `what` has gained `amount` segments, by `other`'s check, and stands as its `dial` has it.
    # The `outcome` of a clock is "full" or nothing, and of a challenge "open", "won" or "lost".
    "clock",
    "challenge",
]


class Actor(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A combatant as they were at that moment. A foe's `kind` is its name without its number."""

    id: int
    name: str
    side: Literal["character", "ally", "enemy"]
    hidden: bool = False
    kind: str = ""


class Rolled(Struct, frozen=True, omit_defaults=True):
    """A d20 or a skill check by the combatant `who`. With no `faces`, only its outcome was called.

    A skill check has the `sides` of each of its faces. The `terms` are all that was added.
    """

    who: int
    kind: Literal["attack", "check"]
    outcome: Literal["failure", "success", "critical", "excels"]
    faces: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()
    terms: tuple[tuple[str, int], ...] = ()
    total: int = 0
    # None for an opposed roll, and 0 if it is not told. An attack may have to exceed it, and a sure one needs only to
    # beat a natural 1.
    against: int | None = None
    exceeds: bool = False
    is_sure: bool = False
    excels_from: int = 0
    bonuses: int = 0
    setbacks: int = 0
    # In the players' copy of a foe's roll, which has only the outcome.
    is_behind_screen: bool = False


class Shift(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A number of the combatant `who` that changed, or was tested and held.

    A rank has the `checks` that tested it: each die's sides, and its face, or 0 if only the outcome was called.
    """

    who: int
    what: str
    before: int
    after: int
    checks: tuple[tuple[int, int], ...] = ()


class Hit(Struct, frozen=True, omit_defaults=True):
    """How some damage came to what it did: each part's name and amount, each guard with its type, and what came off."""

    parts: tuple[tuple[str, int], ...] = ()
    multiplier: int = 1
    guards: tuple[tuple[str, str], ...] = ()
    stopped: tuple[tuple[str, int], ...] = ()
    is_tick: bool = False


class Lasting(Struct, frozen=True, omit_defaults=True):
    """An effect of this `kind`, and how long it was given for. `moment` is as an `Until` has it.

    `dice` are those that it adds, and `does` says what an improvised one does.
    """

    kind: str = "condition"
    moment: str = "removed"
    rounds: int = 0
    anchor: Actor | None = None
    stacks: int = 1
    amount: int = 0
    dice: str = ""
    does: str = ""


class Dial(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The clock or challenge with this id, as it stood at that moment."""

    id: int
    filled: int
    size: int
    shown: bool = False
    failures: int = 0
    lost_at: int = 0


class Event(Struct, frozen=True, omit_defaults=True):
    """One thing that happened. `shifts`, `dice` and `paid` are what changed, fell and was paid on the way to it.

    `behind` is the id of the hidden foe whose doing it is, or below 0 of the hidden zone that it is in,
    and `secrets` are the conditions that hidden foes have put
    on those in it. The players' copy of a foe's loss or gain `is_vague`: its `amount` is what they rolled, or 0.
    """

    kind: Kind
    who: Actor | None = None
    other: Actor | None = None
    what: str = ""
    outcome: str = ""
    amount: int = 0
    targets: tuple[Actor, ...] = ()
    rolled: Rolled | None = None
    hit: Hit | None = None
    lasting: Lasting | None = None
    shifts: tuple[Shift, ...] = ()
    dice: tuple[tuple[str, tuple[int, ...]], ...] = ()
    paid: tuple[tuple[str, int], ...] = ()
    behind: int = 0
    secrets: tuple[str, ...] = ()
    is_vague: bool = False
    # The zone that a power is aimed at, unless that is hidden.
    zone: str = ""
    dial: Dial | None = None

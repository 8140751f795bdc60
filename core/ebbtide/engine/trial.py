"""One d20 roll or skill check as it is put together, and how it came out."""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from ebbtide.engine.dice import Arm, Dice

if TYPE_CHECKING:
    from ebbtide.engine.fighter import Fighter

ADVANTAGE: Final = 1
DISADVANTAGE: Final = 2

# How it came out. All but the first are successes.
FAILURE: Final = 0
SUCCESS: Final = 1
CRITICAL_HIT: Final = 2
EXCELS: Final = 3

# Why it is rolled, where its name does not say it all.
AS_NAMED: Final = 0
AGAINST_POWER: Final = 1
TO_END_CONDITION: Final = 2
IN_A_VOLLEY: Final = 3


class Trial:
    """A fighter's latest roll. Each fighter keeps one and begins it afresh, so that a roll allocates nothing.

    `other` is the id of an attack's target, or of whose power a save is against. The `terms` of the `bonus` are
    gathered only where it `explains` itself.
    """

    def __init__(self, explains: bool) -> None:
        self.explains = explains
        self.kind: i64 = 0
        self.name = ""
        # The stat or the skill that a check or a save adds, in lower case.
        self.stat = ""
        self.occasion: i64 = AS_NAMED
        self.other: i64 = 0
        self.against: i64 = 0
        self.must_exceed_by: i64 = 0
        self.bonus: i64 = 0
        self.edges: i64 = 0
        self.terms: list[tuple[str, int]] = []
        # An opposed roll has no number to reach. A total of `excels_from` or more is a better success.
        self.is_opposed = False
        self.excels_from: i64 = 0
        self.is_sure = False
        # Something depends on its very face, so its outcome cannot just be called.
        self.needs_face = False
        # What was readied for it: dice to add to the roll, and for an attack, more damage.
        self.has_extras = False
        self.extra_dice: list[Dice] = []
        self.rolled_extras: list[tuple[str, int]] = []
        self.extra_damage: list[Arm] = []
        self.pierces = False
        # A skill check's dice, by their ranks, and their faces with the d20's first.
        self.is_skill = False
        self.total: i64 = 0
        self.skill: i64 = 0
        self.backgrounds: i64 = 0
        self.faces: list[int] = []
        # `face` is 0 if nothing was rolled. Where only the outcome `is_called`, it is some face that gives it.
        self.face: i64 = 0
        self.is_called = False
        self.outcome: i64 = FAILURE

    def begin(self, kind: i64, name: str, against: i64, other: "Fighter") -> None:
        self.kind = kind
        self.name = name
        self.occasion = AS_NAMED
        self.other = other.id
        self.against = against
        self.must_exceed_by = 0
        self.bonus = 0
        self.edges = 0
        self.excels_from = 0
        self.is_skill = False
        self.backgrounds = 0
        self.face = 0
        self.is_opposed = False
        self.is_sure = False
        self.needs_face = False
        self.pierces = False
        self.is_called = False
        if self.explains:
            self.terms = []
            self.stat = ""
        if self.has_extras:
            self.has_extras = False
            self.extra_dice.clear()
            self.rolled_extras.clear()
            self.extra_damage.clear()

    def add(self, name: str, amount: i64) -> None:
        self.bonus += amount
        if self.explains and amount:
            self.terms.append((name, amount))

    def add_rolled(self, name: str, amount: i64) -> None:
        self.bonus += amount
        self.rolled_extras.append((name, amount))

    def add_damage(self, arm: Arm) -> None:
        self.has_extras = True
        self.extra_damage.append(arm)

    def was_rolled(self) -> bool:
        return self.face > 0 or self.is_skill

    def needed(self) -> i64:
        """Return the least face that reaches the number."""
        return self.against + self.must_exceed_by - self.bonus

    def read(self, face: i64) -> i64:
        """Return the outcome of a d20. A natural 20 always succeeds, and a natural 1 never does."""
        if face == 1:
            return FAILURE
        succeeds = face == 20 or face >= self.needed()
        if self.excels_from and succeeds and face + self.bonus >= self.excels_from:
            return EXCELS
        if face == 20 or self.is_sure:
            return CRITICAL_HIT
        return SUCCESS if succeeds else FAILURE

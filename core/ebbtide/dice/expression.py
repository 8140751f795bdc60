"""A dice expression, and what its faces add up to."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.dice.terms import EXPLOSIONS, FATE_FACES, Draw, Term
from ebbtide.refusal import Refusal

_FATE_SIGNS = {"+": 1, "+1": 1, "-": -1, "-1": -1, "−": -1, "−1": -1}


class Quotient(Struct, frozen=True, tag=True):
    """Dice divided by a number, rounding down."""

    dice: "Dice"
    divisor: int
    factor: int = 1

    @property
    def ends(self) -> tuple[int, int]:
        return self.dice.least // self.divisor, self.dice.most // self.divisor

    def read(self, draw: Draw) -> int:
        return self.factor * (self.dice.read(draw) // self.divisor)

    def __str__(self) -> str:
        alone = len(self.dice.terms) == 1 and not self.dice.constant and self.dice.terms[0].factor > 0
        above = str(self.dice) if alone else f"({self.dice})"
        return f"{above}/{self.divisor}" + f"*{abs(self.factor)}" * (abs(self.factor) != 1)


class Dice(Struct, frozen=True):
    """A sum of terms and a constant. Brackets are multiplied out, so every expression has this shape.

    Where it was typed with labels, `labelled` is the same sum, cut into its parts.
    """

    terms: tuple[Term | Quotient, ...] = ()
    constant: int = 0
    labelled: tuple[tuple["Dice", str], ...] = ()

    @property
    def thrown(self) -> Iterator[Term]:
        """Every term that throws dice, in the order that faces are given."""
        for term in self.terms:
            yield from (term,) if isinstance(term, Term) else term.dice.thrown

    @property
    def sides(self) -> tuple[int, ...]:
        """The size of each die, but for those that a reroll or an explosion adds."""
        return tuple(term.sides for term in self.thrown for _ in range(term.count))

    @property
    def is_plain(self) -> bool:
        """Whether it only adds up dice that it keeps."""
        return all(isinstance(term, Term) and term.is_plain for term in self.terms)

    @property
    def has_fixed_faces(self) -> bool:
        """Whether it always takes one face for each of `sides`, each from 1 up."""
        return not any(term.fate or term.explodes or term.rerolls for term in self.thrown)

    @property
    def least(self) -> int:
        return self.constant + sum(term.factor * term.ends[term.factor < 0] for term in self.terms)

    @property
    def most(self) -> int:
        return self.constant + sum(term.factor * term.ends[term.factor > 0] for term in self.terms)

    @property
    def cut_off(self) -> str:
        """What must be said beside its odds, if anything."""
        return f"A die explodes at most {EXPLOSIONS} times." * any(term.explodes for term in self.thrown)

    def parts(self, label: str = "") -> list[tuple["Dice", str]]:
        """Each part with its label, or with this one if it has none."""
        return [(dice, own or label) for dice, own in self.labelled] or [(self, label)]

    def read(self, draw: Draw) -> int:
        return self.constant + sum(term.read(draw) for term in self.terms)

    def roll(self, generator: Random) -> tuple[int, ...]:
        return self.take([], generator)

    def take(self, faces: list[int], generator: Random | None = None) -> tuple[int, ...]:
        """Take from the front of the list the faces that it needs. A generator rolls those that are missing."""
        taken: list[int] = []

        def draw(die: range) -> int:
            if faces or generator:
                taken.append(faces.pop(0) if faces or not generator else generator.randint(die[0], die[-1]))
                return taken[-1]
            return 0

        self.read(draw)
        return tuple(taken)

    def check(self, faces: Sequence[int]) -> None:
        """Refuse faces that these dice cannot show."""
        dice: list[range] = []

        def draw(die: range) -> int:
            dice.append(die)
            return faces[len(dice) - 1] if len(dice) <= len(faces) else 0

        self.read(draw)
        if len(faces) != len(dice):
            why = ", counting each die that is thrown again" * (len(dice) > len(self.sides))
            raise Refusal(f"{self} takes {len(dice)} {'face' if len(dice) == 1 else 'faces'}{why}, not {len(faces)}.")
        for face, die in zip(faces, dice, strict=True):
            if die != FATE_FACES:
                check_face(face, len(die))
            elif face not in die:
                raise Refusal(f"A Fate die shows +, 0 or −, not {face}.")

    def total(self, faces: Sequence[int]) -> int:
        left = iter(faces)
        return self.read(lambda die: next(left))

    def plus(self, other: "Dice") -> "Dice":
        labelled = (*self.parts(), *other.parts()) if self.labelled or other.labelled else ()
        return Dice(self.terms + other.terms, self.constant + other.constant, labelled)

    def times(self, factor: int) -> "Dice":
        terms = tuple(replace(term, factor=term.factor * factor) for term in self.terms)
        return Dice(terms, self.constant * factor, tuple((dice.times(factor), label) for dice, label in self.labelled))

    def repeated(self, times: int) -> "Dice":
        """Rolled so many times over: `1d6+1` three times is `3d6+3`."""
        terms = self.terms * times
        if len(self.terms) == 1 and isinstance(term := self.terms[0], Term) and term.keep == term.count:
            terms = (replace(term, count=term.count * times, keep=term.count * times),)
        return Dice(terms, self.constant * times)

    def __str__(self) -> str:
        if self.labelled:
            return "+".join(f"{dice}{f'[{label}]' * bool(label)}" for dice, label in self.labelled).replace("+-", "-")
        text = "".join(f"{'-' if term.factor < 0 else '+'}{term}" for term in self.terms)
        if self.constant or not text:
            text += f"{self.constant:+}"
        return text.removeprefix("+")


def die(sides: int, plus: int = 0) -> Dice:
    return Dice((Term(1, sides, 1),), plus)


def check_face(face: int, sides: int) -> None:
    if not 1 <= face <= sides:
        raise Refusal(f"A d{sides} cannot show {face}.")


def read_face(text: str) -> int:
    """Read a face as it is called out: percentile dice show 100 as 00, and Fate dice show + and −."""
    if text in _FATE_SIGNS:
        return _FATE_SIGNS[text]
    if not (text.isascii() and text.isdigit() and len(text) <= 7):
        raise Refusal(f"'{text[:20]}' is not a face of a die.")
    return 100 if text == "00" else int(text)

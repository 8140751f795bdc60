"""A dice expression, and what its faces add up to."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ebbtide.refusal import Refusal


class Term(Struct, frozen=True):
    """Like dice rolled together: `2d20kh1` is Term(2, 20, keep=1).

    `skip` dice are passed over before those that are kept: `3d20km1`, the middle one, is Term(3, 20, keep=1, skip=1).
    """

    count: int
    sides: int
    keep: int
    lowest: bool = False
    factor: int = 1
    skip: int = 0

    def total(self, faces: Sequence[int]) -> int:
        return self.factor * sum(sorted(faces, reverse=not self.lowest)[self.skip : self.skip + self.keep])

    def __str__(self) -> str:
        kept = "" if self.keep == self.count else f"k{'m' if self.skip else 'l' if self.lowest else 'h'}{self.keep}"
        times = "" if abs(self.factor) == 1 else f"*{abs(self.factor)}"
        return f"{self.count}d{self.sides}{kept}{times}"


class Dice(Struct, frozen=True):
    """A sum of terms and a constant. Brackets are multiplied out, so every expression has this shape."""

    terms: tuple[Term, ...] = ()
    constant: int = 0

    @property
    def sides(self) -> tuple[int, ...]:
        """The size of each die, in the order that faces are given."""
        return tuple(term.sides for term in self.terms for _ in range(term.count))

    @property
    def least(self) -> int:
        return self.constant + sum(t.factor * t.keep * (1 if t.factor > 0 else t.sides) for t in self.terms)

    @property
    def most(self) -> int:
        return self.constant + sum(t.factor * t.keep * (t.sides if t.factor > 0 else 1) for t in self.terms)

    def roll(self, generator: Random) -> tuple[int, ...]:
        return tuple(generator.randint(1, sides) for sides in self.sides)

    def check(self, faces: Sequence[int]) -> None:
        """Refuse faces that these dice cannot show."""
        sides = self.sides
        if len(faces) != len(sides):
            raise Refusal(f"{self} takes {len(sides)} {'face' if len(sides) == 1 else 'faces'}, not {len(faces)}.")
        for face, size in zip(faces, sides, strict=True):
            check_face(face, size)

    def total(self, faces: Sequence[int]) -> int:
        total, start = self.constant, 0
        for term in self.terms:
            total += term.total(faces[start : start + term.count])
            start += term.count
        return total

    def plus(self, other: "Dice") -> "Dice":
        return Dice(self.terms + other.terms, self.constant + other.constant)

    def times(self, factor: int) -> "Dice":
        return Dice(tuple(replace(term, factor=term.factor * factor) for term in self.terms), self.constant * factor)

    def __str__(self) -> str:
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
    """Read a face as it is called out: percentile dice show 100 as 00."""
    if not (text.isascii() and text.isdigit() and len(text) <= 7):
        raise Refusal(f"'{text[:20]}' is not a face of a die.")
    return 100 if text == "00" else int(text)

"""Like dice rolled together, and what is done with their faces."""

from collections.abc import Callable

from msgspec import Struct

# Gives the next face of a die that has these faces.
Draw = Callable[[range], int]
FATE_FACES = range(-1, 2)
# How often one die can explode. Without an end there would be no exact odds.
EXPLOSIONS = 9


class Span(Struct, frozen=True):
    """The faces from `start` up to, but not with, `stop`. Unlike a range, it can go in a prompt's JSON."""

    start: int
    stop: int

    def __contains__(self, face: int) -> bool:
        return self.start <= face < self.stop


class Term(Struct, frozen=True, tag=True):
    """`2d20kh1` is Term(2, 20, keep=1).

    `skip` dice are passed over before those that are kept: `3d20km1`, the middle one, is Term(3, 20, keep=1, skip=1).
    A die that shows one of `rerolls` is rolled once more, and counts as at least `floor`. With `successes`, the term
    is how many of the kept dice show one of those.
    """

    count: int
    sides: int
    keep: int
    lowest: bool = False
    factor: int = 1
    skip: int = 0
    fate: bool = False
    explodes: bool = False
    rerolls: Span | None = None
    floor: int = 0
    successes: Span | None = None

    @property
    def faces(self) -> range:
        return FATE_FACES if self.fate else range(1, self.sides + 1)

    @property
    def is_plain(self) -> bool:
        return not (self.fate or self.explodes or self.rerolls or self.floor) and self.successes is None

    @property
    def ends(self) -> tuple[int, int]:
        """The least and the most that it can come to, before its factor."""
        low, high = self.floor or self.faces[0], self.faces[-1]
        if self.successes is not None:
            hits = self.successes
            return self.keep * (low in hits and high in hits), self.keep * (low in hits or high in hits)
        return self.keep * low, self.keep * high * (1 + EXPLOSIONS * self.explodes)

    def read(self, draw: Draw) -> int:
        """All of its dice are thrown first; then, in their order, those that are rerolled or explode."""
        values = [draw(self.faces) for _ in range(self.count)]
        if not self.is_plain:
            values = [self._followed_up(face, draw) for face in values]
        kept = sorted(values, reverse=not self.lowest)[self.skip : self.skip + self.keep]
        return self.factor * (sum(kept) if self.successes is None else sum(value in self.successes for value in kept))

    def _followed_up(self, face: int, draw: Draw) -> int:
        value = face = draw(self.faces) if self.rerolls and face in self.rerolls else face
        for _ in range(EXPLOSIONS * self.explodes):
            if face != self.sides:
                break
            value += (face := draw(self.faces))
        return max(value, self.floor) if self.floor else value

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}" + "!" * self.explodes
        if self.rerolls:
            text += f"ro{'<=' * (self.rerolls.stop - self.rerolls.start > 1)}{self.rerolls.stop - 1}"
        if self.floor:
            text += f"min{self.floor}"
        if self.keep < self.count:
            text += f"k{'m' if self.skip else 'l' if self.lowest else 'h'}{self.keep}"
        if (hits := self.successes) is not None:
            text += f">={hits.start}" if self.sides in hits else f"<={hits.stop - 1}"
        return text + f"*{abs(self.factor)}" * (abs(self.factor) != 1)

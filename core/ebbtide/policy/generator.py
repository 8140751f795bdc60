"""The forecast's dice."""

from typing import Final

from mypy_extensions import i64

_LOW_BITS: Final = (1 << 32) - 1
# Times 2³², less 1, it is a safe prime, so the period is near 2⁶². Every product fits in a signed 64-bit number.
_MULTIPLIER: Final = 2_083_801_278
_SCRAMBLER: Final = 0x45D9F3B


class Generator:
    """A multiply-with-carry generator, which is several times quicker here than a call to `random`.

    Each fight has dice of its own, by its number, so a run comes out the same however it is split up.
    """

    def __init__(self, seed: i64) -> None:
        self._seed = seed
        self._state: i64 = 1
        # The faces that have been rolled, for a fight that is being written down.
        self.faces: list[int] | None = None

    def begin_fight(self, number: i64) -> None:
        low = _scrambled((number ^ self._seed) & _LOW_BITS)
        carry = _scrambled(low ^ (self._seed >> 32)) >> 2
        self._state = ((carry + 1) << 32) | low

    def below(self, count: i64) -> i64:
        """Return a number from 0 up to, but not with, `count`. It is no die's face."""
        state = (self._state & _LOW_BITS) * _MULTIPLIER + (self._state >> 32)
        self._state = state
        return ((state & _LOW_BITS) * count) >> 32

    def face(self, sides: i64) -> i64:
        face = self.below(sides) + 1
        if self.faces is not None:
            self.faces.append(face)
        return face

    def draw(self, die: range) -> int:
        """Return a face of any die, as dice notation asks for one."""
        face = die[self.below(len(die))]
        if self.faces is not None:
            self.faces.append(face)
        return face


def _scrambled(number: i64) -> i64:
    for _time in range(2):
        number = ((number ^ (number >> 16)) * _SCRAMBLER) & _LOW_BITS
    return number ^ (number >> 16)

"""Dice notation as people type it: `1D20`, `d%`, `2d20kh1 + 3`, `1d20+-1`, `(1d6+2)*2`."""

import re
from functools import lru_cache

from ebbtide import limits
from ebbtide.dice.expression import Dice, Term
from ebbtide.refusal import Refusal

# One character for one, so that the place of a mistake stays right.
_PLAIN = str.maketrans("DKHLM−–—×xX\u00a0\t", "dkhlm---***  ")
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)?(?:(kh|kl|km|k|dh|dl)([0-9]*))?")
_NUMBER = re.compile(r"[0-9]+")


class BadNotation(Refusal):
    """Text that is not dice. `place` is the index of the first character that could not be read."""

    def __init__(self, text: str, place: int, cause: str) -> None:
        marked = " ".join(f"{text[:place]}▸{text[place:]}".splitlines())
        super().__init__(f"Cannot read the dice '{marked}' at character {place + 1}: {cause}.")
        self.place, self.cause = place, cause


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> Dice:
    """Read `2d6+3`, or refuse with the place marked. A plain number is dice too."""
    if len(text) > limits.DICE_TEXT:
        raise Refusal(f"Dice text is limited to {limits.DICE_TEXT} characters; this has {len(text):,}.")
    return _Reader(text).whole()


class _Reader:
    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = text.translate(_PLAIN)
        self.place = 0
        self.dice = 0

    def whole(self) -> Dice:
        dice = self.sum(0)
        if self.peek():
            raise self.mistake("expected +, − or the end")
        return dice

    def peek(self) -> str:
        while self.text[self.place : self.place + 1] == " ":
            self.place += 1
        return self.text[self.place : self.place + 1]

    def take(self, symbol: str) -> bool:
        found = self.peek() == symbol
        self.place += found
        return found

    def mistake(self, cause: str, place: int | None = None) -> BadNotation:
        return BadNotation(self.typed, self.place if place is None else place, cause)

    def sum(self, depth: int) -> Dice:
        self.take("+")
        dice = self.product(depth)
        while True:
            if self.take("+"):
                dice = dice.plus(self.product(depth))
            elif self.take("-"):
                dice = dice.plus(self.product(depth).times(-1))
            else:
                return dice

    def product(self, depth: int) -> Dice:
        dice = self.signed(depth)
        while self.take("*"):
            place = self.place
            other = self.signed(depth)
            if dice.terms and other.terms:
                raise self.mistake("dice can only be multiplied by a number", place)
            dice = other.times(dice.constant) if other.terms else dice.times(other.constant)
            if any(abs(number) > limits.NUMBER for number in (dice.constant, *(t.factor for t in dice.terms))):
                raise self.mistake(f"numbers are limited to {limits.NUMBER:,}", place)
        return dice

    def signed(self, depth: int) -> Dice:
        return self.atom(depth).times(-1) if self.take("-") else self.atom(depth)

    def atom(self, depth: int) -> Dice:
        if self.peek() == "(":
            if depth == limits.BRACKETS:
                raise self.mistake(f"brackets are limited to {limits.BRACKETS} deep")
            self.place += 1
            dice = self.sum(depth + 1)
            if not self.take(")"):
                raise self.mistake("expected a closing bracket")
            return dice
        if found := _DICE.match(self.text, self.place):
            dice = Dice((self.term(found),))
        elif found := _NUMBER.match(self.text, self.place):
            if int(found[0]) > limits.NUMBER:
                raise self.mistake(f"numbers are limited to {limits.NUMBER:,}")
            dice = Dice((), int(found[0]))
        else:
            raise self.mistake("expected a number, or dice such as 2d6")
        self.place = found.end()
        return dice

    def term(self, found: re.Match[str]) -> Term:
        if found[2] is None:
            raise self.mistake("expected the number of sides", found.end(1) + 1)
        count = int(found[1] or 1)
        sides = 100 if found[2] == "%" else int(found[2])
        self.dice += count
        if count == 0:
            raise self.mistake("at least one die is needed")
        if self.dice > limits.DICE:
            raise self.mistake(f"a roll is limited to {limits.DICE:,} dice")
        if not 1 <= sides <= limits.SIDES:
            raise self.mistake(f"a die has from 1 to {limits.SIDES:,} sides", found.start(2))
        if found[3] is None:
            return Term(count, sides, count)
        number = int(found[4] or 1)
        keep = number if found[3].startswith("k") else count - number
        if not 1 <= keep <= count:
            raise self.mistake(f"from 1 to {count} of these dice can be kept", found.start(3))
        if found[3] == "km":
            if (count - keep) % 2:
                raise self.mistake(f"{count} dice have no middle {keep}", found.start(3))
            return Term(count, sides, keep, skip=(count - keep) // 2)
        return Term(count, sides, keep, lowest=keep < count and found[3] in ("kl", "dh"))

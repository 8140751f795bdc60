"""Dice notation as people type or paste it: `1D20`, `2 W6`, `4d6k3 + 3`, `(1d6+2)/2`, `7 (2d6) fire damage`."""

import re
from functools import lru_cache

from msgspec.structs import replace

from ebbtide import limits
from ebbtide.dice.expression import Dice, Quotient
from ebbtide.dice.terms import Span, Term
from ebbtide.refusal import Refusal

# One character for one, so that the place of a mistake stays right. The range is full-width ASCII.
_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = str.maketrans("−–—×÷\u00a0\u2009\u202f\u3000\t", "---*/     ") | _WIDE
_FLAGS = re.IGNORECASE
# Würfel, tärning, kość, and the Russian кубик and дайс.
_DICE = re.compile(r"([0-9]*) *[dwtkкд](?: *([0-9]+|%)|(f)(?=k|[^a-z]|$))", _FLAGS)
_NO_SIDES = re.compile(r"[0-9]* *d(?![^\W\d_])", _FLAGS)
_MODIFIER = re.compile(r" *(!|>=|<=|[≥≤<>]|ro *<=|(?:ro|min?|k[hlm]?|d[hl]?)(?![^\W\d_]))( *[0-9]+)?", _FLAGS)
_NUMBER = re.compile(r"[0-9]+")
_AVERAGE = re.compile(r" *\( *[0-9]+ *\)")
_PLUS = re.compile(r"\+|plus\b", _FLAGS)
_TIMES = re.compile(r"\*|x(?=[^a-z]|d[0-9%])", _FLAGS)
_WORD = r"(?!plus\b)[^\W\d_]{3,}"
_LABEL = re.compile(rf" *\[([^\[\]]*)\]| *\(({_WORD}(?: {_WORD})*)\)| +({_WORD}(?: +{_WORD}){{0,2}})(?![\w(])", _FLAGS)
_SAYS_NOTHING = re.compile(r"(^| )(damage|dmg)$", _FLAGS)
# Taken for a label, one of these would leave the roll silently different from what was meant.
_INSTRUCTION = re.compile(
    r"\b(adv|advantage|dis|disadv|disadvantage|drop|keep|high(est)?|low(est)?|best|worst|explod\w*|reroll\w*|min\w*mum"
    r"|max|maximum|half|halved|double\w*|twice|times|minus|per|each|crit|critical|dice|die|mod|modifier|bonus|level"
    r"|thru|through)\b",
    _FLAGS,
)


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
        self.divisions = 0

    def whole(self) -> Dice:
        """A label belongs to all that stands between it and the last one."""
        parts = [(self.sum(0), self.label())]
        while parts[-1][1] and (self.peek() == "-" or self.take_match(_PLUS)):
            parts.append((self.sum(0), self.label()))
        if self.peek():
            raise self.mistake("expected +, − or the end")
        dice = Dice(tuple(term for part, _ in parts for term in part.terms), sum(part.constant for part, _ in parts))
        labelled = tuple((part, _SAYS_NOTHING.sub("", label).strip()) for part, label in parts)
        return replace(dice, labelled=labelled) if any(label for _, label in labelled) else dice

    def label(self) -> str:
        while self.text[self.place - 1] == " ":
            self.place -= 1
        found = _LABEL.match(self.text, self.place)
        if not found:
            return ""
        group = found.lastindex or 0
        if group > 1 and (word := _INSTRUCTION.search(found[group])):
            raise self.mistake(f"'{word[0]}' is not dice notation", found.start(group) + word.start())
        self.place = found.end()
        return " ".join(found[group].split()) or " "

    def take_match(self, pattern: re.Pattern[str]) -> bool:
        self.peek()
        found = pattern.match(self.text, self.place)
        self.place = found.end() if found else self.place
        return found is not None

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
            if self.take_match(_PLUS):
                dice = dice.plus(self.product(depth))
            elif self.take("-"):
                dice = dice.plus(self.product(depth).times(-1))
            else:
                return dice

    def product(self, depth: int) -> Dice:
        dice = self.signed(depth)
        while (divides := self.take("/")) or self.take_match(_TIMES):
            place = self.place
            other = self.signed(depth)
            if divides:
                dice = self.divided(dice, other, place)
            elif dice.terms and other.terms:
                raise self.mistake("dice can only be multiplied by a number", place)
            else:
                dice = other.times(dice.constant) if other.terms else dice.times(other.constant)
            if any(abs(number) > limits.NUMBER for number in (dice.constant, *(t.factor for t in dice.terms))):
                raise self.mistake(f"numbers are limited to {limits.NUMBER:,}", place)
        return dice

    def divided(self, dice: Dice, by: Dice, place: int) -> Dice:
        if by.terms or by.constant < 1:
            raise self.mistake("dice can only be divided by a number above 0", place)
        self.divisions += 1
        if self.divisions > limits.BRACKETS:
            raise self.mistake(f"divisions are limited to {limits.BRACKETS}", place)
        return Dice((Quotient(dice, by.constant),)) if dice.terms else Dice((), dice.constant // by.constant)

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
            return self.without_average(Dice((self.term(found),)))
        if found := _NO_SIDES.match(self.text, self.place):
            raise self.mistake("expected the number of sides", found.end())
        if not (found := _NUMBER.match(self.text, self.place)):
            raise self.mistake("expected a number, or dice such as 2d6")
        if int(found[0]) > limits.NUMBER:
            raise self.mistake(f"numbers are limited to {limits.NUMBER:,}")
        self.place = found.end()
        if self.peek() == "(" and not _LABEL.match(self.text, self.place):
            return self.after_average(found, depth)
        return Dice((), int(found[0]))

    def after_average(self, number: re.Match[str], depth: int) -> Dice:
        """A stat block's `7 (2d6)`. Its dice count, as long as the number cannot be meant to multiply them."""
        average, spaced = int(number[0]), self.place > number.end()
        dice = self.atom(depth)
        is_average = dice.terms and abs(2 * average - dice.least - dice.most) <= 2
        if not is_average or (average < 5 and not spaced):
            raise self.mistake(f"{average} is not plainly the average of {dice}; to multiply, use *", number.start())
        return dice

    def without_average(self, dice: Dice) -> Dice:
        """`2d6 (7)`."""
        found = _AVERAGE.match(self.text, self.place)
        if found and abs(2 * int(found[0].strip(" ()")) - dice.least - dice.most) <= 2:
            self.place = found.end()
        return dice

    def term(self, found: re.Match[str]) -> Term:
        count, fate = int(found[1] or 1), bool(found[3])
        sides = 3 if fate else 100 if found[2] == "%" else int(found[2])
        self.dice += count
        if count == 0:
            raise self.mistake("at least one die is needed")
        if self.dice > limits.DICE:
            raise self.mistake(f"a roll is limited to {limits.DICE:,} dice")
        if not 1 <= sides <= limits.SIDES:
            raise self.mistake(f"a die has from 1 to {limits.SIDES:,} sides", found.start(2))
        term, given = Term(count, sides, count, fate=fate), set[str]()
        self.place = found.end()
        while modifier := _MODIFIER.match(self.text, self.place):
            self.place = modifier.start(1)
            kind, term = self.modified(term, modifier[1].lower().replace(" ", ""), modifier[2])
            # Other rollers disagree on what these mean together.
            if kind in given or (given and "!" in given | {kind}) or "count" in given or (fate and kind != "keep"):
                raise self.mistake("this cannot go with what comes before it")
            given.add(kind)
            self.place = modifier.end()
        return term

    def modified(self, term: Term, word: str, digits: str | None) -> tuple[str, Term]:
        """Returns the kind of modifier too."""
        if word[0] in "kd":
            if word == "d" and not digits:
                raise self.mistake("expected how many dice to drop")
            return "keep", self.keeping(term, word, int(digits or 1))
        if word == "!":
            if digits or term.sides == 1:
                raise self.mistake("a die explodes on its highest face, and needs another that does not")
            return "!", replace(term, explodes=True)
        if word in "<>":
            raise self.mistake(f"rollers disagree on whether that includes the number; use {word}=")
        number = int(digits or 0)
        if not 1 <= number <= term.sides:
            raise self.mistake(f"expected a face after it, from 1 to {term.sides}")
        if word.startswith("ro"):
            return "reroll", replace(term, rerolls=Span(number if word == "ro" else 1, number + 1))
        if word.startswith("mi"):
            return "floor", replace(term, floor=number)
        hits = Span(number, term.sides + 1) if word in (">=", "≥") else Span(1, number + 1)
        return "count", replace(term, successes=hits)

    def keeping(self, term: Term, word: str, number: int) -> Term:
        count = term.count
        keep = number if word.startswith("k") else count - number
        if not 1 <= keep <= count:
            raise self.mistake(f"from 1 to {count} of these dice can be kept")
        if word == "km":
            if (count - keep) % 2:
                raise self.mistake(f"{count} dice have no middle {keep}")
            return replace(term, keep=keep, skip=(count - keep) // 2)
        return replace(term, keep=keep, lowest=keep < count and word in ("kl", "dh"))

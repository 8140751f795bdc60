"""What a move can ask: a roll, an offer, a choice, something typed, or a share of points."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

from msgspec import Struct

from ebbtide.dice.distribution import distribution
from ebbtide.dice.expression import Dice
from ebbtide.model.names import counted, listed
from ebbtide.refusal import Refusal

# Past this, a called total is a slip, such as two totals typed in one box.
_MOST_UNKNOWN_BONUS = 80


class Option(Struct, frozen=True):
    """Something that can be named in a line or picked from a list. If it is `barred`, that is why not."""

    value: Any
    name: str
    note: str = ""
    barred: str = ""
    aliases: tuple[str, ...] = ()


class Positional(Option, frozen=True):
    """An option whose value is only its position in a list, such as a weapon on a sheet. Hold it as a `Named`."""


class Named(Struct, frozen=True):
    """A `Positional` option by what it is, however its list changes: the `nth` of `namesakes` with this name."""

    name: str
    nth: int
    namesakes: int


def held(value: Any, options: Sequence[Option]) -> Any:
    """Return a picked value, or a tuple of them, in a form that can wait while other moves are made."""
    if isinstance(value, tuple):
        return tuple(held(one, options) for one in value)
    option = next((one for one in options if isinstance(one, Positional) and one.value == value), None)
    if option is None:
        return value
    alike = [one.value for one in options if one.name == option.name]
    return Named(option.name, alike.index(value), len(alike))


def found(value: Any, options: Sequence[Option]) -> Any:
    """The reverse of `held`. Refuses what has gone, or can no longer be told from its namesakes."""
    if isinstance(value, tuple):
        return tuple(found(one, options) for one in value)
    if not isinstance(value, Named):
        return value
    alike = [one.value for one in options if one.name == value.name]
    if len(alike) != value.namesakes:
        raise Refusal(f"Choose again which {value.name} is meant." if alike else f"{value.name} is no longer there.")
    return alike[value.nth]


class Rolled(Struct, frozen=True):
    """`total` is None when the GM called only the outcome, and `faces` is empty unless they were given."""

    outcome: str = ""
    total: int | None = None
    faces: tuple[int, ...] = ()


class Favour(Struct, frozen=True, forbid_unknown_fields=True):
    """What the GM gives to one d20 while it is being asked for."""

    advantage: bool = False
    disadvantage: bool = False
    bonus: int = 0


class Question(Struct, frozen=True, kw_only=True):
    """`who` is the combatant it is put to, and `word` is what answers it ahead of time in a move line.

    Its key is made of `who` and its word or label. Where those do not say what it is about, or `who` is an id that the
    move itself gave out, `topic` must. `argument` names the move's argument that it asks for, if it does.
    Where the label names a secret, players are shown the `open_label`.
    """

    label: str
    who: int = 0
    word: str = ""
    detail: str = ""
    topic: str = ""
    argument: str = ""
    key: str = ""
    open_label: str = ""

    def accept(self, answer: Any) -> Any:
        """Return what the answer means to the move, or refuse it."""
        return answer

    def unasked(self) -> Any:
        """Return the answer to take when there is nobody to ask."""
        raise Refusal(f"The move leaves something open: {self.label}")


class Roll(Question, frozen=True, kw_only=True):
    """Answered with faces. Without `read` a total will do; with it, the name of an outcome.

    `read` turns a total into the only thing that matters about it, and odds branch on that. `good` are the outcomes
    whose chance is shown, as the chance `aim` ("to hit"). `added` is what the move adds to the dice, and so is part of
    a total that is called out. A d20 has a `favour`, which is in its dice and `added` already.
    """

    dice: Dice
    read: Callable[[int], str] | None = None
    good: tuple[str, ...] = ()
    aim: str = ""
    called_as_total: bool = False
    shows_outcomes: bool = True
    added: int = 0
    favour: Favour | None = None

    def less_added(self, called: int) -> int:
        """What the dice showed, for this total at the table."""
        least, most = self.dice.least + self.added, self.dice.most + self.added
        if self.added and not least <= called <= most:
            raise Refusal(f"{self.dice}{self.added:+} gives {least} to {most}, not {called}.")
        return called - self.added

    def accept(self, answer: Any) -> Rolled:
        if isinstance(answer, str):
            if self.read is None or answer not in map(self.read, distribution(self.dice)):
                raise Refusal(f"{self.label} cannot come out as '{answer}'.")
            return Rolled(answer)
        if isinstance(answer, int):
            # A player who calls out initiative may have bonuses that the sheet does not know.
            leeway = _MOST_UNKNOWN_BONUS if self.called_as_total else 0
            if not self.dice.least - leeway <= answer <= self.dice.most + leeway:
                raise Refusal(f"{self.dice} gives {self.dice.least} to {self.dice.most}, not {answer}.")
            total, faces = answer, ()
        else:
            self.dice.check(answer)
            total, faces = self.dice.total(answer), tuple(answer)
        return Rolled(self.read(total) if self.read else "", total, faces)

    def chances(self) -> dict[Any, Fraction]:
        """The chance of each outcome, or of each total where there is no `read`."""
        if self.read is None:
            return dict(distribution(self.dice))
        # Counted in whole rolls: adding fractions would be most of the time that a move's odds take.
        (rolls, totals), ways = _counted(self.dice), defaultdict[str, int](int)
        for total, count in totals:
            ways[self.read(total)] += count
        return {outcome: Fraction(count, rolls) for outcome, count in ways.items()}

    def chance(self) -> Fraction:
        return sum((chance for outcome, chance in self.chances().items() if outcome in self.good), Fraction())


@lru_cache(maxsize=64)
def _counted(dice: Dice) -> tuple[int, list[tuple[int, int]]]:
    """How many rolls there are, and how many of them give each total."""
    chances = distribution(dice)
    rolls = lcm(*(chance.denominator for chance in chances.values()))
    return rolls, [(total, int(chance * rolls)) for total, chance in chances.items()]


class Offer(Question, frozen=True, kw_only=True):
    """Yes or no, and no unless it is taken. `about` is what prompted it, for a policy to read."""

    cost: str = ""
    about: Any = None

    def accept(self, answer: Any) -> bool:
        return bool(answer)

    def unasked(self) -> bool:
        return False


class Choice(Question, frozen=True, kw_only=True):
    """One of the options, or with `many` a tuple of that least and most. `hint` says what an option risks.

    The options of one that `counts` are the numbers from 0. Those `beyond` are out of range, and only shown.
    """

    options: tuple[Option, ...]
    default: Any = None
    many: tuple[int, int] | None = None
    about: Any = None
    hint: Callable[[Any], str] | None = None
    fit: Callable[[Any], Any] | None = None
    counts: bool = False
    beyond: tuple[Option, ...] = ()

    def accept(self, answer: Any) -> Any:
        answer = found(answer, self.options)
        if self.fit:
            answer = self.fit(answer)
        picked = tuple(answer) if self.many else (answer,)
        values = [option.value for option in self.options]
        if far := next((option for option in self.beyond if option.value in picked), None):
            raise Refusal(f"{far.name} is out of range ({far.barred}).")
        if any(value not in values for value in picked):
            raise Refusal(f"{self.label} Choose from {listed((option.name for option in self.options), 'or')}.")
        if self.many:
            check_how_many(self.label, picked, *self.many)
        return picked if self.many else answer

    def unasked(self) -> Any:
        return Question.unasked(self) if self.default is None else self.default


class Typed(Question, frozen=True, kw_only=True):
    """Text that `parse` reads or refuses. `suggestions` are offered, and anything else may be typed.

    Where it `is_a_person`'s name, the window offers to make someone up.
    """

    parse: Callable[[str], Any] = str
    default: str | None = None
    suggestions: tuple[str, ...] = ()
    is_a_person: bool = False

    def accept(self, answer: Any) -> Any:
        return self.parse(str(answer).strip())

    def unasked(self) -> Any:
        return Question.unasked(self) if self.default is None else self.default


class Proposal(Typed, frozen=True, kw_only=True):
    """Its `default` is put to the GM as a proposal. With nobody to agree to it, what `stands` is kept."""

    stands: str

    def unasked(self) -> str:
        return self.stands


class Share(Question, frozen=True, kw_only=True):
    """`total` points, shared out among characters who can each give up to their `caps`."""

    total: int
    caps: dict[int, int]
    default: dict[int, int]

    def accept(self, answer: Any) -> dict[int, int]:
        for who, points in answer.items():
            if not 0 <= points <= self.caps.get(who, 0):
                raise Refusal(f"Someone is to give {points}, but has {self.caps.get(who, 0)} to give.")
        if sum(answer.values()) != self.total:
            raise Refusal(f"The shares must add up to {self.total}, not {sum(answer.values())}.")
        return {who: points for who, points in answer.items() if points}

    def unasked(self) -> dict[int, int]:
        return self.default


def check_how_many(label: str, picked: tuple[Any, ...], least: int, most: int) -> None:
    if not least <= len(picked) <= most:
        bound = "exactly" if least == most else "at least" if len(picked) < least else "at most"
        raise Refusal(f"{label} Name {bound} {counted(least if len(picked) < least else most, 'of them', 'of them')}.")

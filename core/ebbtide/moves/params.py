"""A move's arguments: how each is read from a line, and asked for when the line leaves it open."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from itertools import pairwise
from typing import Any

from msgspec import Struct

from ebbtide import limits
from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import BadNotation, parse_dice
from ebbtide.model.names import FOLDED, adds_accents, fold, likeness
from ebbtide.model.recalling import recalled
from ebbtide.model.state import State
from ebbtide.moves.ask import Ask
from ebbtide.moves.listing import Listing
from ebbtide.moves.questions import Choice, Option, Positional, Typed, check_how_many
from ebbtide.moves.words import (
    EXACT,
    Match,
    Word,
    as_written,
    did_you_mean,
    matches,
    mentions,
    one_word,
    ordinal,
    spelled,
)
from ebbtide.refusal import Refusal

Args = Mapping[str, Any]
Options = Callable[[State, Args], Sequence[Option]]
_DICE = re.compile(r"\(*[0-9]*[dD][0-9%]")
# In words, past the first sum: room for `7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage`.
_LONGEST_DICE = 14


class Unrecognised(Refusal):
    """The words are not this argument at all, so they may be the next one."""


class Param(Struct, frozen=True, kw_only=True):
    """In a line it follows its `keyword`, or without one comes in its turn.

    The window asks for one that is not `optional`, starting from `default`; it shows the others as options to set.
    A game's offer goes with the moves, or groups of moves, that it is `only` for. A keyword that `yields` is one only
    if the line means nothing without it, so it swallows no name. A `late` option can be set after the dice have fallen.
    The small words that it is `also` known by stand for its keyword only before a name: `vs Bo`, but not `vs 15`.
    """

    name: str
    label: str
    keyword: str = ""
    optional: bool = False
    default: Any = None
    only: tuple[str, ...] = ()
    detail: Callable[[State, Args], str] | None = None
    yields: bool = False
    late: bool = False
    also: tuple[str, ...] = ()
    # Whether it is worth showing or asking for, given the other arguments.
    applies: Callable[[State, Args], bool] | None = None

    def about(self, fault: str) -> str:
        """`How many? It cannot be 0.` or `Ranks: it cannot be 0.`"""
        if self.label.endswith("?"):
            return f"{self.label} {fault[0].upper()}{fault[1:]}"
        return f"{self.label}: {fault}"

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        """Return the value that the words begin with, and how many words it took."""
        return self.parse(words[0].text.rstrip(","), state), 1

    def parse(self, text: str, state: State) -> Any:
        return text

    def ask(self, ask: Ask, state: State, args: Args) -> Any:
        default = None if self.default is None else str(self.default)
        detail = self.detail(state, args) if self.detail else ""
        parse = partial(self.parse, state=state)
        return ask(Typed(label=self.label, argument=self.name, detail=detail, parse=parse, default=default))

    def check(self, value: Any, state: State, args: Args) -> None:
        """Refuse a value that is not allowed now, wherever it came from."""


class Flag(Param, frozen=True, kw_only=True):
    """A word that is there or not. `wording` gives its label where that depends on the rest of the move."""

    wording: Callable[[State, Args], str] | None = None

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        return True, 0


def flag(word: str, label: str, only: tuple[str, ...] = ()) -> Flag:
    return Flag(name=word, keyword=word, label=label, optional=True, only=only)


class Number(Param, frozen=True, kw_only=True):
    """A whole number, or one of the `named` ones ("hard")."""

    least: int = 0
    most: int = limits.NUMBER
    named: Callable[[State], Mapping[str, int]] | None = None

    def parse(self, text: str, state: State) -> int:
        if self.named and fold(text) in (named := self.named(state)):
            return named[fold(text)]
        digits = text.replace("−", "-")
        if not re.fullmatch(r"[+-]?[0-9]{1,30}", digits):
            raise Unrecognised(self.about(f"'{text[:40]}' is not a whole number." if text else "it needs a number."))
        self.check(int(digits), state, {})
        return int(digits)

    def check(self, value: int, state: State, args: Args) -> None:
        if not self.least <= value <= self.most:
            raise Refusal(self.about(f"it must be from {self.least:,} to {self.most:,}, not {value:,}."))


class Count(Number, frozen=True, kw_only=True):
    """A whole number, or dice for one. They are rolled before the move is played, unless they are `kept` as dice."""

    kept: bool = False

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        length = _sum_length(words) if _DICE.match(words[0].text) else 1
        return self.parse(spelled(words[:length]).rstrip(","), state), length

    def parse(self, text: str, state: State) -> Any:
        if not _DICE.match(text):
            return super().parse(text, state)
        dice = parse_dice(text)
        self.check(dice, state, {})
        return dice

    def check(self, value: int | Dice, state: State, args: Args) -> None:
        if isinstance(value, int):
            super().check(value, state, args)
        elif value.least < self.least or value.most > self.most:
            gives = f"{value} gives {value.least:,} to {value.most:,}"
            raise Refusal(self.about(f"it must be from {self.least:,} to {self.most:,}, and {gives}."))


class Amount(Param, frozen=True, kw_only=True):
    """A number or dice, which may be spaced out: `2d6 + 3`."""

    may_be_negative: bool = False

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        """The longest run of words that is dice. A lone number takes no bare label, so `9 shurg` is a slip."""
        least = _sum_length(words)
        others = (at for at, word in enumerate(words[least:], least) if _may_be_a_keyword(word, keywords))
        for length in range(min(next(others, len(words)), least + _LONGEST_DICE), least, -1):
            text = spelled(words[:length]).rstrip(",")
            with suppress(BadNotation):
                dice = parse_dice(text)
                if dice.terms or len(dice.labelled) > 1 or text.endswith("]"):
                    return self.parse(text, state), length
        return self.parse(spelled(words[:least]).rstrip(","), state), least

    def parse(self, text: str, state: State) -> Dice:
        dice = parse_dice(text)
        self.check(dice, state, {})
        return dice

    def check(self, value: Dice, state: State, args: Args) -> None:
        if value.most < 0 and not self.may_be_negative:
            raise Refusal(self.about("it cannot be below 0."))


class Text(Param, frozen=True, kw_only=True):
    """Free words, up to the next keyword unless they are quoted. `verbatim` text is all the rest of the line."""

    most: int = limits.NAME
    verbatim: bool = False
    suggestions: Options | None = None
    is_a_person: bool = False

    def span(self, words: Sequence[Word]) -> int:
        """Return how many of the first words surely belong to the text, even if they are keywords."""
        return 0

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        if words[0].quoted:
            return self.parse(words[0].text, state), 1
        length = next((at for at, word in enumerate(words) if at and word.plain in keywords), len(words))
        return self.parse(as_written(words[:length]), state), length

    def parse(self, text: str, state: State) -> str:
        if len(text) > self.most:
            raise Refusal(self.about(f"it is limited to {self.most:,} characters."))
        if not text.strip() and not self.optional and self.default is None:
            raise Refusal(self.about("it cannot be empty."))
        return text.strip()

    def ask(self, ask: Ask, state: State, args: Args) -> Any:
        if not self.is_a_person:
            return super().ask(ask, state, args)
        return ask(self._question(state, args, partial(self.parse, state=state)))

    def _question(self, state: State, args: Args, parse: Callable[[str], str]) -> Typed:
        names = tuple(option.name for option in self._known(state, args))
        return Typed(label=self.label, argument=self.name, parse=parse, suggestions=names, is_a_person=self.is_a_person)

    def _known(self, state: State, args: Args) -> Sequence[Option]:
        return self.suggestions(state, args) if self.suggestions else ()


class Name(Text, frozen=True, kw_only=True):
    """One of the `suggestions`, by any unambiguous start, or else a new name. In quotes it is taken as it stands.

    Where one of the words that it comes `before` follows, all up to there is the name, keywords and numbers too.
    """

    before: tuple[str, ...] = ()

    def span(self, words: Sequence[Word]) -> int:
        return 0 if words[0].quoted else next((at for at, word in enumerate(words) if word.plain in self.before), 0)

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        length = self.span(words) or _run(words, keywords, until_number=True)
        for match in _meant(words, self._known(state, args)):
            if match.length >= length:
                return match.only(words).name, match.length
        return self.parse(spelled(words[:length]), state), length

    def ask(self, ask: Ask, state: State, args: Args) -> Any:
        known = self._known(state, args)

        def parse(text: str) -> str:
            words = [one_word(text)]
            found = _meant(words, known)
            return found[0].only(words).name if found else self.parse(words[0].text, state)

        return ask(self._question(state, args, parse))


class Names(Param, frozen=True, kw_only=True):
    """Names joined by `and`, or `nobody`. They are looked up late, as the move itself may bring their bearers."""

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        if words[0].plain == "nobody":
            return (), 1
        used = _run(words, {*keywords, "and"})
        name = spelled(words[:used])
        if used + 1 < len(words) and words[used].plain == "and":
            others, more = self.read(words[used + 1 :], state, args, keywords)
            return (name, *others), used + 1 + more
        return (name,), used


class Pick(Param, frozen=True, kw_only=True):
    """One of the options, or with `many` a tuple of that least and most. An option whose value is a tuple is a group.

    `noun` says what they are, and `none` is the refusal when there is nothing to pick. When one that is `assumed` is
    left out, the move takes an option itself, so a lone option is no choice. `obvious` gives the options that
    anyone would mean, and if that is one, nobody is asked. One that is read `first` decides what the others can be.
    """

    options: Options
    noun: str
    many: tuple[int, int] | None = None
    none: str = ""
    assumed: bool = False
    obvious: Callable[[State, Args], Sequence[Any]] | None = None
    first: bool = False
    # Though it yields, its keyword counts wherever one of its options follows.
    claims: bool = False

    def read(self, words: Sequence[Word], state: State, args: Args, keywords: Collection[str]) -> tuple[Any, int]:
        listing = Listing.of(self.options(state, args))
        options = listing if self.many else listing.singles
        # What has only a place in a list, such as an attack with no name of its own, can be picked by that place.
        if 0 < (place := ordinal(words)) <= len(options) and isinstance(options[0], Positional) and not self.many:
            return options[place - 1].value, 1
        values: list[Any] = []
        used = 0
        while found := mentions(words[used:], options):
            # After a name, `trigger` is the offer, and not the start of Triggerfish.
            if values and words[used].plain in keywords and found[0].closeness != EXACT and found[0].length == 1:
                break
            value = found[0].only(words[used:]).value
            values += value if isinstance(value, tuple) else [value]
            used += found[0].length
            if not self.many:
                return value, used
            used += _joining(words[used:], options)
        if not used:
            typed = spelled(words[: _run(words, keywords)])
            near = did_you_mean(typed, options)
            raise Unrecognised(f"There is no {self.noun} called '{typed[:60]}'.{near}")
        return tuple(dict.fromkeys(values)), used

    def allowed(self, state: State, args: Args) -> Listing:
        return Listing.of(self.options(state, args)).allowed

    def ask(self, ask: Ask, state: State, args: Args) -> Any:
        options = self.allowed(state, args)
        if len(options) < (self.many[0] if self.many else 1):
            raise Refusal(self.none or f"There is no {self.noun} to choose.")
        default = self.default
        # With one creditor, "Ana repay" says it all. Who acts is never assumed.
        if default is None and len(options) == 1 and not self.many and self.name not in ("who", "target"):
            default = options[0].value
        choice = Choice(label=self.label, argument=self.name, options=options, many=self.many, default=default)
        if self.obvious and len(meant := self.obvious(state, args)) == 1:
            return ask.assume(choice, tuple(meant) if self.many else meant[0])
        return ask(choice)

    def check(self, value: Any, state: State, args: Args) -> None:
        values = value if self.many else (value,)
        options = Listing.of(self.options(state, args)).by_value
        for one in values:
            if one not in options:
                raise Refusal(f"That {self.noun} is not here.")
            if options[one].barred:
                raise Refusal(options[one].barred)
        if self.many:
            check_how_many(self.label, values, *self.many)


def kept_while(*fields: str) -> Callable[[Options], Options]:
    """For options that follow from these fields of the state alone. They are listed again only when one changes."""

    def keeping(options: Options) -> Options:
        slot = recalled(lambda *sources: list[Listing]())

        def listed(state: State, args: Args) -> Listing:
            if not (kept := slot(*[getattr(state, field) for field in fields])):
                kept.append(Listing.of(options(state, {})))
            return kept[0]

        return listed

    return keeping


def among(*values: str) -> Options:
    """Options that are just words."""
    options = [Option(value, value.title()) for value in values]
    return lambda state, args: options


def _joining(words: Sequence[Word], options: Listing) -> int:
    """Count the words that lead on to the next name of a list: `and`, or `and on`."""
    if len(words) < 2 or words[0].plain != "and":
        return 0
    repeats = words[1].plain in ("at", "on", "to") and not mentions(words[1:], options)
    return 2 if repeats and mentions(words[2:], options) else 1


def _may_be_a_keyword(word: Word, keywords: Collection[str]) -> bool:
    return word.quoted or word.plain in keywords or bool(get_close_matches(word.plain, list(keywords), 1, 0.8))


def _sum_length(words: Sequence[Word]) -> int:
    length = 1
    for before, word in pairwise(words):
        if not (before.text[-1:] in "+-−*(" or (word.text[:1] in "+-−*)" and not word.quoted)):
            break
        length += 1
    return length


def _meant(words: Sequence[Word], known: Sequence[Option]) -> list[Match]:
    """The matches that are not better taken for a new name: `Peña` beside Pena, or `"Pena"` beside Peña."""

    def fits(typed: str, name: str) -> bool:
        return likeness(typed, name) != FOLDED if words[0].quoted else not adds_accents(typed.rstrip(","), name)

    found = []
    for match in matches(words, known):
        typed = spelled(words[: match.length])
        if options := [one for one in match.options if any(fits(typed, name) for name in (one.name, *one.aliases))]:
            found.append(Match(match.length, match.closeness, options))
    return found


def _run(words: Sequence[Word], keywords: Collection[str], until_number: bool = False) -> int:
    if words[0].quoted:
        return 1
    for length, word in enumerate(words[1:], 1):
        if word.quoted or word.plain in keywords or (until_number and word.plain.lstrip("+-").isdigit()):
            return length
    return len(words)

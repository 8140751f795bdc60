"""What one cell can hold: how each form is read as people type it, and how it is written."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from ebbtide import limits
from ebbtide.dice.notation import parse_dice
from ebbtide.exchange.spreadsheets.loose_cells import (
    NO,
    YES,
    ascending_armor_class,
    average_of_dice,
    bonus_on_a_d20,
    dice_before_a_note,
    dice_for_range,
    die_among_words,
    number_among_words,
    points_among_words,
    tier_number,
    without_notes,
)
from ebbtide.model.bounds import check_text
from ebbtide.model.character import TOP_RANK
from ebbtide.model.names import fold, listed
from ebbtide.model.ruleset import Ruleset
from ebbtide.refusal import Refusal

DASHES = ("-", "–", "—", "−")
_SIGNS = str.maketrans("−–—⁄", "---/")
_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)(e[+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([ ',.])[0-9]{3}(\1[0-9]{3})*")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ t].*)?|\d{1,2}[-/. ]+[^\W\d]{3,9}\.?([-/ ]+\d{2,4})?"
    r"|[^\W\d]{3,9}\.?[-/ ]+\d{1,4}(,? \d{4})?|\d+月\d+日"
)
_MONTH = re.compile(
    r"\b(jan|ene|f[eé][bv]|m[aä]r|a[pbv]r|ma[yi]|ju[nli]|a[ug][go]|ao[uû]|se[pt]|o[ck]t|nov|d[eéi][cz])"
)
_SEVERAL_DICE = re.compile(r"\dd\d+([+-]\d+)? ?(/|or) ?\d*d\d", re.IGNORECASE)
# As spreadsheets show them. `#NO RESULT` is ours, for a formula that was saved without one.
ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|ERROR!|SPILL!|CALC!|NO RESULT =(?s:.*))|Err:5[0-9]{2}")


def quoted(text: str) -> str:
    return f"'{' '.join(text[:40].split())}{'…' * (len(text) > 40)}'"


def one_line(text: str) -> str:
    return " ".join(text.split())


class MadeIntoDate(Refusal):
    """What was typed is lost, so there is nothing to read loosely."""


def turned_into_date(text: str) -> Refusal:
    return MadeIntoDate(
        f"{quoted(text)} looks like a date. Spreadsheets turn 7/11 into one: format the column as text, and retype it."
    )


def whole_number(text: str) -> int:
    """`3`, `+3`, `3.0` and `3,0` are all 3."""
    if len(text) < 10 and text.isascii() and text.isdigit():
        return int(text)
    plain = unicodedata.normalize("NFKC", text[:41]).translate(_SIGNS).lower().replace("+ ", "+").replace("- ", "-")
    if grouped := _GROUPED.fullmatch(plain):
        if grouped[1] in ",." and not grouped[2]:
            raise Refusal(f"{quoted(text)} could be thousands or a decimal. Write it without the '{grouped[1]}'.")
        plain = plain.replace(grouped[1], "")
    if len(text) > 40 or not _NUMBER.fullmatch(plain):
        _refuse_date(plain, text)
        raise Refusal(f"{quoted(text)} is not a number.")
    number = Decimal(plain.replace(",", "."))
    if number != int(number):
        raise Refusal(f"{quoted(text)} is not a whole number.")
    return int(number)


def _refuse_date(plain: str, text: str) -> None:
    if _DATE.fullmatch(plain) and (_MONTH.search(plain) or not re.search("[a-su-z]", plain)):
        raise turned_into_date(text)


class Form(ABC):
    """`empty` is what an empty cell means. None leaves the value as it is, and a dash then counts as empty."""

    empty: Any = None

    @abstractmethod
    def read(self, text: str, rules: Ruleset) -> Any:
        """Return the value that a cell holds, or refuse it."""

    def plainly(self, text: str) -> str | None:
        """For a cell that `read` refuses: what it must have meant, if there is no doubt."""
        return None

    def show(self, value: Any) -> str | int:
        shown: str | int = value
        return shown


class Text(Form):
    empty = ""

    def __init__(self, most: int = limits.NAME) -> None:
        self.most = most

    def read(self, text: str, rules: Ruleset) -> str:
        check_text("This", text, self.most)
        return text if self.most > limits.NAME else one_line(text)


class Remarks(Text):
    """Notes that may be spread over several columns, which are joined."""


class Name(Text):
    """What someone or something is called."""


class Number(Form):
    def __init__(self, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> None:
        self.least, self.most = least, most

    def read(self, text: str, rules: Ruleset) -> Any:
        number = whole_number(text)
        if not self.least <= number <= self.most:
            raise Refusal(f"{quoted(text)} is not from {self.least:,} to {self.most:,}.")
        return number

    def plainly(self, text: str) -> str | None:
        return number_among_words(text)


class OnAD20(Number):
    """A bonus, which may be written with its die: `d20+2`."""

    def plainly(self, text: str) -> str | None:
        return bonus_on_a_d20(text) or super().plainly(text)


class Defence(Number):
    """The number that an attack must reach."""

    def plainly(self, text: str) -> str | None:
        return ascending_armor_class(text) or super().plainly(text)


class Tier(Number):
    def plainly(self, text: str) -> str | None:
        return tier_number(text) or super().plainly(text)


class Points(Number):
    """A number, or `7/11`, which is read as a pair."""

    def read(self, text: str, rules: Ruleset) -> Any:
        parts = re.split(r"[/／⁄]| of ", text[:50])
        if len(parts) != 2 or not all(re.search(r"\d", part) for part in parts):
            return super().read(text, rules)
        now, most = (Number.read(self, part.strip(), rules) for part in parts)
        return now, most

    def plainly(self, text: str) -> str | None:
        return points_among_words(text) or super().plainly(text)


class FullPoints(Points):
    """Where only the maximum is kept."""

    def read(self, text: str, rules: Ruleset) -> Any:
        points = super().read(text, rules)
        return points[1] if isinstance(points, tuple) else points

    def plainly(self, text: str) -> str | None:
        return super().plainly(text) or average_of_dice(text)


class Rank(Form):
    """A number, or the rank's die."""

    def read(self, text: str, rules: Ruleset) -> int:
        dice = rules.dwindle.rank_dice
        if text.lower() in ("spent", "none", *DASHES):
            return 0
        if die := re.fullmatch(r"1? ?[dD] ?([0-9]{1,4})", text):
            if int(die[1]) not in dice:
                raise Refusal(f"no rank rolls a d{die[1]}; the dice are {listed(f'd{sides}' for sides in dice)}.")
            return dice.index(int(die[1])) + 1
        rank = whole_number(text)
        if not 0 <= rank <= TOP_RANK:
            hint = f" For the die, write d{rank}." * (rank in dice)
            raise Refusal(f"a rank is from 0 to {TOP_RANK}, not {quoted(text)}.{hint}")
        return rank

    def plainly(self, text: str) -> str | None:
        return die_among_words(text) or number_among_words(text)


class Dice(Form):
    def read(self, text: str, rules: Ruleset) -> str:
        _refuse_date(text[:41].lower(), text)
        text = str(whole_number(text)) if len(text) < 40 and _NUMBER.fullmatch(text.lower()) else one_line(text)
        if dice_for_range(text):
            raise Refusal(f"{quoted(text)} is a range, not dice.")
        if _SEVERAL_DICE.search(text):
            raise Refusal(f"{quoted(text)} seems to hold several attacks. Give each its own column, such as Damage 2.")
        if not parse_dice(text).terms and parse_dice(text).constant < 0 and not text.lstrip("-").isdigit():
            raise Refusal(f"{quoted(text)} comes to less than nothing. Write dice, such as 1d6.")
        return text

    def plainly(self, text: str) -> str | None:
        return dice_before_a_note(text) or dice_for_range(text)


class Choice(Form):
    """One of a few words. `also` gives other words for them."""

    def __init__(self, words: Sequence[str], also: Mapping[str, str] | None = None) -> None:
        self.words, self.also = words, also or {}

    def read(self, text: str, rules: Ruleset) -> str:
        word = fold(text[:50]).rstrip(".")
        if self.also.get(word, word) not in self.words:
            raise Refusal(f"{quoted(text)} is not {listed(map(str.title, self.words), 'or')}.")
        return self.also.get(word, word)

    def plainly(self, text: str) -> str | None:
        tick = "yes" if fold(text[:50]) in YES else "no" if fold(text[:50]) in NO else ""
        return self.also.get(tick) or without_notes(text)

    def show(self, value: Any) -> str:
        return str(value).title()


class Tick(Form):
    empty = False

    def read(self, text: str, rules: Ruleset) -> bool:
        ticked = fold(text[:50]) in YES
        if not ticked and fold(text[:50]) not in (*NO, *DASHES):
            raise Refusal(f"{quoted(text)} is not Yes or No.")
        return ticked

    def show(self, value: Any) -> str:
        return "Yes" if value else ""

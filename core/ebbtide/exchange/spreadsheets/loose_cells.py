"""Cells as GMs really fill them in: `9 hp`, `13 (slippery)`, `T2`, `1-6`, `Spear (1d8+1)`.

Each function returns the plain text that a cell must have meant, or None where there is any doubt.
"""

import re
import unicodedata

from ebbtide.dice.notation import parse_dice
from ebbtide.model.names import fold
from ebbtide.refusal import Refusal


def _words(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


# A spreadsheet writes TRUE and FALSE in its owner's language.
YES = _words("yes y true 1 x ✓ ✔ ✅ ☑ ☒ [x] here ja j oui sí sim tak да wahr vrai verdadero prawda")
NO = _words("no n false 0 ✗ ✘ ❌ ☐ [] none nein nej nee non não nie нет falsch faux falso fałsz")
_ZERO = _words("none nil no nothing zero keine kein aucun aucune ninguno ninguna brak нет")
_NOT_GIVEN = frozenset(["n/a", "na", "n.a.", "n.a", "tbd", "?", "??", "???", "--", "---", "∅"])

_LONGEST = 200
_NOTE = re.compile(r"\([^()]*(?:\)|$)|\[[^\[\]]*\]|[*†‡]+$")
_WORDS = r"(?:[^\W\d_]{2,}[-.,:;']*\s*|a\s+)*"
_NUMBER_AMONG_WORDS = re.compile(rf"[~≈]?\s*{_WORDS}([+-]? ?\d+)(?:\s*[,;:]|\s+-)?\s*{_WORDS}")
# `18, touch 12, flat-footed 14`: the others are named, so the first is the plain one.
_FIRST_OF_SEVERAL = re.compile(r"([+-]?\d+)(?: \([^()]*\))? ?[,;] ?([^\W\d_]{2,})")
_PAIR = re.compile(rf"{_WORDS}(\d+)\s*(?:/|out of|of|\(?max\w*[.:]?|\(of)\s*(\d+)\)?\s*{_WORDS}", re.IGNORECASE)
# Beside one of these, the number is not the whole of it.
_CHANGES_IT = re.compile(
    r"\b(hundred|thousand|million|dozen|half|double|twice|times|plus|minus|per|not|less|more|than|or|taken|lost)\b",
    re.IGNORECASE,
)
_SPELLED = ("i", "ii", "iii", "iv", "v", "one", "two", "three", "four", "five")
_TIER = re.compile(rf"(?:t|tier|l|lv|lvl|level)?[ .-]*(?:([0-9]{{1,3}})(?:st|nd|rd|th)?|({'|'.join(_SPELLED)}))")
_RANGE = re.compile(r"([1-9]\d{0,3}|0) *(?:-|to|\.\.|~) *(\d{1,4})( +\D+)?")
_USUAL_DICE = (3, 4, 6, 8, 10, 12, 20, 100)
_DIE = re.compile(r"(?<![^\W_])\d* ?[dDwW]\d+")
_DICE_IN_A_NAME = re.compile(
    r"(?P<before>\D*?)[\s:,–-]*(?:[(\[](?P<inside>[^()\[\]]*\d[^()\[\]]*)[)\]]|(?P<bare>\b(?:\d+ ?\()?\d* ?[dDwW]\d.*))"
)
_DICE_BEFORE_A_NAME = re.compile(
    r"\(?(?P<dice>\d*[dDwW]\d+(?: ?[+-] ?\d+)?)\)?[ :,–-]+(?:(?P<after>[^\W\d_]\D+)|\((?P<enclosed>[^\d()]+)\))"
)


def says_none(text: str) -> bool:
    return len(text) < 10 and (fold(text) in _ZERO or says_nothing(text))


def says_nothing(text: str) -> bool:
    """`n/a` and the like, which are as good as a dash."""
    return len(text) < 5 and text.lower() in _NOT_GIVEN


def without_notes(text: str) -> str | None:
    return _NOTE.sub(" ", _plain(text)).strip() or None


def number_among_words(text: str) -> str | None:
    if fold(text[:_LONGEST]) in _ZERO:
        return "0"
    if (first := _FIRST_OF_SEVERAL.match(_plain(text))) and not _CHANGES_IT.search(first[2]):
        return first[1]
    notes, outside = [note.strip("()[] ") for note in _NOTE.findall(_plain(text))], without_notes(text) or ""
    numbers: list[str] = [note for note in notes if note.lstrip("+-").isdigit()]
    if len(numbers) == 1 and (_DIE.match(outside) or re.fullmatch(_WORDS, outside)):
        # `5d8 (22)`, or `Plate (3)`.
        return numbers[0]
    found = _NUMBER_AMONG_WORDS.fullmatch(outside) if len(outside) < 40 else None
    # `9 (14)` may be now and most, or with and without a shield.
    return found[1].replace(" ", "") if found and not numbers and not _CHANGES_IT.search(outside) else None


def points_among_words(text: str) -> str | None:
    found = len(text) < 40 and (_PAIR.fullmatch(_plain(text)) or _PAIR.fullmatch(without_notes(text) or ""))
    return f"{found[1]}/{found[2]}" if found else None


def die_among_words(text: str) -> str | None:
    outside = without_notes(text) or ""
    return outside if _DIE.fullmatch(outside) else None


def bonus_on_a_d20(text: str) -> str | None:
    found = re.fullmatch(r"1?d20([+-]\d{1,7})?", _plain(text).lower().replace(" ", ""))
    return found and (found[1] or "0")


def ascending_armor_class(text: str) -> str | None:
    """`7 [12]`, as old-school games give it both ways."""
    found = re.fullmatch(r"-?\d ?\[(\d\d)\]", _plain(text))
    return found and found[1]


def average_of_dice(text: str) -> str | None:
    """Rounded down, as stat blocks give it."""
    if not re.fullmatch(r"\d{0,3} ?[dD]\d{1,3}( ?[+-] ?\d{1,6})?", _plain(text)):
        return None
    try:
        dice = parse_dice(text)
    except Refusal:
        return None
    return str((dice.least + dice.most) // 2)


def tier_number(text: str) -> str | None:
    found = _TIER.fullmatch((without_notes(text) or "").lower())
    return found and (found[1] or str(_SPELLED.index(found[2]) % 5 + 1))


def dice_for_range(text: str) -> str | None:
    """`1-6` is 1d6 and `2-12` is 2d6. A range that no usual dice give is one die and a bonus."""
    found = _RANGE.fullmatch(_plain(text)) if text[:1].isdigit() else None
    if not found or (low := int(found[1])) >= (high := int(found[2])):
        return None
    if low and high % low == 0 and high // low in _USUAL_DICE:
        return f"{low}d{high // low}{found[3] or ''}"
    return f"1d{high - low + 1}{f'{low - 1:+}' * (low != 1)}{found[3] or ''}"


def dice_before_a_note(text: str) -> str | None:
    """`1d8 (1d10 in two hands)`, `2d6, and knocks prone`, or `1-6 or by weapon`."""
    found = re.fullmatch(r"(.+?)\s*(?:\([^()]*\)|[*†]+|(?:[,;]| or| and)\s+\D*)", _plain(text))
    return found and (found[1] if _DIE.search(found[1]) else dice_for_range(found[1]))


def name_and_dice(text: str) -> tuple[str, str] | None:
    """`Spear (1d8+1)`, `Bite: 2d4 poison`, or `1d8 spear`."""
    if len(text) > _LONGEST or not _DIE.search(text):
        return None
    if len(_DIE.findall(text)) > 1 and re.search(r"[;,/\n]| or | and ", text):
        raise Refusal("this seems to hold several attacks. Give each its own column, such as Weapon 2.")
    text = " ".join(text.split())
    if found := _DICE_BEFORE_A_NAME.fullmatch(text):
        name, dice = found["after"] or found["enclosed"], found["dice"]
    elif (found := _DICE_IN_A_NAME.fullmatch(text)) and (name := found["before"].strip()):
        dice = found["inside"] or found["bare"]
    else:
        return None
    try:
        parse_dice(dice := dice_before_a_note(dice) or dice)
    except Refusal:
        return None
    return name, dice


def _plain(text: str) -> str:
    return "" if len(text) > _LONGEST else re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text))

"""Attacks as other games write them: `Bite. +4 to hit, 5 (1d6 + 2) piercing`, or `2 claws +3 (1d4), bite (d8)`."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ebbtide import limits
from ebbtide.exchange.spreadsheets.loose_cells import dice_for_range
from ebbtide.model.bounds import check_dice
from ebbtide.model.enemy import Attack
from ebbtide.refusal import Refusal

_LONGEST, _MOST_ATTACKS, _NAME_WORDS = 10_000, 20, 5
_PLAIN = str.maketrans("−–—~_*", "---   ")
_DICE = r"(?<![^\W_])\d{0,3}[dDwW]\d{1,3}(?: ?[+-] ?\d{0,3}[dDwW]\d{1,3})*(?: ?[+-] ?\d{1,4})?(?![^\W_])"
_TYPE = r"(?!(?:plus|and|or|damage|dmg|each|per|if|to|on|in|with|et|ou)\b)[^\W\d_]{3,20}"
_HARM = re.compile(
    rf"(?:(?<![\d+-])\d{{1,4}} ?\( ?)?(?P<dice>{_DICE})(?: ?\))?(?: (?P<type>{_TYPE}))?(?: damage)?"
    rf"|\b(?P<flat>\d{{1,4}}) (?:(?P<flat_type>{_TYPE}) )?damage",
    re.IGNORECASE,
)
_PLUS = re.compile(r",? (?:plus|\+) ")
_TO_HIT = re.compile(
    r"([+-] ?\d{1,3}) to hit|(?:attack(?: roll)?|to hit):? ([+-] ?\d{1,3})|attack(?: roll)?: (\d{1,3})\b", re.IGNORECASE
)
_NAMED_SENTENCE = re.compile(
    r"(?:^|(?<=[.\n;|]))\s?([^\W\d_][^.:\n;|]{0,50})[.:] (?=(?:Melee|Ranged)\b[^.:]{0,40}:|[+-]\d{1,3} to hit)"
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# A comma does not part a name from its bonus, or a bonus from its dice.
_COMMA = rf"(?:(?<![ (][+-]\d)(?<![ (][+-]\d\d),|,(?! ?{_DICE}))(?! ?(?:[+-]\d|[Dd]amage\b))"
_BETWEEN = re.compile(rf"[;·|\n]|/(?![+-])|{_COMMA}| (?:and|et|und) |(?<=[\d)]) \+ (?=[^\W\d_]{{3}})")
_OR = re.compile(r" (?:or|ou|oder) ")
# `2 claws`, `2 × claw`, `slam x2` or `slam (×2)`.
_TIMES = re.compile(r"^\W*([1-8])(?: ?[x×] ?| )(?=[^\W\d_]{2})|(?:(?<= )x|×)([1-8])\b")
_BONUS = re.compile(r"(?<![\w)])[+-]\d{1,3}\b")


class Strike(Struct, frozen=True):
    """An attack, and its bonus to hit if that is given. It is one of `in_a_round` attacks that are made together."""

    attack: Attack
    bonus: int | None = None
    in_a_round: int = 1


def attacks_a_round(strikes: list[Strike]) -> int:
    return min(max((one.in_a_round for one in strikes), default=1), limits.ACTIONS)


def best_bonus(strikes: list[Strike]) -> int | None:
    """Return the highest bonus, since an enemy has one Accuracy for all its attacks."""
    return max((one.bonus for one in strikes if one.bonus is not None), default=None)


def strike_in(name: str, sentence: str) -> Strike | None:
    """Read the sentence of one named ability. It is an attack if it rolls to hit and then deals damage."""
    text = " ".join(sentence[:_LONGEST].translate(_PLAIN).split())
    if not (to_hit := _TO_HIT.search(text)):
        return None
    # What comes in a later sentence needs a failed save, or the like.
    hit = text[to_hit.end() :].split("Hit:", 1)[-1]
    found = _HARM.search(re.split(r"(?<!\bft)\. (?=[A-Z])", hit)[0])
    parts = []
    while found:
        dice, kind = found["dice"] or found["flat"], found["type"] or found["flat_type"] or ""
        parts.append((dice.replace(" ", ""), kind.lower()))
        more = _PLUS.match(found.string, found.end())
        found = more and _HARM.match(found.string, more.end())
        if found and found.string.startswith(" if ", found.end()):
            break
    if len(parts) > 1:
        parts = [(" + ".join(f"{dice} {kind}".strip() for dice, kind in parts), "")]
    bonus = int(next(filter(None, to_hit.groups())).replace(" ", ""))
    return _strike(name, *parts[0], bonus) if parts else None


def strikes_in(text: str) -> list[Strike]:
    """Read every attack in a text, which is a run of named sentences or a list."""
    text = text[:_LONGEST].translate(_PLAIN)
    _, *sentences = _NAMED_SENTENCE.split(re.sub(r"[^\S\n]+", " ", text))
    if sentences:
        found = [*map(strike_in, sentences[::2], sentences[1::2])]
    else:
        found = [strike for routine in outside_brackets(_OR, text) for strike in _routine(routine)]
    return list(dict.fromkeys(filter(None, found)))[:_MOST_ATTACKS]


def outside_brackets(between: re.Pattern[str], text: str) -> list[str]:
    """Split a text, but not inside brackets."""
    masked = _BRACKETS.sub(lambda found: "_" * len(found[0]), text)
    edges = [0, *(edge for found in between.finditer(masked) for edge in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _routine(text: str) -> Iterator[Strike]:
    """Read a list of attacks. Where it counts some, as in `2 claws, bite`, they are all made in one round."""
    strikes, counts = [], []
    for piece in (" ".join(piece.split()) for piece in outside_brackets(_BETWEEN, text)):
        # After its dice, `x2` is what a critical hit does, and `2 damage` is no count either.
        harm = _HARM.search(piece)
        times = _TIMES.search(piece[: harm.start()] if harm else piece)
        if strike := _listed_strike(piece[: times.start()] + piece[times.end() :] if times else piece):
            strikes.append(strike)
            counts.append(int(times[1] or times[2]) if times else 1)
    return (replace(one, in_a_round=sum(counts) if max(counts) > 1 else 1) for one in strikes)


def _listed_strike(piece: str) -> Strike | None:
    if ranged := re.search(r"(?<![\w/-])\d{1,3}-\d{1,3}(?=\)|$)", piece):
        piece = piece if re.search(_DICE, piece) else piece.replace(ranged[0], dice_for_range(ranged[0]) or "")
    if not (found := _HARM.search(piece)):
        return None
    before, after = piece[: found.start()], piece[found.end("dice" if found["dice"] else 0) :]
    bonus = _BONUS.search(_BRACKETS.sub("", before)) or _BONUS.search(before)
    name = _name_in(before[: before.index(bonus[0])] if bonus else before)
    kind = (found["type"] or found["flat_type"] or "") if name or not found["dice"] else ""
    name = name or _name_in(after)
    if len(name.split()) > _NAME_WORDS:
        return None
    return _strike(name, (found["dice"] or found["flat"]).replace(" ", ""), kind.lower(), bonus and int(bonus[0]))


def _name_in(words: str) -> str:
    """`2 x claws (` is `claws`."""
    words = re.sub(r"^\W*\d+ ?[x×]?(?= )|\b[Dd]amage\W*$", "", _BRACKETS.sub("", words).partition("(")[0])
    return " ".join(re.sub(r"^[\W\d]+|[\W\d]+$", "", words).split())


def _strike(name: str, damage: str, kind: str, bonus: int | None) -> Strike | None:
    damage = f"1{damage}" if damage[0].isalpha() else damage
    try:
        check_dice("Damage", damage)
    except Refusal:
        return None
    return Strike(Attack(name[:1].upper() + name[1:100].strip("."), damage, kind), bonus)
